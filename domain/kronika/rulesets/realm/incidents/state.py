"""The events that go on in a kingdom, and those that wait for the game master."""

from typing import Literal

from kronika.core import Aggregate, Part, Refusal, World, owned_by
from kronika.core.i18n import N_
from kronika.core.lazy_text import LazyText
from kronika.rulesets.realm.land.state import Hex

# What the next Event phase does: strikes for the first time, checks again, or judges an answer.
Stage = Literal["coming", "checks", "wish", "demand", "offer"]


class Wish(Part, frozen=True):
    """What the people want built or pulled down."""

    works: tuple[str, ...]  # any one of them
    had: int  # how many stood when they asked
    pull_down: bool = False
    beside: bool = False  # in a hex next to the event's


class Incident(Part, frozen=True):
    event: str  # its row
    title: str  # for `incident_name`
    dangerous: bool = False
    hex: str = ""
    role: str = ""  # of the leader whom it concerns
    since: int = 0  # with `number`, it tells this one from the kingdom's others
    number: int = 0
    stage: Stage = "coming"
    passes: int = 0  # running
    wish: Wish | None = None
    answered: bool = False  # the offer is to be taken up, or the demand suppressed
    blocks: str = ""  # `hex` or `lot`

    @property
    def key(self) -> tuple[int, int]:
        return self.since, self.number


class Incidents(Aggregate, frozen=True):
    """Named after their kingdom."""

    kind = "events"
    noun = N_("events in")
    known_to = owned_by("name")
    always_exists = True
    counters = ("acts",)
    passing = ("counted_in", "acts")

    ongoing: tuple[Incident, ...] = ()  # oldest first
    counted_in: int = 0
    acts: int = 0  # in that turn; they number the dice

    def next_act(self, turn: int) -> int:
        return self.acts * (self.counted_in == turn) + 1

    def with_one(self, incident: Incident, *, goes_on: bool = True) -> tuple[Incident, ...]:
        others = (one for one in self.ongoing if one.key != incident.key)
        return tuple(sorted((*others, *[incident] * goes_on), key=lambda one: one.key))


class DrawnIncidents(Aggregate, frozen=True):
    """Those that only the game master has seen."""

    kind = "drawn-events"
    noun = N_("events drawn for")
    named_after = "kingdom"
    always_exists = True
    counters = ("throws",)
    passing = ("counted_in", "throws")

    waiting: tuple[Incident, ...] = ()
    counted_in: int = 0
    throws: int = 0  # in that turn

    def next_throw(self, turn: int) -> int:
        return self.throws * (self.counted_in == turn) + 1


def blocking(world: World, label: str, what: str) -> list[Incident]:
    """The events that keep builders from this hex, or from one lot each."""
    hex = world.peek(Hex.stream(label))
    ongoing = world.get(Incidents, hex.owner).ongoing if isinstance(hex, Hex) and hex.owner else ()
    return [one for one in ongoing if (one.hex, one.blocks) == (label, what)]


def check_open_to_builders(world: World, label: str) -> None:
    for incident in blocking(world, label, "hex"):
        raise Refusal.of(
            "hex-stricken", hex=label, event=LazyText("kingdom-event", (incident.title,))
        )
