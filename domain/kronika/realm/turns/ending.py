"""The end of a turn, step by step."""

from collections import Counter
from collections.abc import Callable, Sequence

from kronika.core.calendar import TurnEnded, TurnSet
from kronika.core.errors import Refusal
from kronika.core.model import AnyEvent, Command, Value
from kronika.core.ranges import check_range
from kronika.core.text import _, listed
from kronika.core.world import World
from kronika.realm.armies.army import Army
from kronika.realm.battles.fighting import Engagement
from kronika.realm.battles.meetings import fight_out
from kronika.realm.fog.watching import keep_watch
from kronika.realm.kingdoms.economy import run_economy
from kronika.realm.kingdoms.state import Kingdom
from kronika.realm.kingdoms.treasury import TreasuryChanged
from kronika.realm.marches.running import run_marches
from kronika.realm.orders.resolving import carry_out_orders
from kronika.realm.turns.keeping import make_ready, pay_upkeep, recover

MAX_TURN = 1_000_000


def finish_open_battles(world: World) -> None:
    """As `battle run` would have, so that it makes no difference whether that was typed."""
    battles = [army.battle for army in world.every(Army) if army.battle]
    for battle in dict.fromkeys(battles):
        engagement = Engagement(world, battle)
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
    fight_out(world, run_marches(world))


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
            raise Refusal(
                _("It is turn {turn}, not turn {named}.", turn=turn, named=self.turn),
                _("No turn was ended. `turn end {turn}` ends this one.", turn=turn),
            )
        if self.repeated:
            world.note(
                _(
                    "Nothing was entered in turn {turn}. "
                    "If you ended a turn twice by mistake, `undo` takes this one back.",
                    turn=turn,
                )
            )
        for phase in PHASES:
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
            raise Refusal(
                _("It is turn {turn}, and turns only go forward.", turn=world.turn),
                _("`undo` takes back a turn's end, or a `turn set`."),
            )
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
