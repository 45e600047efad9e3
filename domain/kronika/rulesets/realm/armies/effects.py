"""Finding an army, and changing it with all that follows for it and for its kingdom."""

from typing import Literal

from kronika.core import Modifier, Refusal, Trace, World, total
from kronika.rulesets.realm.armies import rules
from kronika.rulesets.realm.armies.events import (
    ArmyDamaged,
    ArmyDeserted,
    ArmyDestroyed,
    ArmyHealed,
    ArmyMended,
    MoraleChanged,
    PotionUsed,
    StrengthChanged,
)
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import size_of, statistics
from kronika.rulesets.realm.kingdoms.events import ArmyDischarged, LossSuffered
from kronika.rulesets.realm.kingdoms.state import Enlistment, Kingdom


def serving(world: World, name: str) -> Army:
    army = world.get(Army, name)
    if army.gone:
        raise Refusal.of("army-gone", army=army.name, status=rules.lazy_status(army.status))
    return army


def check_out_of_battle(army: Army) -> Army:
    if army.battle:
        raise Refusal.of("in-battle", army=army.name)
    return army


def in_camp(world: World, name: str) -> Army:
    return check_out_of_battle(serving(world, name))


def enlistment_of(army: Army) -> Enlistment:
    return Enlistment(army.name, army.troops.soldiers, army.elite, army.mercenary)


def damage(
    world: World, name: str, amount: int, cause: str, by: str | None, battle: str, round: int
) -> None:
    """Blows are simultaneous, so it is for the caller to `destroy` what is left at 0 HP."""
    army = world.get(Army, name)
    if amount > 0:
        hp = army.hp, max(0, army.hp - amount)
        world.emit(ArmyDamaged(army.name, army.kingdom, amount, *hp, cause, by, battle, round))


def heal(
    world: World, name: str, offered: Trace, battle: str | None = None, round: int = 0
) -> None:
    """In a battle it is by potions, and otherwise by rest."""
    army = world.get(Army, name)
    after = max(army.hp, min(army.hp + total(offered), statistics(world, army).max_hp))
    cause: Literal["potion", "rest"] = "potion" if battle else "rest"
    world.emit(ArmyHealed(army.name, army.kingdom, army.hp, after, cause, offered, battle, round))


def drink_potion(world: World, name: str, battle: str, round: int, more: Trace) -> None:
    army = world.get(Army, name)
    world.emit(PotionUsed(army.name, army.kingdom, battle, round))
    healing = rules.ACR.gives(max(1, int(statistics(world, army).acr_value)))
    heal(world, name, (healing, *more), battle, round)


def mend(world: World, name: str, offered: Trace, battle: str, round: int) -> None:
    """Healing by an ability, or as a battle ends."""
    army = world.get(Army, name)
    after = min(army.hp + total(offered), statistics(world, army).max_hp)
    if after > army.hp:
        world.emit(ArmyMended(army.name, army.kingdom, army.hp, after, offered, battle, round))


def follow_strength(world: World, name: str, full_before: int) -> None:
    """After its full HP may have changed: a whole army stays whole, and none is above full."""
    army = world.get(Army, name)
    full = statistics(world, army).max_hp
    after = full if army.hp >= full_before else min(army.hp, full)
    if after != army.hp:
        world.emit(StrengthChanged(army.name, army.kingdom, army.hp, after, full))


def change_morale(world: World, name: str, change: Modifier, battle: str | None = None) -> Army:
    """Morale stops at its cap, and at the bottom the army deserts."""
    army = world.get(Army, name)
    wanted = army.morale + change.value
    after = min(wanted, max(army.morale, world.rule(rules.MORALE_CAP)))
    trace = (change, rules.MORALE_CAP.gives(after - wanted)) if after < wanted else (change,)
    world.emit(MoraleChanged(army.name, army.kingdom, army.morale, after, trace, battle))
    if not army.gone and after <= world.rule(rules.DESERTION):
        world.emit(ArmyDeserted(army.name, army.kingdom, army.troops.soldiers, after, army.hex))
        strike_off(world, army)
    return world.get(Army, name)


def destroy(world: World, name: str, battle: str | None = None, round: int = 0) -> Army:
    army = world.get(Army, name)
    soldiers = army.troops.soldiers
    world.emit(ArmyDestroyed(army.name, army.kingdom, soldiers, army.hex, battle, round))
    strike_off(world, army)
    if army.kingdom:
        size = size_of(world, soldiers)[1]
        if any(penalties := (size.economy, size.loyalty, size.stability)):
            world.emit(LossSuffered(army.kingdom, army.name, *penalties))
    return world.get(Army, name)


def strike_off(world: World, army: Army) -> None:
    """Take a destroyed, deserted or disbanded army off its kingdom's roster."""
    if army.kingdom and world.get(Kingdom, army.kingdom).enlistment(army.name):
        world.emit(ArmyDischarged(army.kingdom, army.name))
