"""What follows for own designs when one is made, or when armies meet."""

from collections.abc import Sequence

from kronika.core import World
from kronika.core.i18n import N_, _
from kronika.rulesets.realm.armies.state import Army, UnitType
from kronika.rulesets.realm.designs.events import DesignMet, RequestAnswered
from kronika.rulesets.realm.designs.state import DesignRequests

_MADE_PUBLIC = N_(
    "{kingdom} asked for this design, and now everyone knows it. To keep it theirs, "
    "`undo` this and add --kingdom."
)


def close_request(world: World, kingdom: str, unit: str) -> None:
    if request := world.get(DesignRequests, kingdom).request_for(unit):
        world.emit(RequestAnswered(kingdom, request.unit, True))


def warn_if_asked_for(world: World, unit: str) -> None:
    # Only a note hangs on this, so it is read from a world of its own and is no dependency.
    for asked in World(world.scratch().source).every(DesignRequests):
        if asked.request_for(unit):
            world.note(_(_MADE_PUBLIC, kingdom=asked.name))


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
