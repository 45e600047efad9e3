"""Beginning a battle, joining one, and setting its ground."""

import unicodedata
from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from kronika.core import Command, Refusal, Trace, Value, World, check_range, total
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.core.open_bouts import Opened
from kronika.rulesets.realm.armies.events import BattleJoined, TurnedAtBay
from kronika.rulesets.realm.armies.rules import SIEGE_ENGINES
from kronika.rulesets.realm.armies.state import STATUS_NAMES, Army
from kronika.rulesets.realm.armies.talents import left_to_the_game_master, tell_by_hand
from kronika.rulesets.realm.battles import rules
from kronika.rulesets.realm.battles.engine.muster import field_of, muster_of
from kronika.rulesets.realm.battles.events import (
    ArmiesArrived,
    BattleStarted,
    GroundSet,
    Muster,
    RangeKept,
)
from kronika.rulesets.realm.battles.rules import CONDITIONS
from kronika.rulesets.realm.battles.state import (
    ArmyOrders,
    ArmyStanding,
    Battle,
    BattleModifier,
    Participant,
    Phase,
    name_in_battle,
    open_battle,
)
from kronika.rulesets.realm.kingdoms.military import fortification_at
from kronika.rulesets.realm.land.state import hex_at

MAX_BONUS = 1000

MAX_LABEL_LENGTH = 80


class BattleBegun(Value, frozen=True):
    battle: str
    phase: Phase  # of its next round
    sides: tuple[tuple[str, ...], ...]


class BattleGround(Value, frozen=True):
    """What the game master sets for a battle. All but the conditions name an army."""

    conditions: tuple[str, ...] = ()
    forts: tuple[tuple[str, int], ...] = ()  # in place of what the map gives
    terrain: tuple[str, ...] = ()
    advantage: tuple[str, ...] = ()
    ambush: tuple[str, ...] = ()
    modifiers: tuple[tuple[str, BattleModifier], ...] = ()


class StartBattle(Command[BattleBegun], frozen=True):
    """Set two sides against each other. Without a hex, it is the one that they stand in."""

    topic = "battle.start.1"

    first: tuple[str, ...]
    second: tuple[str, ...]
    ground: BattleGround = BattleGround()
    hex: str | None = None

    def decide(self, world: World) -> BattleBegun:
        _turn_at_bay(world, self.first, self.second)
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
        ally = before.entries[before.place_of(world.present_name(Army, self.ally))]
        if not self.armies:
            raise Refusal.of("no-joiners")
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


class SetBattleGround(Command[None], frozen=True):
    """Change a battle's conditions, walls or modifiers. `clear` first removes all but the walls."""

    topic = "battle.set.1"

    ground: BattleGround
    clear: bool = False
    army: str = ""  # or the battle's name; empty for the only battle under way

    def resolve(self, world: World) -> Self:
        return replace(self, army=name_in_battle(world, self.army))

    def decide(self, world: World) -> None:
        battle = before = open_battle(world, self.army)
        if self.clear:
            entries = tuple(
                replace(entry, terrain=False, advantage=False, ambusher=False, modifiers=())
                for entry in battle.entries
            )
            battle = replace(battle, conditions=(), entries=entries)
        battle = lay_ground(world, battle, self.ground)
        if battle == before:
            world.note(_("The battlefield is already so."))
        else:
            world.emit(GroundSet(battle.name, battle.round, battle.conditions, battle.entries))


class KeepRange(Command[None], frozen=True):
    """Make the next `rounds` rounds of a battle ranged ones, before the melee has begun."""

    topic = "battle.keep-range.1"

    rounds: int
    army: str = ""  # or the battle's name; empty for the only battle under way

    def resolve(self, world: World) -> Self:
        return replace(self, army=name_in_battle(world, self.army))

    def decide(self, world: World) -> None:
        battle = open_battle(world, self.army)
        with at_fault("rounds"):
            check_range(_("The number of rounds"), self.rounds, 1, world.rule(rules.ROUND_LIMIT))
        field, standings = field_of(world, battle)
        if any(standing.strategy for standing in standings):
            raise Refusal.of("melee-begun", battle=battle.name)
        if not field.is_ranged(1, standings):
            raise Refusal.of("nobody-shoots", battle=battle.name)
        world.emit(RangeKept(battle.name, battle.round, battle.round + self.rounds))


def _turn_at_bay(world: World, first: Sequence[str], second: Sequence[str]) -> None:
    """A routed army starts no battle, so only one that faces a ready army takes part."""
    sides = [[world.get(Army, name) for name in names] for names in (first, second)]
    for own, enemies in (sides, sides[::-1]):
        attacked = any(enemy.status == "ready" for enemy in enemies)
        for army in own:
            if army.status == "routed" and attacked and world.rule(rules.ROUTED_AT_BAY):
                world.emit(TurnedAtBay(army.name, army.kingdom))


