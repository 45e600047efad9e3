"""How a kingdom comes by a design that is not for everyone."""

from msgspec.structs import replace

from kronika.core import Event, owned_by
from kronika.rulesets.realm.armies.state import UnitDesign, UnitType
from kronika.rulesets.realm.designs.state import DesignRequest, DesignRequests


class DesignEvent(Event[UnitType], frozen=True):
    aggregate = UnitType
    known_to = owned_by("kingdom")
    subject_field = "unit"

    unit: str
    kingdom: str


class OwnUnitDesigned(DesignEvent, frozen=True):
    topic = "design.made.1"

    design: UnitDesign

    def begin(self) -> UnitType:
        return UnitType(self.unit, self.design, public=False, holders=(self.kingdom,))

    def evolve(self, state: UnitType, /) -> UnitType:
        return self.begin()


class DesignGiven(DesignEvent, frozen=True):
    topic = "design.given.1"
    known_to = owned_by("kingdom", "giver")

    design: UnitDesign
    giver: str | None  # None for the game master

    def evolve(self, state: UnitType, /) -> UnitType:
        met_by = tuple(name for name in state.met_by if name != self.kingdom)
        return replace(state, holders=tuple(sorted({*state.holders, self.kingdom})), met_by=met_by)


class DesignMet(DesignEvent, frozen=True):
    topic = "design.met.1"

    design: UnitDesign
    army: str  # the foreign one

    def evolve(self, state: UnitType, /) -> UnitType:
        return replace(state, met_by=tuple(sorted({*state.met_by, self.kingdom})))


class DesignWithdrawn(DesignEvent, frozen=True):
    """One for each kingdom that knew it."""

    topic = "design.withdrawn.1"

    def evolve(self, state: UnitType, /) -> UnitType:
        return UnitType(state.name, public=False)


class RequestEvent(Event[DesignRequests], frozen=True):
    aggregate = DesignRequests
    known_to = owned_by("kingdom")
    subject_field = "kingdom"

    kingdom: str
    unit: str


class DesignRequested(RequestEvent, frozen=True):
    topic = "design.requested.1"

    text: str
    turn: int

    def evolve(self, state: DesignRequests, /) -> DesignRequests:
        request = DesignRequest(self.unit, self.text, self.turn)
        return replace(state, requests=(*state.without(self.unit), request))


class RequestAnswered(RequestEvent, frozen=True):
    topic = "design.request-answered.1"

    granted: bool
    reason: str = ""

    def evolve(self, state: DesignRequests, /) -> DesignRequests:
        return replace(state, requests=state.without(self.unit))
