"""Recruiting an army, entering one that exists or a whole roster, and disbanding one."""

from typing import Any

from msgspec.structs import replace

from kronika.core import Command, KronikaError, Refusal, Value, World, bad_lines, total
from kronika.core.errors import at_fault
from kronika.core.i18n import _, listed
from kronika.core.names import new_name
from kronika.rulesets.realm.armies.design import ArmyDesign, draft_army, recruiting_cost
from kronika.rulesets.realm.armies.effects import as_troop, befall, in_camp, strike_off
from kronika.rulesets.realm.armies.events import (
    ArmyAdded,
    ArmyDisbanded,
    ArmyRecruited,
    TacticLearnt,
)
from kronika.rulesets.realm.armies.requirements import (
    check_requirements,
    check_supply,
    checked_commander,
    checked_hp,
    checked_morale,
    checked_tactics,
    commander_name,
    lessons_for,
)
from kronika.rulesets.realm.armies.rules import lazy_status, pick_status
from kronika.rulesets.realm.armies.state import GONE, Army, Status
from kronika.rulesets.realm.armies.statistics import statistics
from kronika.rulesets.realm.kingdoms.effects import check_funds, pay
from kronika.rulesets.realm.kingdoms.military import admit_recruits, enlist
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import hex_at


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

    @at_fault("kingdom")  # its treasury and limits, unless another field is to blame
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
            hint = _("Leave it out.")
            raise Refusal.of("army-gone", hint, army=army.name, status=lazy_status(status))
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
    with at_fault("name"):
        name = new_name(name)
    if taken := world.find(Army, name):
        raise Refusal.of("army-exists", name=taken.name)
    with at_fault("hex"):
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


class RosterLine(Value, frozen=True):
    line: int
    army: AddArmy


class ImportedArmies(Value, frozen=True):
    armies: tuple[str, ...]


class ImportArmies(Command[ImportedArmies], frozen=True):
    """Add every army of a roster, oldest first, or none. `kronika.files.rosters` reads one."""

    topic = "army.import.1"

    source: str  # the file's name, for messages
    lines: tuple[RosterLine, ...]
    unreadable: tuple[tuple[int, str], ...] = ()  # (line, cause); any of these stops the import
    ignored_columns: tuple[str, ...] = ()

    def decide(self, world: World) -> ImportedArmies:
        names, mistakes = [], list(self.unreadable)
        for entry in self.lines:
            try:
                names.append(entry.army.decide(world).army)
            except KronikaError as error:
                mistakes.append((entry.line, str(error)))
        if mistakes:
            raise bad_lines(self.source, sorted(mistakes))
        if self.ignored_columns:
            world.note(
                _("Columns that were not read: {names}.", names=listed(self.ignored_columns))
            )
        return ImportedArmies(tuple(names))
