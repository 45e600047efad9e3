"""Live history in the game's order, for everything that reads more than one moment's state."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

import msgspec

from kronika.core import AnyEvent, Roll, Throw
from kronika.core.aliases import home
from kronika.core.calendar import CALENDAR, Calendar
from kronika.journal import codec
from kronika.journal.liveness import Liveness, number_of
from kronika.journal.log import Log
from kronika.journal.records import NOTICES, Entry, Move, Notice, Position
from kronika.journal.replay import END_OF_TIME, Folds, Moment, Replay, Shelf, fold


class Happening(msgspec.Struct, frozen=True):
    """A move with its events."""

    move: Move
    entries: Sequence[Entry]

    @property
    def number(self) -> int:
        """The operation that users know it by."""
        return number_of(self.move.position)

    @property
    def events(self) -> list[AnyEvent]:
        bodies: list[Any] = [entry.body for entry in self.entries]
        return bodies


def throws_in(events: Sequence[AnyEvent]) -> list[Throw]:
    return [throw for event in events if isinstance(event, Roll) and (throw := event.thrown())]


def with_events(log: Log, moves: Iterator[Move] | Sequence[Move]) -> Iterator[Happening]:
    """Pair moves with their events, holding only one move's at a time."""
    rows = log.move_rows()
    for move in moves:
        yield Happening(move, list(map(codec.to_event, rows.of(move.id))))


def notices(log: Log) -> list[tuple[int, Notice]]:
    """What has left the game master's hands, each with its operation's number."""
    entries = log.store.entries(NOTICES)
    return [(entry.operation, entry.body) for entry in entries if isinstance(entry.body, Notice)]


class Timeline:
    """Everything live up to one moment."""

    def __init__(self, log: Log, moment: Moment, newest: Folds | None = None) -> None:
        """All its replays share `newest`, which `Replay` describes."""
        self.log = log
        self.moment = moment
        self.shelf: Shelf | None = None  # for one who will look at many moments
        self._newest = {} if newest is None else newest

    @cached_property
    def liveness(self) -> Liveness:
        return Liveness.of_revisions(self.log, self.moment.recorded)

    def moves(self, after: Position = (0, 0), up_to: Position = END_OF_TIME) -> Iterator[Move]:
        up_to = min(up_to, self.moment.position)
        inserted: dict[int, list[Move]] = {}
        for move in self.liveness.live(after):
            if move.position[1]:
                inserted.setdefault(move.position[0], []).append(move)
        for operation in self.log.operations(after[0], min(up_to[0], self.moment.recorded)):
            own = self.liveness.current(operation) if operation.kind == "play" else None
            moves = filter(None, [own, *inserted.get(operation.number, [])])
            yield from (move for move in moves if after < move.position <= up_to)

    def happenings(
        self, after: Position = (0, 0), up_to: Position = END_OF_TIME
    ) -> Iterator[Happening]:
        return with_events(self.log, self.moves(after, up_to))

    def happenings_of(self, entries: Sequence[Entry]) -> Iterator[Happening]:
        """The whole moves that these entries, such as one stream's history, belong to."""
        moves = dict.fromkeys(entry.move for entry in entries)
        return with_events(self.log, map(self.log.move, moves))

    def replay(self, position: Position = END_OF_TIME) -> Replay:
        """The state after a position."""
        replay = Replay(self.log, self._moment_at(position), hindsight=True, newest=self._newest)
        replay.shelf = self.shelf
        return replay

    def until(self, position: Position) -> "Timeline":
        return Timeline(self.log, self._moment_at(position), self._newest)

    def _moment_at(self, position: Position) -> Moment:
        return Moment(self.moment.recorded, min(position, self.moment.position))

    def first_event(self, stream: str) -> Entry | None:
        """Unless it was undone, no more than the first operation to write there need be read."""
        written = self.log.first_entry(stream := home(self.replay().load, stream))
        early = self.replay((written.operation, 0)).history(stream) if written else []
        return next(iter(early or self.replay().history(stream)), None)

    def turn_at(self, position: Position) -> int:
        """The turn in which a move at this position is played. A turn's end belongs to it."""
        return self._turns[bisect_left(self._calendar_changes, position)]

    def turn_span(self, turn: int) -> tuple[Position, Position] | None:
        """The positions (after, up_to] of a turn, or None if the campaign has not played it."""
        if turn not in self._turns:
            return None
        bounds = [(0, 0), *self._calendar_changes, END_OF_TIME]
        last = len(self._turns) - 1 - self._turns[::-1].index(turn)
        return bounds[last], bounds[last + 1]

    @cached_property
    def _calendar(self) -> list[Entry]:
        return self.replay().history(Calendar.stream(CALENDAR))

    @cached_property
    def _calendar_changes(self) -> list[Position]:
        return list(dict.fromkeys(entry.position for entry in self._calendar))

    @cached_property
    def _turns(self) -> list[int]:
        """The turn before each change of the calendar, and after the last."""
        state: Any = Calendar(CALENDAR)
        turns = [state.turn]
        for _position, entries in groupby(self._calendar, lambda entry: entry.position):
            state = fold(state, entries)
            turns.append(state.turn)
        return turns


def just_before(position: Position) -> Position:
    return position[0], position[1] - 1
