"""Which turn it is. Every rule set shares it, because each turn has its own dice."""

from typing import Self

from kronika.core.model import Aggregate, Event

CALENDAR = "now"


class Calendar(Aggregate, frozen=True):
    kind = "turn"

    turn: int = 1

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(name)


class CalendarEvent(Event[Calendar], frozen=True):
    aggregate = Calendar

    turn: int

    def subject(self) -> str:
        return CALENDAR


class TurnEnded(CalendarEvent, frozen=True):
    topic = "turn.ended.1"

    def evolve(self, state: Calendar, /) -> Calendar:
        return Calendar(state.name, self.turn + 1)


class TurnSet(CalendarEvent, frozen=True):
    """A campaign that is joined under way starts at a later turn."""

    topic = "turn.set.1"

    def evolve(self, state: Calendar, /) -> Calendar:
        return Calendar(state.name, self.turn)


class Nonce(Aggregate, frozen=True):
    """A player's words that are mixed into one turn's dice. Named after the turn's number."""

    kind = "nonce"

    text: str = ""

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(name)
