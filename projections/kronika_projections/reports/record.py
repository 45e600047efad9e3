"""One turn as one reader knows it. A report is built from this alone, so it cannot leak."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeVar

import msgspec

from kronika.core import AnyEvent, World
from kronika.core.actor import PUBLIC
from kronika.core.calendar import CALENDAR, Calendar, TurnEnded
from kronika.core.i18n import _
from kronika.history.visibility import known_events, known_world, readers_of
from kronika.journal.liveness import standing_backwards
from kronika.journal.log import Log
from kronika.journal.references import turn_not_played
from kronika.journal.timeline import Happening, Timeline
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.kingdoms.state import Kingdom, Note, Notes
from kronika.rulesets.realm.land.labels import with_label
from kronika.rulesets.realm.land.state import Hex
from kronika_projections.document import Line
from kronika_projections.reports.joining import is_joining, without_entries
from kronika_projections.reports.names import under_last_names

E = TypeVar("E", bound=AnyEvent)


class TurnRecord(msgspec.Struct, frozen=True):
    turn: int
    ended: bool
    reader: str  # a kingdom, or `PUBLIC`
    world: World  # as the turn left it
    events: list[AnyEvent]
    notes: list[Note]
    corrected: int = 0  # the BP by which corrections have moved its opening balance

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def addressed(self, lines: Iterable[Line]) -> Iterator[Line]:
        """A kingdom's own report need not begin each line with its name."""
        for line in lines:
            text = line.plain()
            if text.startswith((f"{self.reader}: ", f"{self.reader}, ")):
                text = text[len(self.reader) + 2 :]
                text = text[:1].upper() + text[1:]
            yield Line(text, line.tone)

    def place(self, label: str) -> str:
        """A hex with the name that the reader knows it by: "Stonegate (0704)", or just "0704"."""
        hex = self.world.find(Hex, label)
        name = hex and (hex.settlement or hex.place)
        return with_label(name, label) if name else label

    def where(self, label: str) -> str:
        """As `place`, where a bare number would not be understood."""
        return _("hex {hex}", hex=label) if (place := self.place(label)) == label else place


class PlayedTurn:
    """A turn of the campaign: by default the last that ended, else the one under way."""

    def __init__(self, timeline: Timeline, turn: int | None = None) -> None:
        self.timeline = timeline
        self.turn = last_played_turn(timeline) if turn is None else turn
        if (span := timeline.turn_span(self.turn)) is None:
            raise turn_not_played(self.turn)
        self._span = span
        self.end = timeline.replay(span[1])
        # A note may be added to a turn after it has ended.
        self._notes = World(timeline.replay()).get(Notes, str(self.turn)).notes

    @cached_property
    def happenings(self) -> list[Happening]:
        return list(self.timeline.happenings(*self._span))

    def kingdoms(self) -> list[str]:
        return kingdom_names(World(self.end))

    def players(self) -> list[str]:
        """The kingdoms that get a report: those that a player had as the turn ended."""
        return [one.name for one in World(self.end).every(Kingdom) if one.mode == "player"]

    def events_known_to(self, reader: str) -> list[AnyEvent]:
        """`reader` is a kingdom's name as it was entered, or `PUBLIC`."""
        readers = readers_of(self.end, [reader])
        return known_events((event for one in self.happenings for event in one.events), readers)

    def seen_by(self, kingdom: str = PUBLIC) -> TurnRecord:
        world = known_world(self.end, kingdom)
        reader = world.viewer or PUBLIC
        if is_joining(self.end, self.turn):
            told = known_events(without_entries(self.happenings), readers_of(self.end, [reader]))
        else:
            told = self.events_known_to(reader)
        events = under_last_names(told)
        notes = [note for note in self._notes if note.is_for(reader, world)]
        return TurnRecord(self.turn, TurnEnded(self.turn) in events, reader, world, events, notes)


def last_played_turn(timeline: Timeline) -> int:
    replay = timeline.replay()
    changes = [entry.body for entry in replay.history(Calendar.stream(CALENDAR))]
    if changes and isinstance(changes[-1], TurnEnded):
        return changes[-1].turn
    return World(replay).turn


def has_just_ended(log: Log, besides: tuple[str, ...] = ()) -> bool:
    """Whether a turn's end is the last thing played, apart from topics that begin so."""
    for operation in standing_backwards(log):
        topics = [move.topic for move in operation.moves if not move.topic.startswith(besides)]
        if operation.kind == "play" and topics:
            return any(topic.startswith("turn.end.") for topic in topics)
    return False
