"""The facts of an incident: its secret draw, and each turn in which it acts."""

from typing import Literal

from msgspec.structs import replace

from kronika.core import GAME_MASTER, Event, Roll, Throw, owned_by
from kronika.rulesets.realm.incidents.state import DrawnIncidents, Incident, Incidents

Verdict = Literal["accepted", "replaced", "dismissed", "solved", "gone"]
Outcome = Literal[
    "happened", "passed", "partly", "failed", "met", "unmet", "taken", "lapsed", "solved", "gone"
]
Changes = tuple[tuple[str, int], ...]


class DrawEvent(Event[DrawnIncidents], frozen=True):
    aggregate = DrawnIncidents
    known_to = GAME_MASTER  # he may still refuse a draw; the kingdom learns of what strikes
    subject_field = "kingdom"

    kingdom: str


class DrawRolled(DrawEvent, Roll[DrawnIncidents], frozen=True):
    topic = "incident.draw-rolled.1"

    throw: Throw
    turn: int
    number: int

    def evolve(self, state: DrawnIncidents, /) -> DrawnIncidents:
        return replace(state, counted_in=self.turn, throws=self.number)


class IncidentDrawn(DrawEvent, frozen=True):
    topic = "incident.drawn.1"

    incident: Incident
    place: str  # the settlement or the leader

    def evolve(self, state: DrawnIncidents, /) -> DrawnIncidents:
        return replace(state, waiting=(*state.waiting, self.incident))


class DrawSettled(DrawEvent, frozen=True):
    topic = "incident.draw-settled.1"

    incident: Incident
    verdict: Verdict

    def evolve(self, state: DrawnIncidents, /) -> DrawnIncidents:
        return replace(state, waiting=tuple(i for i in state.waiting if i.key != self.incident.key))


class IncidentEvent(Event[Incidents], frozen=True):
    aggregate = Incidents
    known_to = owned_by("kingdom")
    subject_field = "kingdom"

    kingdom: str


class IncidentRolled(IncidentEvent, Roll[Incidents], frozen=True):
    topic = "incident.rolled.1"

    throw: Throw
    title: str
    what: str  # the statistic or deed that it decides, or `place`


class IncidentStruck(IncidentEvent, frozen=True):
    """It begins, or acts once more. What it does follows, and then its tally."""

    topic = "incident.struck.1"

    incident: Incident
    place: str
    turn: int
    act: int
    again: bool
    text: str = ""  # the game master's words

    def evolve(self, state: Incidents, /) -> Incidents:
        return replace(state, counted_in=self.turn, acts=self.act)


class IncidentTold(IncidentEvent, frozen=True):
    """A part of it that changes no figure, and is the game master's to play out."""

    topic = "incident.told.1"

    word: str
    amount: int = 0
    about: str = ""


class IncidentSpread(IncidentEvent, frozen=True):
    topic = "incident.spread.1"

    incident: Incident
    place: str

    def evolve(self, state: Incidents, /) -> Incidents:
        turn, acts = self.incident.key
        return replace(state, ongoing=state.with_one(self.incident), counted_in=turn, acts=acts)


class IncidentTallied(IncidentEvent, frozen=True):
    """What one act came to, and how it leaves the incident."""

    topic = "incident.tallied.1"

    incident: Incident
    place: str
    outcome: Outcome
    goes_on: bool
    bp: int
    unrest: int
    changes: Changes  # for good
    passing: Changes  # for a time
    lost: tuple[str, ...]  # ids of works, `hex` and `leader`
    damaged: tuple[str, ...]
    gained: tuple[str, ...]

    def evolve(self, state: Incidents, /) -> Incidents:
        return replace(state, ongoing=state.with_one(self.incident, goes_on=self.goes_on))


class IncidentAnswered(IncidentEvent, frozen=True):
    topic = "incident.answered.1"

    incident: Incident

    def evolve(self, state: Incidents, /) -> Incidents:
        return replace(state, ongoing=state.with_one(self.incident))
