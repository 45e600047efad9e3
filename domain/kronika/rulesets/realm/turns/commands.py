"""The end of a turn, step by step."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from pkgutil import resolve_name

from kronika.core import AnyEvent, Command, Refusal, Value, World, check_range
from kronika.core.calendar import TurnEnded, TurnSet
from kronika.core.i18n import _, listed
from kronika.core.ruleset import installed
from kronika.rulesets.realm.armies.events import StandoffReached
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.commands.lineup import StartBattle
from kronika.rulesets.realm.battles.commands.rounds import BattleRunner
from kronika.rulesets.realm.battles.engine.aftermath import Whereabouts
from kronika.rulesets.realm.fog.sightings import keep_watch
from kronika.rulesets.realm.kingdoms.economy import run_economy
from kronika.rulesets.realm.kingdoms.effects import friendly, hostile
from kronika.rulesets.realm.kingdoms.events import TreasuryChanged
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.marches.engine import run_marches
from kronika.rulesets.realm.orders.execution import carry_out_orders
from kronika.rulesets.realm.turns.army_upkeep import make_ready, pay_upkeep, recover

MAX_TURN = 1_000_000


def finish_open_battles(world: World) -> None:
    """As `battle run` would have, so that it makes no difference whether that was typed."""
    battles = [army.battle for army in world.every(Army) if army.battle]
    for battle in dict.fromkeys(battles):
        engagement = BattleRunner(world, battle)
        armies = listed(entry.army for entry in engagement.battle.entries)
        world.note(
            _(
                "The battle of {armies} was still open, and was fought out by standing orders.",
                armies=armies,
            )
        )
        engagement.run()
        world.next_step()


def march_and_fight(world: World) -> None:
    """Start and run the battle of each meeting. One that is not two sides is a standoff."""
    meetings, whereabouts = run_marches(world), Whereabouts(world)
    for meeting in meetings:
        armies = [world.get(Army, name) for name in meeting.armies]
        if (sides := _sides(world, armies)) is None:
            _stand_off(world, meeting.hex, armies)
            continue
        world.next_step()
        begun = StartBattle(*sides, hex=meeting.hex).decide(world)
        BattleRunner(world, begun.battle, whereabouts).run()


def collect_income(world: World) -> None:
    for kingdom in world.every(Kingdom):
        run_economy(world, kingdom.name)


PHASES: tuple[Callable[[World], None], ...] = (
    finish_open_battles,
    carry_out_orders,
    march_and_fight,
    recover,
    collect_income,
    pay_upkeep,
    make_ready,
    keep_watch,
)


class Account(Value, frozen=True):
    """What the end of a turn did to a treasury."""

    kingdom: str
    before: int
    received: int
    paid: int
    treasury: int


class TurnResult(Value, frozen=True):
    ended: int
    turn: int  # the one that begins
    accounts: tuple[Account, ...]


class EndTurn(Command[TurnResult], frozen=True):
    """Carry out orders, marches, battles, recovery, income and upkeep, and begin the next turn.

    With `turn`, any other turn is refused. `repeated` adds a warning that nothing was entered
    since the last turn ended.
    """

    topic = "turn.end.1"

    turn: int | None = None
    repeated: bool = False

    def decide(self, world: World) -> TurnResult:
        turn = world.turn
        if self.turn not in (None, turn):
            raise Refusal.of("other-turn", turn=turn, named=self.turn)
        if self.repeated:
            world.note(
                _(
                    "Nothing was entered in turn {turn}. "
                    "If you ended a turn twice by mistake, `undo` takes this one back.",
                    turn=turn,
                )
            )
        for rule_set in installed():
            for phase in resolve_name(rule_set.turn_phases) if rule_set.turn_phases else ():
                phase(world)
                world.next_step()
        world.emit(TurnEnded(turn))
        return TurnResult(turn, turn + 1, _accounts(world.every(Kingdom), world.events))


class TurnNumber(Value, frozen=True):
    turn: int


class SetTurn(Command[TurnNumber], frozen=True):
    """Move on to a later turn without playing those between, to join a campaign under way."""

    topic = "turn.start-at.1"

    turn: int

    def decide(self, world: World) -> TurnNumber:
        # Dice are addressed by turn, so a turn that came twice would repeat its faces.
        if check_range(_("The turn"), self.turn, 1, MAX_TURN) < world.turn:
            raise Refusal.of("turn-back", turn=world.turn)
        world.emit(TurnSet(self.turn))
        return TurnNumber(self.turn)


def _accounts(kingdoms: Sequence[Kingdom], events: Sequence[AnyEvent]) -> tuple[Account, ...]:
    received: Counter[str] = Counter()
    paid: Counter[str] = Counter()
    for event in events:
        if isinstance(event, TreasuryChanged):
            (received if event.amount > 0 else paid)[event.kingdom] += abs(event.amount)
    return tuple(
        Account(
            k.name,
            k.treasury - received[k.name] + paid[k.name],
            received[k.name],
            paid[k.name],
            k.treasury,
        )
        for k in kingdoms
    )


def standoff_advice(hex: str, armies: Iterable[str]) -> str:
    return _(
        "In hex {hex}, {armies} do not make two sides. Settle it with `battle start`.",
        hex=hex,
        armies=listed(armies),
    )


def _stand_off(world: World, hex: str, armies: Sequence[Army]) -> None:
    for army in armies:
        others = tuple(other.name for other in armies if other is not army)
        world.emit(StandoffReached(army.name, army.kingdom, hex, others))
    world.note(standoff_advice(hex, (army.name for army in armies)))


def _sides(world: World, armies: Sequence[Army]) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    """Allies form a side, and so do the allies of allies unless they are at war."""
    groups: list[list[Army]] = []
    for army in armies:
        joined = [g for g in groups if any(friendly(world, army.kingdom, a.kingdom) for a in g)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(ally for group in joined for ally in group), army])
    pairs = (pair for group in groups for pair in combinations(group, 2))
    if len(groups) != 2 or any(hostile(world, one.kingdom, other.kingdom) for one, other in pairs):
        return None
    leading = next(group for group in groups if armies[0] in group)
    return (
        tuple(army.name for army in armies if army in leading),
        tuple(army.name for army in armies if army not in leading),
    )
