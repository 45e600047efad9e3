"""The steps of a turn's end in which armies rest, are paid, and make ready."""

from math import floor

from kronika.core import Slot, Trace, World, total
from kronika.rulesets.realm.armies import rules
from kronika.rulesets.realm.armies.effects import change_morale, follow_strength, heal
from kronika.rulesets.realm.armies.events import ArmyReadied, ArmyTurnClosed, UpkeepMissed
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import statistics, upkeep_due
from kronika.rulesets.realm.kingdoms.effects import can_pay, loyalty_check, pay
from kronika.rulesets.realm.kingdoms.state import Kingdom


def recover(world: World) -> None:
    for army in world.every(Army):
        if _rests(world, army):
            heal(world, army.name, _recovery(world, army), "rest")
        elif (
            not army.gone and army.hp > statistics(world, army).max_hp
        ):  # a house rule has lowered its full HP
            follow_strength(world, army.name, army.hp)


def pay_upkeep(world: World) -> None:
    for kingdom in world.every(Kingdom):
        for troop in kingdom.armies:
            if (army := world.get(Army, troop.army)).draws_upkeep:
                _pay_army(world, kingdom.name, army)


def make_ready(world: World) -> None:
    for army in world.every(Army):
        if army.status in ("mustering", "routed"):
            world.emit(ArmyReadied(army.name, army.kingdom, army.status))
        # The run of quiet turns matters only to an army that is still wounded.
        rested = army.rested + 1 if _rests(world, army) else 0
        closed = ArmyTurnClosed(army.name, army.kingdom, rested)
        if closed.evolve(army) != army:
            world.emit(closed)


def _rests(world: World, army: Army) -> bool:
    if army.gone or army.marched or army.fought or army.recovery_cap == 0:
        return False
    return army.hp < statistics(world, army).max_hp


def _recovery(world: World, army: Army) -> Trace:
    found = statistics(world, army)
    missing = found.max_hp - army.hp
    most = missing if army.recovery_cap is None else min(missing, army.recovery_cap)
    if army.rested + 1 >= world.rule(rules.FULL_REST):
        terms: Trace = (rules.FULL_REST.gives(missing),)
    else:
        base = max(1, floor(world.rule(rules.RECOVERY) * found.acr_value))
        terms = (rules.RECOVERY.gives(base),)
        if base < most:  # otherwise the check could change nothing
            slot = Slot(Army.stream(army.name), 0, world.turn, "recovery")
            if loyalty_check(world, army.kingdom, slot, army.name):
                terms += (rules.LOYAL_CARE.gives(base),)
    if army.recovery_cap is not None and total(terms) > army.recovery_cap:
        terms += (rules.RECOVERY_CAP.gives(army.recovery_cap - total(terms)),)
    return terms


def _pay_army(world: World, kingdom: str, army: Army) -> None:
    bill = upkeep_due(world, army)
    if can_pay(world, kingdom, due := total(bill)):
        pay(world, kingdom, due, "upkeep", army.name, bill)
        return
    treasury, loss = world.get(Kingdom, kingdom).treasury, world.rule(rules.UNPAID)
    world.emit(UpkeepMissed(army.name, kingdom, due, bill, treasury, army.arrears + due, loss))
    if loss:
        change_morale(world, army.name, rules.UNPAID.gives(-loss))
