"""Which turn it is. Every rule set shares it, because each turn has its own dice."""

from collections.abc import Callable

from kronika.core.i18n import N_, _
from kronika.core.model import Aggregate, Event
from kronika.core.visibility import EVERYONE

CALENDAR = "now"


class Calendar(Aggregate, frozen=True):
    kind = "turn"
    noun = N_("calendar")
    known_to = EVERYONE
    always_exists = True

    turn: int = 1

    @classmethod
    def title(cls, name: str, entered: Callable[[str], str]) -> str:
        return _(cls.noun)


class CalendarEvent(Event[Calendar], frozen=True):
    aggregate = Calendar
    known_to = EVERYONE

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
    noun = N_("nonce of turn")
    known_to = EVERYONE
    always_exists = True

    text: str = ""
