"""Giving lasting effects, lifting them, and ending those whose term is up."""

from collections import Counter

from msgspec.structs import replace

from kronika.core import World
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.lasting import events
from kronika.rulesets.realm.lasting.state import Effect

Holder = Kingdom | Army


def give_effect(world: World, holder: Holder, effect: Effect, *, stack: bool = False) -> None:
    """It replaces one of the same key, or with `stack` is added to it."""
    amounts = Counter(dict(effect.changes))
    for old in world.get(type(holder), holder.name).effects if stack else ():
        amounts.update(dict(old.changes) if old.key == effect.key else {})
    effect = replace(effect, changes=tuple(sorted(one for one in amounts.items() if one[1])))
    if isinstance(holder, Army):
        world.emit(events.ArmyEffectGiven(holder.name, holder.kingdom, effect))
    else:
        world.emit(events.KingdomEffectGiven(holder.name, effect, _place(holder, effect)))


def end_effect(
    world: World, holder: Holder, effect: Effect, cause: events.Ending = "lifted"
) -> None:
    if isinstance(holder, Army):
        world.emit(events.ArmyEffectEnded(holder.name, holder.kingdom, effect, cause))
    else:
        world.emit(events.KingdomEffectEnded(holder.name, effect, cause, _place(holder, effect)))


def expire(world: World, holder: Holder, *, only_early: bool = False) -> None:
    for effect in holder.effects:
        due = effect.until is not None and effect.until <= world.turn
        if due and (effect.early or not only_early):
            end_effect(world, holder, effect, "expired")


def expire_effects(world: World) -> None:
    """The last thing that a turn's end does to kingdoms and armies."""
    holders: list[Holder] = [*world.every(Kingdom), *world.in_play(Army)]
    for holder in holders:
        if not holder.gone:
            expire(world, holder)


def _place(kingdom: Kingdom, effect: Effect) -> str:
    town = kingdom.settlement_at(effect.hex)
    return town.name if town else ""
