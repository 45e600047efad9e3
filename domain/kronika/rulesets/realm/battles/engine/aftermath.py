"""What follows for an army that leaves the field, and for those who keep it."""

from collections import defaultdict
from functools import cached_property, partial
from math import floor

from kronika.core import Modifier, World, total
from kronika.core.i18n import _
from kronika.core.open_bouts import Closed
from kronika.rulesets.realm.armies import effects
from kronika.rulesets.realm.armies.events import (
    ArmyCaptured,
    ArmyMoved,
    ArmyRouted,
    BattleLeft,
    DiseaseChanged,
    TacticLearnt,
)
from kronika.rulesets.realm.armies.rules import MOUNTS, RANGED
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import has_room_for_tactic, size_of, statistics
from kronika.rulesets.realm.armies.talents import held_by
from kronika.rulesets.realm.battles import rules
from kronika.rulesets.realm.battles.engine.muster import standing_of
from kronika.rulesets.realm.battles.engine.recorder import slot_for
from kronika.rulesets.realm.battles.events import BattleEnded, Survivor, TacticDrawn
from kronika.rulesets.realm.battles.rules import TACTICS, WITHDRAW
from kronika.rulesets.realm.battles.state import ArmyOrders, Battle, Ending, Fate, Participant
from kronika.rulesets.realm.commanders.engine import meet_fate, win_boon
from kronika.rulesets.realm.fog.engine import witness_battle
from kronika.rulesets.realm.kingdoms.effects import hostile, loyalty_check
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.lasting.engine import give_effect
from kronika.rulesets.realm.lasting.state import Effect
from kronika.rulesets.realm.marches.rules import ways_out

_LIFELESS = frozenset(("undead", "construct"))


class Whereabouts:
    """Who stands where. It reads every army, so only when asked, and once for many battles."""

    def __init__(self, world: World) -> None:
        self._world = world

    @cached_property
    def _seen(self) -> dict[str | None, list[str]]:
        seen = defaultdict(list)
        for army in self._world.in_play(Army):
            seen[army.hex].append(army.name)
        return seen

    def is_free(self, hex: str, army: Army, battle: Battle) -> bool:
        """A battle that is fought off the map knows only of its own armies."""
        names = self._seen[hex] if battle.hex else [entry.army for entry in battle.entries]
        return not any(
            other.hex == hex
            and not other.gone
            and hostile(self._world, army.kingdom, other.kingdom)
            for other in (self._world.get(Army, name) for name in names)
        )

    def arrive(self, hex: str, army: Army, battle: Battle) -> None:
        if battle.hex:
            self._seen[hex].append(army.name)


def leave_field(
    world: World, battle: Battle, name: str, fate: Fate, routed: bool, whereabouts: Whereabouts
) -> None:
    """`routed` is also true of an army that the parting attacks then destroyed."""
    army = world.get(Army, name)
    if routed:
        world.emit(ArmyRouted(army.name, army.kingdom, battle.name, battle.round))
    if fate == "destroyed":
        army = _lose(world, battle, army)
    elif fate == "routed":
        army = effects.change_morale(world, name, rules.ROUT.gives(-1), battle.name)
    world.emit(BattleLeft(army.name, army.kingdom, battle.name))
    if not army.gone:
        _fall_back(world, battle, army, whereabouts, routed=fate == "routed")
        _recover(world, battle, army.name, rallies=fate == "routed")


def _victor(world: World, battle: Battle, army: Army) -> Army | None:
    """The first of its enemies that still holds the field."""
    side = battle.entries[battle.place_of(army.name)].side
    enemies = (entry for entry in battle.entries if entry.side != side and entry.fighting)
    return next((world.get(Army, entry.army) for entry in enemies), None)


def _lose(world: World, battle: Battle, army: Army, *, captured: bool = False) -> Army:
    lost = effects.destroy(world, army.name, battle.name, battle.round)
    if captured or world.rule(rules.COMMANDERS_FATES):
        entry = battle.entries[battle.place_of(army.name)]
        slot = None if captured else slot_for(entry, entry.joined_after, "fate")
        ransom = total(statistics(world, army).upkeep)
        meet_fate(world, lost, _victor(world, battle, army), ransom, battle.name, slot)
    return lost


def _recover(world: World, battle: Battle, name: str, *, rallies: bool) -> None:
    army, when = world.get(Army, name), (battle.name, battle.round)
    if army.gone:
        return
    for held in held_by(world, army):
        if held.row.after_battle == "heals":
            missing = statistics(world, army).max_hp - army.hp
            effects.mend(world, name, (Modifier(held.rule, missing, held.id),), *when)
    if rallies and world.rule(rules.RALLY):
        short = floor(statistics(world, army).acr_value) - world.get(Army, name).hp
        effects.mend(world, name, (rules.RALLY.gives(short),), *when)


