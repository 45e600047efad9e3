"""A march that ends without a step. One that moves its army is an `ArmyMoved`."""

from msgspec.structs import replace

from kronika.rulesets.realm.armies.events import ArmyEvent
from kronika.rulesets.realm.armies.state import Army


class MarchStopped(ArmyEvent, frozen=True):
    topic = "march.stopped.1"

    hex: str
    goal: str
    met: tuple[str, ...]  # the enemies who caught it; with none, no way led on

    def evolve(self, state: Army, /) -> Army:
        return replace(state, waypoints=(), route=())
