"""Unit types: soldiers that the game master has designed, and what it takes to raise them."""

from kronika.core.errors import Refusal
from kronika.core.model import Aggregate, Event, Part
from kronika.core.text import N_, _
from kronika.core.world import World


class UnitDesign(Part, frozen=True):
    cr: str
    hit_die: int = 10
    speed: int | None = None
    mount_cr: str | None = None
    resources: tuple[tuple[str, int], ...] = ()
    special: tuple[str, ...] = ()
    move_costs: tuple[tuple[str, str], ...] = ()
    buildings: tuple[tuple[str, int], ...] = ()  # (id, how many) that the kingdom needs
    lore: int = 0


class UnitType(Aggregate, frozen=True):
    kind = "unit"
    unknown = N_("There is no unit type named {name}.")

    design: UnitDesign | None = None  # None once it is withdrawn

    def is_empty(self) -> bool:
        return self.design is None


class UnitEvent(Event[UnitType], frozen=True):
    aggregate = UnitType

    unit: str

    def subject(self) -> str:
        return self.unit


class UnitDesigned(UnitEvent, frozen=True):
    topic = "unit.designed.1"

    design: UnitDesign

    def begin(self) -> UnitType:
        return UnitType(self.unit, self.design)

    def evolve(self, state: UnitType, /) -> UnitType:
        return self.begin()


class UnitWithdrawn(UnitEvent, frozen=True):
    topic = "unit.withdrawn.1"

    def evolve(self, state: UnitType, /) -> UnitType:
        return UnitType(state.name)


def get_unit(world: World, name: str) -> tuple[str, UnitDesign]:
    unit = world.get(UnitType, name)
    if unit.design is None:
        raise Refusal(
            _("The unit type {name} has been removed.", name=unit.name),
            _("Design it again with `unit add`."),
        )
    return unit.name, unit.design