def _feast(world: World, battle: Battle, victor: Participant) -> None:
    """What the fallen are good for."""
    for held in held_by(world, army := world.get(Army, victor.army)):
        if held.row.after_battle == "feeds":
            give_effect(world, army, Effect(held.id, (("upkeep", -1),), world.turn, rule=held.rule))
        elif held.row.after_battle == "spawns":
            fallen = (
                e
                for e in battle.entries
                if e.side != victor.side and e.standing.fate == "destroyed"
            )
            prey = sum(_is_prey(world, world.get(Army, entry.army), army) for entry in fallen)
            hp = prey * floor(2 * statistics(world, army).acr_value)
            effects.mend(
                world, army.name, (Modifier(held.rule, hp, held.id),), battle.name, battle.round
            )


def _is_prey(world: World, fallen: Army, victor: Army) -> bool:
    theirs, ours = (size_of(world, army.troops.soldiers)[0] for army in (fallen, victor))
    return theirs >= ours and _LIFELESS.isdisjoint(held.id for held in held_by(world, fallen))


def _tend_the_sick(world: World, battle: Battle, healer: Participant) -> None:
    for held in held_by(world, world.get(Army, healer.army)):
        if held.row.after_battle == "cures":
            side = (world.get(Army, one.army) for one in battle.entries if one.side == healer.side)
            if sick := next(
                (one for one in side if one.disease is not None and not one.gone), None
            ):
                world.emit(DiseaseChanged(sick.name, sick.kingdom, None, healer.army))


def conclude(world: World, battle: Battle, ending: Ending) -> None:
    holding = [entry for entry in battle.entries if entry.fighting]
    winners = holding if ending == "victory" else []
    survivors = tuple(
        Survivor(e.army, e.kingdom, e.side, standing_of(world, e).hp, e.standing.fate)
        for e in battle.entries
    )
    names = tuple(entry.army for entry in winners)
    world.emit(BattleEnded(battle.name, battle.round, battle.hex, ending, names, survivors))
    world.emit(Closed(Battle.kind, battle.name))
    witness_battle(world, (entry.army for entry in battle.entries), battle.hex)
    for entry in holding:
        world.emit(BattleLeft(entry.army, entry.kingdom, battle.name))
    for entry in winners:
        army = effects.change_morale(world, entry.army, rules.VICTORY.gives(1), battle.name)
        _learn(world, battle, entry, army)
        if world.rule(rules.BOONS_WON):
            win_boon(world, army, battle.name, partial(slot_for, entry, entry.joined_after))
        _feast(world, battle, entry)
    for entry in holding:
        _recover(world, battle, entry.army, rallies=entry in winners)
        _tend_the_sick(world, battle, entry)


def _fall_back(
    world: World, battle: Battle, army: Army, whereabouts: Whereabouts, *, routed: bool
) -> None:
    if army.hex is None or (here := world.find(Hex, army.hex)) is None:
        return
    steps = ways_out(world, army, here.name)
    ways = [(s.hex, s.half_points) for s in steps if whereabouts.is_free(s.hex, army, battle)]
    if not ways and routed and world.rule(rules.CAPTURE) and (by := _victor(world, battle, army)):
        world.emit(ArmyCaptured(army.name, army.kingdom, by.name, battle.name))
        _lose(world, battle, army, captured=True)
        return
    if not ways:
        world.note(_("{army} has nowhere to fall back to, and stays.", army=army.name))
        return
    refuge, _cost = min(ways, key=lambda way: (way[0] != army.came_from, way[1]))
    world.emit(ArmyMoved(army.name, army.kingdom, (here.name, refuge), "retreat"))
    whereabouts.arrive(refuge, army, battle)


def _suits(tactic: rules.Tactic, army: Army) -> bool:
    lacks_mounts = tactic.mounted_om and not army.has(MOUNTS)
    return not (lacks_mounts or (tactic.melee_damage and not army.has(RANGED)))


def _learn(world: World, battle: Battle, entry: Participant, army: Army) -> None:
    unknown = {
        id: row for id, row in world.rule(TACTICS).items() if id not in (WITHDRAW, *army.tactics)
    }
    offered = rules.taught_unasked(world)
    useful = tuple(sorted(id for id, row in unknown.items() if id in offered and _suits(row, army)))
    orders = world.get(ArmyOrders, army.name).orders.orders
    wished = [order.what for order in orders if order.action == "learn" and order.what in unknown]
    if not (wished or useful) or not has_room_for_tactic(world, army):
        return
    # Round 0, so that the length of the battle does not change these dice.
    start = entry.joined_after
    if not loyalty_check(world, army.kingdom, slot_for(entry, start, "tactic"), army.name):
        return
    tactic = (wished or useful)[0]
    if not wished and len(useful) > 1:
        throw = world.throw(army.name, slot_for(entry, start, "which-tactic"), len(useful))
        tactic = useful[throw.total - 1]
        world.emit(
            TacticDrawn(battle.name, battle.round, army.name, army.kingdom, throw, useful, tactic)
        )
    world.emit(TacticLearnt(army.name, army.kingdom, tactic, "victory", battle.name))
