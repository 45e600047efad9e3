"""Recruiting an army, entering one that exists or a whole roster, and disbanding one."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from kronika.core import Command, KronikaError, Refusal, Value, World, bad_lines, total
from kronika.core.errors import at_fault
from kronika.core.i18n import N_, _, listed
from kronika.core.lazy_text import LazyText, lazy_join, lazy_list, lazy_text
from kronika.core.names import fold_id, new_name, only_holder
from kronika.core.renaming import check_unused
from kronika.rulesets.common.sheet_remarks import SheetRemark, on_sheet, tell_sheet_remark
from kronika.rulesets.realm.armies import events
from kronika.rulesets.realm.armies.design import (
    ArmyDesign,
    checked_commander,
    checked_hp,
    checked_morale,
    commander_name,
    draft_army,
    recruiting_cost,
)
from kronika.rulesets.realm.armies.effects import enlistment_of, in_camp, strike_off
from kronika.rulesets.realm.armies.quarters import check_not_besieged
from kronika.rulesets.realm.armies.rules import RESOURCES, lazy_status, pick_status, resource_label
from kronika.rulesets.realm.armies.state import GONE, Army, Status, UnitType, get_unit
from kronika.rulesets.realm.armies.statistics import statistics
from kronika.rulesets.realm.armies.talents import held_by
from kronika.rulesets.realm.battles.rules import TACTICS, WITHDRAW, taught_unasked
from kronika.rulesets.realm.kingdoms import military
from kronika.rulesets.realm.kingdoms.attributes import lore
from kronika.rulesets.realm.kingdoms.effects import check_funds, pay
from kronika.rulesets.realm.kingdoms.names import lazy_statistic, lazy_work
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import has_map, hex_at, label_for
from kronika.rulesets.realm.structs import built_from

_NOWHERE = N_("{army} stands in no hex and cannot march, since {kingdom} holds no land.")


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
    """Raise an army at a kingdom's cost. It musters until the turn ends, by default at home."""

    topic = "army.recruit.1"

    name: str
    kingdom: str
    design: ArmyDesign
    mercenary: bool = False
    hex: str | None = None
    tactics: tuple[str, ...] = ()  # what its settlement's military academy is to teach

    def resolve(self, world: World) -> Self:
        kingdom = world.find(Kingdom, self.kingdom)
        return replace(self, hex=kingdom.home) if kingdom and not self.hex else self

    @at_fault("kingdom")  # its treasury and limits, unless another field is to blame
    def decide(self, world: World) -> ArmyOutcome:
        kingdom = world.get(Kingdom, self.kingdom)
        army = _placed(world, self, kingdom.name)
        if army.unit:
            _check_requirements(world, kingdom, army.unit)
        for resource, _count in army.troops.resources:
            check_supply(world, kingdom, resource, army)
        check_not_besieged(world, kingdom, army.hex)
        lessons = _lessons_for(world, kingdom, army, self.tactics)
        military.admit_recruits(world, kingdom, enlistment_of(army))
        price = recruiting_cost(world, army.troops)
        check_funds(world, kingdom.name, total(price))
        form_army(world, events.ArmyRecruited, army, cost=total(price), trace=price)
        pay(world, kingdom.name, total(price), "recruitment", army.name, price)
        for tactic in lessons:
            world.emit(events.TacticLearnt(army.name, army.kingdom, tactic, "academy"))
        if army.hex is None and has_map(world):
            world.note(_(_NOWHERE, army=army.name, kingdom=kingdom.name))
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
        army = _placed(world, self, kingdom)
        if (status := pick_status(self.status)) in GONE:
            hint = _("Leave it out.")
            raise Refusal.of("army-gone", hint, army=army.name, status=lazy_status(status))
        army = replace(
            army,
            hp=army.hp if self.hp is None else checked_hp(world, army, self.hp),
            morale=checked_morale(world, army, self.morale),
            commander=checked_commander(self.commander),
            commander_name=commander_name(self.commander_name),
            tactics=_checked_tactics(world, self.tactics),
        )
        form_army(world, events.ArmyAdded, army, status=status)
        return outcome(world, army.name)


class DisbandArmy(Command[ArmyOutcome], frozen=True):
    """Send an army home. Nothing is refunded, and its kingdom takes no penalty."""

    topic = "army.disband.1"

    name: str

    def decide(self, world: World) -> ArmyOutcome:
        army = in_camp(world, self.name)
        world.emit(events.ArmyDisbanded(army.name, army.kingdom, army.troops.soldiers, army.hex))
        strike_off(world, army)
        return outcome(world, army.name)


class RosterLine(Value, frozen=True):
    line: int
    army: AddArmy
    sheet: str = ""  # for messages, where several were read
    title: str = ""  # its sheet's, which gives the kingdom if there is one of that name


class ImportedArmies(Value, frozen=True):
    armies: tuple[str, ...]


