"""Beginning a battle, and joining one."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.names import fold
from kronika.core.register import Opened
from kronika.core.rules import Trace, total
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.armies.army import STATUS_NAMES, Army
from kronika.realm.armies.events import BattleJoined
from kronika.realm.armies.rules import SIEGE_ENGINES
from kronika.realm.battles import rules
from kronika.realm.battles.events import ArmiesArrived, BattleStarted, GroundSet, Muster
from kronika.realm.battles.field import Standing
from kronika.realm.battles.ground import BattleGround, lay_ground
from kronika.realm.battles.muster import field_of, muster_of
from kronika.realm.battles.orders import ArmyOrders
from kronika.realm.battles.state import (
    Battle,
    Entry,
    Phase,
    open_battle,
)
from kronika.realm.kingdoms.service import fortification_at
from kronika.realm.land.hexes import hex_at


class BattleBegun(Value, frozen=True):
    battle: str
    phase: Phase  # of its next round
    sides: tuple[tuple[str, ...], ...]


class StartBattle(Command[BattleBegun], frozen=True):
    """Set two sides against each other. Without a hex, it is the one that they stand in."""

    topic = "battle.start.1"

    first: tuple[str, ...]
    second: tuple[str, ...]
    ground: BattleGround = BattleGround()
    hex: str | None = None

    def decide(self, world: World) -> BattleBegun:
        _check_fit(world, self.first + self.second)
        battle = draw_up(world, self.first, self.second, self.ground, self.hex)
        musters = _musters(world, battle, battle.entries, self.ground)
        world.emit(
            BattleStarted(battle.name, 0, battle.hex, battle.conditions, musters, battle.entries)
        )
        world.emit(Opened(Battle.kind, battle.name))
        return _enlist(world, battle, battle.entries)


class JoinBattle(Command[BattleBegun], frozen=True):
    """Bring armies into a battle under way, on the side of `ally`."""

    topic = "battle.join.1"

    armies: tuple[str, ...]
    ally: str
    ground: BattleGround = BattleGround()

    def decide(self, world: World) -> BattleBegun:
        before = open_battle(world, self.ally)
        ally = before.entries[before.place_of(self.ally)]
        if not self.armies:
            raise Refusal(_("Name the armies that join the battle."))
        _check_fit(world, self.armies)
        arriving = tuple(_entry(world, name, ally.side, before, before.hex) for name in self.armies)
        battle = replace(before, entries=before.entries + arriving)
        _check_distinct(battle.entries)
        laid = lay_ground(world, battle, self.ground)
        arriving = laid.entries[len(before.entries) :]
        musters = _musters(world, laid, arriving, self.ground)
        world.emit(ArmiesArrived(laid.name, laid.round, musters, arriving, ally.army))
        if laid != world.get(Battle, laid.name):
            world.emit(GroundSet(laid.name, laid.round, laid.conditions, laid.entries))
        return _enlist(world, laid, arriving)


def draw_up(
    world: World, first: Sequence[str], second: Sequence[str], ground: BattleGround, hex: str | None
) -> Battle:
    """The battle that these sides would begin. Nothing is emitted."""
    if not first or not second:
        raise Refusal(_("A battle needs an army on each side."))
    armies = [world.get(Army, name) for name in (*first, *second)]
    hexes = {army.hex for army in armies} - {None}
    named = None if hex is None else hex_at(world, hex).name
    place = named or (hexes.pop() if len(hexes) == 1 else None)
    names = (f"{armies[0].name}-{number}" for number in count(armies[0].battles + 1))
    battle = Battle(next(name for name in names if not world.find(Battle, name)), (), place)
    entries = tuple(
        _entry(world, name, side, battle, named)
        for side, names_on_side in enumerate((first, second))
        for name in names_on_side
    )
    _check_distinct(entries)
    return lay_ground(world, replace(battle, entries=entries), ground)


def _entry(world: World, name: str, side: int, battle: Battle, hex: str | None) -> Entry:
    army = world.get(Army, name)
    walls = total(fortification_at(world, hex or army.hex, army.kingdom))
    standing = Standing(army.hp, fortification=max(0, walls), engines=army.count(SIEGE_ENGINES))
    return Entry(army.name, army.kingdom, side, army.battles + 1, standing, battle.round)


def _musters(
    world: World, battle: Battle, entries: Sequence[Entry], ground: BattleGround
) -> tuple[Muster, ...]:
    typed = {fold(name) for name, _bonus in ground.forts}

    def walls(entry: Entry) -> Trace:
        if fold(entry.army) in typed:
            return (rules.TYPED_FORTIFICATION.gives(entry.standing.fortification),)
        if not entry.standing.fortification:
            return ()
        return fortification_at(world, battle.hex or world.get(Army, entry.army).hex, entry.kingdom)

    return tuple(muster_of(world, entry, walls(entry)) for entry in entries)


def _enlist(world: World, battle: Battle, entries: Sequence[Entry]) -> BattleBegun:
    for entry in entries:
        world.emit(BattleJoined(entry.army, entry.kingdom, battle.name))
        _warn_of_unknown_targets(world, entry.army)
    field, standings = field_of(world, battle)
    return BattleBegun(
        battle.name,
        "ranged" if field.is_ranged(battle.round + 1, standings) else "melee",
        tuple(tuple(e.army for e in battle.entries if e.side == side) for side in (0, 1)),
    )


def _warn_of_unknown_targets(world: World, army: str) -> None:
    """Giving the order could not, or a player would learn which armies exist."""
    for order in world.get(ArmyOrders, army).orders.orders:
        if order.action == "target" and not any(world.find(Army, key) for key in order.targets()):
            world.note(
                _("{army}: no army is named {name}, its target.", army=army, name=order.what)
            )


def _check_fit(world: World, names: Sequence[str]) -> None:
    for name in names:
        army = world.get(Army, name)
        if army.status != "ready":
            status = _(STATUS_NAMES[army.status])
            raise Refusal(
                _("{army} cannot fight: it is {status}.", army=army.name, status=status),
                "" if army.gone else _("It will be ready once this turn has ended."),
            )
        if army.battle is not None:
            raise Refusal(
                _("{army} is already in the battle {battle}.", army=army.name, battle=army.battle),
                _("Finish it with `battle run`, or call it off with `battle end`."),
            )


def _check_distinct(entries: Sequence[Entry]) -> None:
    seen = set()
    for entry in entries:
        if entry.army in seen:
            raise Refusal(_("{army} can enter a battle only once.", army=entry.army))
        seen.add(entry.army)
