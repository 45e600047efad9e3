"""What armies that meet learn of each other's designs."""

from collections.abc import Sequence

from kronika.core import World
from kronika.rulesets.realm.armies.state import Army, UnitType
from kronika.rulesets.realm.designs.events import DesignMet


def meet_designs(world: World, armies: Sequence[Army]) -> None:
    """The kingdoms of these armies, which have come together, learn what the others are."""
    if len(kingdoms := {army.kingdom for army in armies}) < 2:
        return
    for army in armies:
        unit = world.find(UnitType, army.unit) if army.unit else None
        # An army of a kingdom that lacks the design is of an older one with the same name.
        if unit and unit.design and (army.kingdom is None or unit.is_open_to(army.kingdom)):
            for kingdom in sorted(filter(None, kingdoms)):
                if not unit.is_known_to(kingdom):
                    world.emit(DesignMet(unit.name, kingdom, unit.design, army.name))
