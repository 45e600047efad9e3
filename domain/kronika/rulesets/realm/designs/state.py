"""What a kingdom has asked the game master to design."""

from kronika.core import Aggregate, Part, owned_by
from kronika.core.i18n import N_
from kronika.core.names import fold


class DesignRequest(Part, frozen=True):
    unit: str
    text: str
    turn: int


class DesignRequests(Aggregate, frozen=True):
    """Those that wait for an answer, oldest first. Named after their kingdom."""

    kind = "design-requests"
    noun = N_("designs asked for by")
    known_to = owned_by("name")
    always_exists = True

    requests: tuple[DesignRequest, ...] = ()

    def without(self, unit: str) -> tuple[DesignRequest, ...]:
        return tuple(one for one in self.requests if fold(one.unit) != fold(unit))
