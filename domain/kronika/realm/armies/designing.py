"""Designing, removing and listing unit types."""

from collections import Counter

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.model import Command, Query, Value
from kronika.core.names import new_name, pick_id
from kronika.core.ranges import check_range
from kronika.core.text import N_, _
from kronika.core.world import World
from kronika.realm.armies.design import MAX_NUMBER, ArmyDesign, checked_soldier
from kronika.realm.armies.units import UnitDesign, UnitDesigned, UnitType, UnitWithdrawn, get_unit
from kronika.realm.kingdoms import words
from kronika.realm.kingdoms.tables import BUILDINGS


class UnitView(Value, frozen=True):
    name: str
    design: UnitDesign


class UnitList(Value, frozen=True):
    units: tuple[UnitView, ...]


class AddUnitType(Command[UnitView], frozen=True):
    """Design a kind of soldier, with the `buildings` and `lore` that a kingdom needs for it."""

    topic = "unit.add.1"

    name: str
    cr: str
    hit_die: int | None = None
    speed: int | None = None
    mount_cr: str | None = None
    resources: tuple[tuple[str, int], ...] = ()
    special: tuple[str, ...] = ()
    move_costs: tuple[tuple[str, str], ...] = ()
    buildings: tuple[tuple[str, int], ...] = ()
    lore: int = 0

    def decide(self, world: World) -> UnitView:
        name = new_name(self.name)
        if (taken := world.find(UnitType, name)) and taken.design:
            raise Refusal(
                _("There is already a unit type named {name}.", name=taken.name),
                _("Choose another name, or take it away first with `unit remove`."),
            )
        soldier = ArmyDesign(
            soldiers=1,
            cr=self.cr,
            hit_die=self.hit_die,
            mount_cr=self.mount_cr,
            resources=self.resources,
            speed=self.speed,
            special=self.special,
            move_costs=self.move_costs,
        )
        design = replace(
            checked_soldier(world, soldier, None),
            buildings=self._buildings(world),
            lore=check_range(words.statistic_names()["lore"], self.lore, 0, MAX_NUMBER),
        )
        world.emit(UnitDesigned(name, design))
        return UnitView(name, design)

    def _buildings(self, world: World) -> tuple[tuple[str, int], ...]:
        counts: Counter[str] = Counter()
        aliases = words.aliases(words.building_names)
        for word, count in self.buildings:
            id = pick_id(word, world.rule(BUILDINGS), aliases, N_("There is no building {name}."))
            counts[id] += check_range(id, count, 1, MAX_NUMBER)
        return tuple(sorted(counts.items()))


class RemoveUnitType(Command[UnitView], frozen=True):
    """Withdraw a unit type. The armies already raised from it stay as they are."""

    topic = "unit.remove.1"

    name: str

    def decide(self, world: World) -> UnitView:
        name, design = get_unit(world, self.name)
        world.emit(UnitWithdrawn(name))
        return UnitView(name, design)


class ListUnitTypes(Query[UnitList], frozen=True):
    """Every unit type, or the one named."""

    name: str | None = None

    def answer(self, world: World) -> UnitList:
        if self.name:
            return UnitList((UnitView(*get_unit(world, self.name)),))
        units = world.every(UnitType)
        return UnitList(tuple(UnitView(unit.name, unit.design) for unit in units if unit.design))