def draw_up(
    world: World, first: Sequence[str], second: Sequence[str], ground: BattleGround, hex: str | None
) -> Battle:
    """The battle that these sides would begin. Nothing is emitted."""
    if not first or not second:
        raise Refusal.of("empty-side")
    armies = [world.get(Army, name) for name in (*first, *second)]
    hexes = {army.hex for army in armies} - {None}
    named = None if hex is None else hex_at(world, hex).name
    place = named or (hexes.pop() if len(hexes) == 1 else None)
    name = world.numbered_name(Battle, f"{armies[0].name}-", armies[0].battles + 1)
    battle = Battle(name, (), place)
    entries = tuple(
        _entry(world, name, side, battle, named)
        for side, names_on_side in enumerate((first, second))
        for name in names_on_side
    )
    _check_distinct(entries)
    return lay_ground(world, replace(battle, entries=entries), ground)


def _entry(world: World, name: str, side: int, battle: Battle, hex: str | None) -> Participant:
    army = world.get(Army, name)
    walls = total(fortification_at(world, hex or army.hex, army.kingdom))
    standing = ArmyStanding(army.hp, fortification=max(0, walls), engines=army.count(SIEGE_ENGINES))
    return Participant(army.name, army.kingdom, side, army.battles + 1, standing, battle.round)


def _musters(
    world: World, battle: Battle, entries: Sequence[Participant], ground: BattleGround
) -> tuple[Muster, ...]:
    typed = {fold(world.present_name(Army, name)) for name, _bonus in ground.forts}

    def walls(entry: Participant) -> Trace:
        if fold(entry.army) in typed:
            return (rules.TYPED_FORTIFICATION.gives(entry.standing.fortification),)
        if not entry.standing.fortification:
            return ()
        return fortification_at(world, battle.hex or world.get(Army, entry.army).hex, entry.kingdom)

    return tuple(muster_of(world, entry, walls(entry)) for entry in entries)


def _enlist(world: World, battle: Battle, entries: Sequence[Participant]) -> BattleBegun:
    for entry in entries:
        world.emit(BattleJoined(entry.army, entry.kingdom, battle.name))
        _warn_of_unknown_targets(world, entry.army, {fold(one.army) for one in battle.entries})
        if by_hand := left_to_the_game_master(world, world.get(Army, entry.army)):
            world.note(tell_by_hand(entry.army, by_hand))
    field, standings = field_of(world, battle)
    return BattleBegun(
        battle.name,
        "ranged" if field.is_ranged(battle.round + 1, standings) else "melee",
        tuple(tuple(e.army for e in battle.entries if e.side == side) for side in (0, 1)),
    )


def _warn_of_unknown_targets(world: World, army: str, present: set[str]) -> None:
    """Giving the order could not, or a player would learn which armies exist."""
    for order in world.get(ArmyOrders, army).orders.orders:
        absent = order.action == "target" and not order.target_among(present)
        if absent and not any(world.find(Army, key) for key in order.targets()):
            world.note(
                _("{army}: no army is named {name}, its target.", army=army, name=order.what)
            )


def _check_fit(world: World, names: Sequence[str]) -> None:
    for name in names:
        army = world.get(Army, name)
        if army.status != "ready":
            hint = "" if army.gone else _("It will be ready once this turn has ended.")
            status = _(STATUS_NAMES[army.status])
            raise Refusal.of("army-unfit", hint, army=army.name, status=status)
        if army.battle is not None:
            raise Refusal.of("in-other-battle", army=army.name, battle=army.battle)


def _check_distinct(entries: Sequence[Participant]) -> None:
    seen = set()
    for entry in entries:
        if entry.army in seen:
            raise Refusal.of("enters-twice", army=entry.army)
        seen.add(entry.army)


def lay_ground(world: World, battle: Battle, ground: BattleGround) -> Battle:
    def change(name: str, **changes: object) -> Battle:
        return battle.with_entry(battle.place_on_field(world, name), **changes)

    def entry(name: str) -> Participant:
        return battle.entries[battle.place_on_field(world, name)]

    for name, bonus in ground.forts:
        _check_range(name, bonus, 0)
        battle = change(name, standing=replace(entry(name).standing, fortification=bonus))
    for name in ground.terrain:
        battle = change(name, terrain=True)
    for name in ground.advantage:
        battle = change(name, advantage=True)
    for name in ground.ambush:
        if battle.round:
            raise Refusal.of("late-ambush", army=name)
        battle = change(name, ambusher=True)
    for name, modifier in ground.modifiers:
        _check_range(name, modifier.value, -MAX_BONUS)
        tidy = replace(modifier, label=_tidy_label(modifier.label))
        battle = change(name, modifiers=(*entry(name).modifiers, tidy))
    added = {CONDITIONS.pick(world, word) for word in ground.conditions}
    return replace(battle, conditions=tuple(sorted({*battle.conditions, *added})))


def _check_range(army: str, value: int, least: int) -> None:
    if not least <= value <= MAX_BONUS:
        raise Refusal.of("bonus-range", army=army, value=value, least=least, most=MAX_BONUS)


def _tidy_label(label: str) -> str:
    tidy = "".join(c for c in " ".join(label.split()) if unicodedata.category(c)[0] != "C")
    if len(tidy) > MAX_LABEL_LENGTH:
        raise Refusal.of("long-modifier", most=MAX_LABEL_LENGTH)
    return tidy
