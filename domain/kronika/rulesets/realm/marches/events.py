"""A march that ends without a step, duties, and exploring. A march that moves is `ArmyMoved`."""

from msgspec.structs import replace

from kronika.core import Event, owned_by
from kronika.rulesets.realm.armies.events import ArmyEvent
from kronika.rulesets.realm.armies.state import Army, Duty
from kronika.rulesets.realm.fog.state import Exploration


class MarchStopped(ArmyEvent, frozen=True):
    topic = "march.stopped.1"

    hex: str
    goal: str
    met: tuple[str, ...]  # the enemies who caught it; with none, no way led on

    def evolve(self, state: Army, /) -> Army:
        return state.halted()


class DutyAssigned(ArmyEvent, frozen=True):
    topic = "march.duty-assigned.1"

    duty: Duty

    def evolve(self, state: Army, /) -> Army:
        return replace(state.halted(), duty=self.duty)


class LeaderLost(ArmyEvent, frozen=True):
    """The army that it followed is no more."""

    topic = "march.leader-lost.1"

    leader: str

    def evolve(self, state: Army, /) -> Army:
        return replace(state, duty=None)


class HexExplored(Event[Exploration], frozen=True):
    """What the explorers found, as it stood then."""

    topic = "march.explored.1"
    aggregate = Exploration
    known_to = owned_by("kingdom")

    kingdom: str
    hex: str
    turn: int
    terrain: str
    features: tuple[str, ...]  # road, highway, waterfront and improvements
    place: str
    owner: str | None
    settlement: str | None
    neighbours: tuple[tuple[str, str], ...]  # (label, terrain)

    def subject(self) -> str:
        return f"{self.kingdom}:{self.hex}"

    def begin(self) -> Exploration:
        return Exploration(self.subject(), self.kingdom, self.hex, self.turn)

    def evolve(self, state: Exploration, /) -> Exploration:
        return self.begin()
