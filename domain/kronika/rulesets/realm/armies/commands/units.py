"""Designing and removing unit types."""

from collections import Counter

from msgspec.structs import replace

from kronika.core import Command, Refusal, World, check_range
from kronika.core.names import new_name, pick_id
from kronika.core.own_names import own_words
from kronika.rulesets.realm.armies.design import MAX_NUMBER, ArmyDesign, checked_soldier
from kronika.rulesets.realm.armies.events import UnitDesigned, UnitWithdrawn
from kronika.rulesets.realm.armies.queries import UnitView, unit_view
from kronika.rulesets.realm.armies.state import UnitType
from kronika.rulesets.realm.designs.commands import close_request, warn_if_asked_for
from kronika.rulesets.realm.designs.events import DesignWithdrawn, OwnUnitDesigned
from kronika.rulesets.realm.kingdoms import rules
from kronika.rulesets.realm.kingdoms.buildings import building_names
from kronika.rulesets.realm.kingdoms.names import aliases, statistic_names
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.structs import built_from


class AddUnitType(Command[UnitView], frozen=True):
    """Design a kind of soldier, with the `buildings` and `lore` that a kingdom needs for it.

    With `kingdom`, it is that kingdom's own design, and a secret from the others.
    """

    topic = "unit.add.2"
    formerly = (("unit.add.1", lambda old: old | {"kingdom": None}),)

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
    kingdom: str | None = None

    def decide(self, world: World) -> UnitView:
        name = new_name(self.name)
        if (taken := world.find(UnitType, name)) and taken.design:
            raise Refusal.of("unit-exists", name=taken.name)
        design = replace(
            checked_soldier(world, built_from(ArmyDesign, self, soldiers=1), None),
            buildings=self._buildings(world),
            lore=check_range(statistic_names()["lore"], self.lore, 0, MAX_NUMBER),
        )
        if self.kingdom is None:
            world.emit(UnitDesigned(name, design))
            warn_if_asked_for(world, name)
        else:
            owner = world.get(Kingdom, self.kingdom).name
            world.emit(OwnUnitDesigned(name, owner, design))
            close_request(world, owner, name)
        return unit_view(world, name)

    def _buildings(self, world: World) -> tuple[tuple[str, int], ...]:
        counts: Counter[str] = Counter()
        words = aliases(building_names) | own_words(world.rule(rules.BUILDINGS))
        for word, count in self.buildings:
            id = pick_id(word, world.rule(rules.BUILDINGS), words, "unknown-building")
            counts[id] += check_range(id, count, 1, MAX_NUMBER)
        return tuple(sorted(counts.items()))


class RemoveUnitType(Command[UnitView], frozen=True):
    """Withdraw a unit type. The armies already raised from it stay as they are."""

    topic = "unit.remove.1"

    name: str

    def decide(self, world: World) -> UnitView:
        view = unit_view(world, self.name)
        for kingdom in world.get(UnitType, view.name).known_by:
            world.emit(DesignWithdrawn(view.name, kingdom))
        if not view.secret:
            world.emit(UnitWithdrawn(view.name))
        return view
