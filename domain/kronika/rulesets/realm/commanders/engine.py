"""What a battle's end does for a commander: a boon won, or his fate decided."""

from collections.abc import Callable
from typing import Literal

from kronika.core import Slot, World
from kronika.rulesets.realm.armies.abilities import BOONS
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.talents import held_by
from kronika.rulesets.realm.commanders import events, rules
from kronika.rulesets.realm.council.commands import NameLeader
from kronika.rulesets.realm.council.events import LeaderLeft
from kronika.rulesets.realm.kingdoms.effects import loyalty_check
from kronika.rulesets.realm.kingdoms.state import Kingdom, Leader

Slots = Callable[[str], Slot]  # by purpose


def win_boon(world: World, army: Army, battle: str, slot: Slots) -> None:
    rows, sought = world.rule(BOONS), army.officer.sought
    choices = tuple(
        id for id in sorted(rows) if not rows[id].given_with and not rules.bar_to(world, army, id)
    )
    if sought.partition("=")[0] in rows and not rules.bar_to(world, army, sought):
        choices = (sought,)
    if not choices or not rules.has_room_for_boon(army):
        return
    if not loyalty_check(world, army.kingdom, slot("boon"), army.name):
        return
    boon = choices[0]
    if len(choices) > 1:
        throw = world.throw(army.name, slot("which-boon"), len(choices))
        boon = choices[throw.total - 1]
        world.emit(events.BoonDrawn(army.name, army.kingdom, throw, choices, boon, battle))
    world.emit(events.BoonGained(army.name, army.kingdom, army.commander_name, boon, battle))


def meet_fate(
    world: World, army: Army, victor: Army | None, ransom: int, battle: str, slot: Slot | None
) -> None:
    """With no `slot` there is no die, as he is taken with his army."""
    if not rules.is_somebody(army):
        return
    throw, table = world.throw(army.name, slot, 100) if slot else None, world.rule(rules.FATES)
    fate: Literal["dead", "captured", "escaped"] = "escaped"
    if throw and throw.total <= table.dead:
        fate = "dead"
    elif victor and not (throw and throw.total > table.captured):
        mindless = any(held.id == "mindless" for held in held_by(world, victor))
        fate = "dead" if mindless else "captured"
    captor = victor.kingdom if victor and fate == "captured" else None
    price = ransom * (fate == "captured")
    who = army.name, army.kingdom, army.commander_name
    world.emit(events.CommanderFell(*who, throw, fate, captor, price, battle))
    if fate == "captured":
        set_absence(world, army, absent=True)
    elif fate == "dead" and (leader := leader_of(world, army.kingdom, army.commander_name)):
        world.emit(LeaderLeft(army.kingdom or "", leader.role, leader.person, "death"))


def leader_of(world: World, kingdom: str | None, person: str) -> Leader | None:
    """The person, if he holds a role in that kingdom."""
    leader = world.get(Kingdom, kingdom).leader_named(person) if kingdom and person else None
    return leader if leader and leader.role else None


def set_absence(world: World, army: Army, *, absent: bool) -> None:
    """A leader in captivity leaves his role vacant."""
    leader = leader_of(world, army.kingdom, army.commander_name)
    if army.kingdom and leader and leader.absent != absent:
        who = army.kingdom, leader.role, leader.person
        NameLeader(*who, absent=absent, free=True, as_character=False).decide(world)
