"""Recruiting an army, entering one that already exists, and disbanding one."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.names import new_name
from kronika.core.ranges import check_range
from kronika.core.rules import total
from kronika.core.text import _, listed
from kronika.core.world import World
from kronika.realm.armies import rules
from kronika.realm.armies.army import GONE, STATUS_NAMES, Army, Status
from kronika.realm.armies.design import (
    MAX_NUMBER,
    ArmyDesign,
    draft_army,
    recruiting_cost,
)
from kronika.realm.armies.effects import befall, strike_off
from kronika.realm.armies.events import TacticLearnt
from kronika.realm.armies.lookup import as_troop, in_camp
from kronika.realm.armies.names import pick_status, resource_label
from kronika.realm.armies.service import ArmyAdded, ArmyDisbanded, ArmyRecruited
from kronika.realm.armies.statistics import statistics
from kronika.realm.armies.units import get_unit
from kronika.realm.battles.tables import TACTICS, WITHDRAW
from kronika.realm.kingdoms import words
from kronika.realm.kingdoms.attributes import lore
from kronika.realm.kingdoms.service import (
    admit_recruits,
    can_supply,
    count_buildings,
    enlist,
    tactics_taught,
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
            _check_requirements(world, kingdom, army.unit)
        for resource, _count in army.troops.resources:
            check_supply(world, kingdom, resource)
        lessons = _lessons(world, kingdom, army, self.tactics)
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


def checked_hp(world: World, army: Army, hp: int) -> int:
    return check_range(f"{army.name}: {_('HP')}", hp, 1, statistics(world, army).max_hp)


def checked_morale(world: World, army: Army, morale: int) -> int:
    least, most = world.rule(rules.DESERTION) + 1, world.rule(rules.MORALE_CAP)
    return check_range(f"{army.name}: {_('Morale')}", morale, least, most)


def checked_commander(bonus: int) -> int:
    return check_range(_("The commander's bonus"), bonus, -MAX_NUMBER, MAX_NUMBER)


def commander_name(name: str) -> str:
    return new_name(name) if name.strip() else ""


def checked_tactics(world: World, named: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({TACTICS.pick(world, word) for word in named} - {WITHDRAW}))


def check_supply(world: World, kingdom: Kingdom, resource: str) -> None:
    row = world.rule(rules.RESOURCES).get(resource)
    if row is None:
        raise Refusal(_("There is no resource {name}.", name=resource))
    if not can_supply(kingdom, resource, row.needs):
        raise Refusal(
            _(
                "{kingdom} has no source of {resource} ({rule}).",
                kingdom=kingdom.name,
                resource=resource_label(resource),
                rule=rules.RESOURCES.id,
            ),
            _(
                "It needs a supply by trade, or one of: {buildings}.",
                buildings=", ".join(words.called(words.building_names, id) for id in row.needs),
            ),
        )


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


def _check_requirements(world: World, kingdom: Kingdom, unit: str) -> None:
    design = get_unit(world, unit)[1]
    needs = [
        (words.called(words.building_names, building), count, count_buildings(kingdom, building))
        for building, count in design.buildings
    ]
    if design.lore:
        needs.append((words.statistic_names()["lore"], design.lore, total(lore(world, kingdom))))
    lacking = [
        _("{what} {count} (it has {held})", what=what, count=count, held=held)
        for what, count, held in needs
        if held < count
    ]
    if lacking:
        raise Refusal(
            _(
                "{kingdom} cannot recruit the unit type {unit}, which needs: {needs}.",
                kingdom=kingdom.name,
                unit=unit,
                needs=listed(lacking),
            ),
            _("Build what is missing first."),
        )


def _lessons(world: World, kingdom: Kingdom, army: Army, named: Iterable[str]) -> tuple[str, ...]:
    """The tactics that recruits are taught: those named, and then the table's first."""
    chosen = checked_tactics(world, named)
    taught = tactics_taught(world, kingdom, army.hex)
    most = min(taught, total(statistics(world, army).tactic_slots))
    if len(chosen) > most:
        raise Refusal(
            _("{army}: tactics that these recruits may know: {most}.", army=army.name, most=most),
            _("A military academy in their hex teaches one, if their ACR is at least 2."),
        )
    if not most:
        return ()
    others = (id for id in world.rule(TACTICS) if id != WITHDRAW and id not in chosen)
    return (*chosen, *others)[:most]
