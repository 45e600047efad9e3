"""History as one reader knows it. The story is told from this alone, so it cannot leak."""

from collections.abc import Iterator
from functools import lru_cache

from kronika.core.model import AnyEvent
from kronika.core.world import World
from kronika.history.knowledge import known_events
from kronika.journal.replay import END_OF_TIME
from kronika.journal.timeline import Timeline
from kronika.realm.fog.rules import PUBLIC_BATTLES
from kronika.realm.fog.view import PUBLIC, known_world
from kronika.realm.kingdoms.state import Kingdom
from kronika.realm.land.hexes import Hex
from kronika.realm.statecraft.notes import ListNotes, Note


class Reading:
    """`reader` is a kingdom's name as it was entered, `PUBLIC`, or None for the game master."""

    def __init__(self, timeline: Timeline, reader: str | None) -> None:
        self.reader = reader
        self._timeline = timeline
        self._whole = lru_cache(maxsize=2)(self._whole_world)

    def events(self) -> Iterator[tuple[int, AnyEvent]]:
        """Live play, each event with its turn."""
        readers = [self.reader] if self.reader else []
        for happening in self._timeline.happenings():
            turn = self._timeline.turn_at(happening.move.position)
            events = happening.events
            if self.reader is not None:
                news = self._whole(turn).rule(PUBLIC_BATTLES)
                events = known_events(happening, readers, public_battles=news)
            yield from ((turn, event) for event in events)

    def world(self, turn: int | None = None) -> World:
        """What the reader knew as that turn ended, or knows now."""
        whole = self._whole(turn)
        if self.reader is None:
            return whole
        founded = self.reader != PUBLIC and whole.find(Kingdom, self.reader) is not None
        return known_world(whole.source, self.reader if founded else PUBLIC)

    def notes(self) -> tuple[Note, ...]:
        # A note may be added to a turn long after it has ended.
        return ListNotes().answer(self.world()).notes

    def place_name(self, turn: int, label: str | None) -> str:
        hex = self.world(turn).find(Hex, label) if label else None
        return (hex.settlement or hex.place) if hex else ""

    def _whole_world(self, turn: int | None) -> World:
        span = None if turn is None else self._timeline.turn_span(turn)
        return World(self._timeline.replay(span[1] if span else END_OF_TIME))