class ImportArmies(Command[ImportedArmies], frozen=True):
    """Add every army of a roster, oldest first, or none. `formats/rosters.py` reads one."""

    topic = "army.import.2"
    formerly = (("army.import.1", lambda old: old | {"remarks": []}),)

    source: str  # the file's name, for messages
    lines: tuple[RosterLine, ...]
    unreadable: tuple[tuple[int, str], ...] = ()  # (line, cause); any of these stops the import
    ignored_columns: tuple[str, ...] = ()
    remarks: tuple[SheetRemark, ...] = ()

    def decide(self, world: World) -> ImportedArmies:
        names, mistakes = [], list(self.unreadable)
        for entry in self.lines:
            try:
                titled = entry.title and world.find(Kingdom, entry.title)
                army = replace(entry.army, kingdom=titled.name) if titled else entry.army
                kingdom = army.kingdom and _in_full(world, army.kingdom)
                army = replace(army, kingdom=kingdom, hex=army.hex and label_for(world, army.hex))
                names.append(army.decide(world).army)
            except KronikaError as error:
                mistakes.append((entry.line, on_sheet(entry.sheet, error)))
        if mistakes:
            raise bad_lines(self.source, sorted(mistakes), self.ignored_columns)
        for remark in self.remarks:
            world.note(tell_sheet_remark(remark))
        if self.ignored_columns:
            world.note(
                _("Columns that were not read: {names}.", names=listed(self.ignored_columns))
            )
        return ImportedArmies(tuple(names))


def _in_full(world: World, kingdom: str) -> str:
    """A roster may call a kingdom by one word of its name."""
    if world.find(Kingdom, kingdom):
        return kingdom
    if meant := only_holder(kingdom, (one.name for one in world.every(Kingdom))):
        world.note(_("“{text}” was read as {name}.", text=kingdom, name=meant))
    return meant or kingdom


def free_name(world: World, wanted: str, field: str = "new") -> str:
    with at_fault(field):
        name = new_name(wanted)
    if taken := world.find(Army, name):
        check_unused(name, taken.name, "army-exists")
    return name


def _placed(world: World, command: RecruitArmy | AddArmy, kingdom: str | None) -> Army:
    name = free_name(world, command.name, "name")
    with at_fault("hex"):
        place = hex_at(world, command.hex).name if command.hex else None
    army = draft_army(world, name, command.design)
    return replace(army, kingdom=kingdom, hex=place, mercenary=command.mercenary)


def form_army(world: World, kind: type[events.ArmyFormed], army: Army, **more: object) -> None:
    """Record a new army with its statistics as they now are, and put it on its roster."""
    found = statistics(world, army)
    world.emit(built_from(kind, found, army, army=army.name, max_hp=found.max_hp, **more))
    if army.kingdom:
        military.enlist(world, army.kingdom, enlistment_of(army))


@at_fault("tactics")
def _checked_tactics(world: World, named: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({TACTICS.pick(world, word) for word in named} - {WITHDRAW}))


def check_supply(world: World, kingdom: Kingdom, resource: str, army: Army | None = None) -> None:
    row = world.rule(RESOURCES).get(resource)
    if row is None:
        raise Refusal.of("unknown-resource", name=resource)
    own_make = army and any(resource in held.row.supplies for held in held_by(world, army))
    if not (own_make or military.can_supply(kingdom, resource, row.needs)):
        raise Refusal.of(
            "no-source",
            kingdom=kingdom.name,
            resource=resource_label(resource),
            rule=RESOURCES.id,
            buildings=lazy_join(", ", *map(lazy_work, row.needs)),
        )


def _check_requirements(world: World, kingdom: Kingdom, unit: str) -> None:
    design = get_unit(world, unit)[1]
    if not world.get(UnitType, unit).is_open_to(kingdom.name):
        raise Refusal.of("foreign-design", kingdom=kingdom.name, unit=unit)
    built = [fold_id(building) for building in kingdom.buildings]
    needs = [(lazy_work(id), count, built.count(fold_id(id))) for id, count in design.buildings]
    if design.lore:
        needs.append((lazy_statistic("lore"), design.lore, total(lore(world, kingdom))))
    if lacking := [_lack(what, count, held) for what, count, held in needs if held < count]:
        raise Refusal.of("unit-needs", kingdom=kingdom.name, unit=unit, needs=lazy_list(*lacking))


@lazy_text("lack")
def _lack(what: LazyText, count: int, held: int) -> str:
    return _("{what} {count} (it has {held})", what=what, count=count, held=held)


def _lessons_for(
    world: World, kingdom: Kingdom, army: Army, named: Iterable[str]
) -> tuple[str, ...]:
    """The tactics that recruits are taught: those named, and then the table's first."""
    chosen = _checked_tactics(world, named)
    taught = military.tactics_taught(world, kingdom, army.hex)
    most = min(taught, total(statistics(world, army).tactic_slots))
    if len(chosen) > most:
        raise Refusal.of("recruit-tactics", army=army.name, most=most)
    if not most:
        return ()
    others = (id for id in taught_unasked(world) if id not in chosen)
    return (*chosen, *others)[:most]
