"""Designing and removing unit types."""

from collections import Counter

from msgspec.structs import replace

from kronika.core import Command, Refusal, World, check_range
from kronika.core.names import new_name, pick_id
from kronika.rulesets.realm.armies.design import MAX_NUMBER, ArmyDesign, checked_soldier
from kronika.rulesets.realm.armies.events import UnitDesigned, UnitWithdrawn
from kronika.rulesets.realm.armies.queries import UnitView
from kronika.rulesets.realm.armies.state import UnitType, get_unit
from kronika.rulesets.realm.kingdoms import rules
from kronika.rulesets.realm.structs import built_from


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
            raise Refusal.of("unit-exists", name=taken.name)
        design = replace(
            checked_soldier(world, built_from(ArmyDesign, self, soldiers=1), None),
            buildings=self._buildings(world),
            lore=check_range(rules.statistic_names()["lore"], self.lore, 0, MAX_NUMBER),
        )
        world.emit(UnitDesigned(name, design))
        return UnitView(name, design)

    def _buildings(self, world: World) -> tuple[tuple[str, int], ...]:
        counts: Counter[str] = Counter()
        aliases = rules.aliases(rules.building_names)
        for word, count in self.buildings:
            id = pick_id(word, world.rule(rules.BUILDINGS), aliases, "unknown-building")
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
