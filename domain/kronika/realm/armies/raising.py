"""Recruiting an army, entering one that already exists, and disbanding one."""

from typing import Any

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.names import new_name
from kronika.core.rules import total
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.armies.army import GONE, STATUS_NAMES, Army, Status
from kronika.realm.armies.design import (
    ArmyDesign,
    draft_army,
    recruiting_cost,
)
from kronika.realm.armies.effects import befall, strike_off
from kronika.realm.armies.entries import (
    checked_commander,
    checked_hp,
    checked_morale,
    checked_tactics,
    commander_name,
)
from kronika.realm.armies.events import TacticLearnt
from kronika.realm.armies.lookup import as_troop, in_camp
from kronika.realm.armies.names import pick_status
from kronika.realm.armies.requirements import check_requirements, check_supply, lessons_for
from kronika.realm.armies.service import ArmyAdded, ArmyDisbanded, ArmyRecruited
from kronika.realm.armies.statistics import statistics
from kronika.realm.kingdoms.service import (
    admit_recruits,
    enlist,
)
from kronika.realm.kingdoms.state import Kingdom
from kronika.realm.kingdoms.treasury import check_funds, pay
from kronika.realm.land.hexes import hex_at


class ArmyOutcome(Value, frozen=True):
    """An army as a command left it, and the BP that the command cost."""

    army: str
    status: Status
    hp: int
    morale: int
    hex: str | None
    cost: int = 0


def outcome(world: World, name: str, cost: int = 0) -> ArmyOutcome:
    army = world.get(Army, name)
    return ArmyOutcome(army.name, army.status, army.hp, army.morale, army.hex, cost)


class RecruitArmy(Command[ArmyOutcome], frozen=True):
    """Raise an army at a kingdom's cost. It musters until the turn ends."""

    topic = "army.recruit.1"

    name: str
    kingdom: str
    design: ArmyDesign
    mercenary: bool = False
    hex: str | None = None
    tactics: tuple[str, ...] = ()  # what its settlement's military academy is to teach

    def decide(self, world: World) -> ArmyOutcome:
        kingdom = world.get(Kingdom, self.kingdom)
        army = _placed(world, self.name, self.design, kingdom.name, self.hex, self.mercenary)
        if army.unit:
            check_requirements(world, kingdom, army.unit)
        for resource, _count in army.troops.resources:
            check_supply(world, kingdom, resource)
        lessons = lessons_for(world, kingdom, army, self.tactics)
        admit_recruits(world, kingdom.name, as_troop(army))
        price = recruiting_cost(world, army.troops)
        check_funds(world, kingdom.name, total(price))
        world.emit(ArmyRecruited(**_facts(world, army), cost=total(price), trace=price))
        enlist(world, kingdom.name, as_troop(army))
        pay(world, kingdom.name, total(price), "recruitment", army.name, price)
        for tactic in lessons:
            world.emit(TacticLearnt(army.name, army.kingdom, tactic, "academy"))
        return outcome(world, army.name, total(price))


class AddArmy(Command[ArmyOutcome], frozen=True):
    """Enter an army that already exists. It costs nothing and meets no limit."""

    topic = "army.add.1"

    name: str
    design: ArmyDesign
    kingdom: str | None = None
    hex: str | None = None
    hp: int | None = None
    morale: int = 0
    commander: int = 0
    commander_name: str = ""
    tactics: tuple[str, ...] = ()
    mercenary: bool = False
    status: str = "ready"

    def decide(self, world: World) -> ArmyOutcome:
        kingdom = world.get(Kingdom, self.kingdom).name if self.kingdom else None
        army = _placed(world, self.name, self.design, kingdom, self.hex, self.mercenary)
        if (status := pick_status(self.status)) in GONE:
            raise Refusal(
                _(
                    "{army} no longer serves: {status}.",
                    army=army.name,
                    status=_(STATUS_NAMES[status]),
                ),
                _("Leave it out."),
            )
        army = replace(
            army,
            hp=army.hp if self.hp is None else checked_hp(world, army, self.hp),
            morale=checked_morale(world, army, self.morale),
            commander=checked_commander(self.commander),
            commander_name=commander_name(self.commander_name),
            tactics=checked_tactics(world, self.tactics),
        )
        world.emit(ArmyAdded(**_facts(world, army), status=status))
        if kingdom:
            enlist(world, kingdom, as_troop(army))
        return outcome(world, army.name)


class DisbandArmy(Command[ArmyOutcome], frozen=True):
    """Send an army home. Nothing is refunded, and its kingdom takes no penalty."""

    topic = "army.disband.1"

    name: str

    def decide(self, world: World) -> ArmyOutcome:
        army = in_camp(world, self.name)
        befall(world, ArmyDisbanded(army.name, army.kingdom, army.troops.soldiers, army.hex))
        strike_off(world, army)
        return outcome(world, army.name)


def _placed(
    world: World,
    name: str,
    design: ArmyDesign,
    kingdom: str | None,
    hex: str | None,
    mercenary: bool,
) -> Army:
    name = new_name(name)
    if taken := world.find(Army, name):
        raise Refusal(
            _("There is already an army named {name}.", name=taken.name), _("Choose another name.")
        )
    place = hex_at(world, hex).name if hex else None
    return replace(draft_army(world, name, design), kingdom=kingdom, hex=place, mercenary=mercenary)


def _facts(world: World, army: Army) -> dict[str, Any]:
    """The fields that the events of a new army share."""
    found = statistics(world, army)
    own = (
        *("kingdom", "troops", "hp", "hex", "unit", "elite", "mercenary", "speed", "special"),
        *("move_costs", "morale", "commander", "commander_name", "tactics"),
    )
    return {
        "army": army.name,
        **{field: getattr(army, field) for field in own},
        **{field: getattr(found, field) for field in ("acr", "max_hp", "om", "dv", "upkeep")},
    }
