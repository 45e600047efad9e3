"""Merging two armies, splitting one, and reforming a worn one into a smaller."""

from fractions import Fraction
from math import floor
from typing import Literal

from msgspec.structs import replace

from kronika.core import Command, Refusal, World, total
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.rulesets.realm.armies import events, rules
from kronika.rulesets.realm.armies.commands.recruitment import (
    ArmyOutcome,
    form_army,
    free_name,
    outcome,
)
from kronika.rulesets.realm.armies.design import check_on_ladder
from kronika.rulesets.realm.armies.effects import change_morale, enlistment_of, in_camp, strike_off
from kronika.rulesets.realm.armies.state import Army, Troops
from kronika.rulesets.realm.armies.statistics import size_of, statistics
from kronika.rulesets.realm.kingdoms.military import enlist
from kronika.rulesets.realm.structs import built_from


class MergeArmies(Command[ArmyOutcome], frozen=True):
    """Join an army to another of its kind and size. The first keeps its name and commander."""

    topic = "army.merge.1"

    name: str
    other: str

    def decide(self, world: World) -> ArmyOutcome:
        army = _fit(world, self.name)
        with at_fault("other"):
            other = _fit(world, self.other)
            _check_alike(world, army, other)
        theirs = dict(other.troops.resources)
        counted = {id for id, row in world.rule(rules.RESOURCES).items() if row.counted}
        shared = tuple(
            (id, count + theirs[id] if id in counted else count)
            for id, count in army.troops.resources
            if id in theirs
        )
        same_mounts = army.troops.mount_cr == other.troops.mount_cr
        mounts = (rules.rung_of(one.troops.mount_cr or "1") for one in (army, other))
        mount_cr = army.troops.mount_cr if same_mounts else rules.rating_at(min(mounts))
        troops = replace(army.troops, resources=shared, mount_cr=mount_cr)
        diseases = [one.disease for one in (army, other) if one.disease is not None]
        merged = replace(
            army,
            troops=_resized(world, army, troops.with_resource(rules.MOUNTS, 0), 1),
            morale=(army.morale + other.morale) // 2,
            tactics=tuple(id for id in army.tactics if id in other.tactics),
            special=tuple(id for id in army.special if id in other.special),
            move_costs=tuple(cost for cost in army.move_costs if cost in other.move_costs),
            speed=min(army.speed, other.speed),
            disease=max(diseases, default=None),
        )
        health = (_health(world, army) + _health(world, other)) / 2
        world.emit(events.ArmyAbsorbed(other.name, other.kingdom, army.name))
        strike_off(world, other)
        _reorganise(world, merged, health, "merge", other.name)
        return outcome(world, army.name)


class SplitArmy(Command[ArmyOutcome], frozen=True):
    """Part an army into two of the size below. The `new` one has no commander of note."""

    topic = "army.split.1"

    name: str
    new: str

    def decide(self, world: World) -> ArmyOutcome:
        army = _fit(world, self.name)
        with at_fault("new"):
            name = free_name(world, self.new)
        health, troops = _health(world, army), _resized(world, army, army.troops, -1)
        kept = parted = troops
        for id, count in troops.resources:
            if (row := world.rule(rules.RESOURCES).get(id)) and row.counted:
                kept = kept.with_resource(id, -(count // 2))
                parted = parted.with_resource(id, count // 2 - count)
        half = Army(name, parted, 1, army.kingdom, unit=army.unit, hex=army.hex, speed=army.speed)
        half = replace(half, **{field: getattr(army, field) for field in _INHERITED})
        form_army(world, events.ArmyAdded, replace(half, hp=_hp(world, half, health)))
        if army.disease is not None:
            world.emit(events.DiseaseChanged(name, army.kingdom, army.disease))
        _reorganise(world, replace(army, troops=kept), health, "split", name)
        for one in (army.name, name):
            change_morale(world, one, rules.REORGANISED.gives(-1))
        return outcome(world, army.name)


class ReformArmy(Command[ArmyOutcome], frozen=True):
    """Make an army at half its HP or less into a whole one of the size below."""

    topic = "army.reform.1"

    name: str

    def decide(self, world: World) -> ArmyOutcome:
        army = _fit(world, self.name)
        if _health(world, army) > Fraction(1, 2):
            most = statistics(world, army).max_hp // 2
            raise Refusal.of("too-strong-to-reform", army=army.name, hp=army.hp, most=most)
        smaller = replace(army, troops=_resized(world, army, army.troops, -1))
        _reorganise(world, smaller, Fraction(1), "reform")
        change_morale(world, army.name, rules.REORGANISED.gives(-1))
        return outcome(world, army.name)


_INHERITED = ("elite", "mercenary", "morale", "tactics", "special", "move_costs")


def _fit(world: World, name: str) -> Army:
    army = in_camp(world, name)
    if army.status != "ready":
        raise Refusal.of("unready", army=army.name, status=rules.lazy_status(army.status))
    if army.arrears:
        raise Refusal.of("owed-arrears", army=army.name, arrears=army.arrears)
    if army.troops.size_steps is not None or {"acr", "max-hp"} & dict(army.overrides).keys():
        raise Refusal.of("size-overridden", army=army.name)
    return army


def _check_alike(world: World, army: Army, other: Army) -> None:
    def kind(one: Army) -> object:
        return one.unit, one.troops.cr, one.troops.hit_die, one.mercenary

    both = {"army": army.name, "other": other.name}
    if army.name == other.name or (army.kingdom, army.hex) != (other.kingdom, other.hex):
        raise Refusal.of("merge-apart", **both)
    if kind(army) != kind(other):
        raise Refusal.of("merge-kinds", **both)
    first, second = (size_of(world, one.troops.soldiers)[0] for one in (army, other))
    if first != second:
        raise Refusal.of("merge-sizes", first=first, second=second, rule=rules.SIZES.id, **both)


def _resized(world: World, army: Army, troops: Troops, step: int) -> Troops:
    classes = sorted(world.rule(rules.SIZES))
    place = classes.index(size_of(world, troops.soldiers)[0]) + step
    if not 0 <= place < len(classes):
        raise Refusal.of("no-such-size", army=army.name, rule=rules.SIZES.id)
    resized = replace(troops, soldiers=classes[place])
    check_on_ladder(world, army.name, resized, {})
    return resized


def _health(world: World, army: Army) -> Fraction:
    return min(Fraction(1), Fraction(army.hp, statistics(world, army).max_hp))


def _hp(world: World, army: Army, health: Fraction) -> int:
    return max(1, floor(health * statistics(world, army).max_hp))


def _reorganise(
    world: World,
    army: Army,
    health: Fraction,
    cause: Literal["merge", "split", "reform"],
    other: str | None = None,
) -> None:
    found, hp = statistics(world, army), _hp(world, army, health)
    more = {"hp": hp, "acr": found.acr, "max_hp": found.max_hp, "cause": cause, "other": other}
    world.emit(built_from(events.ArmyReorganised, army, army=army.name, **more))
    if army.kingdom:
        enlist(world, army.kingdom, enlistment_of(army))
    if len(army.tactics) > total(found.tactic_slots):
        world.note(_("{army} keeps more tactics than it has room for.", army=army.name))
