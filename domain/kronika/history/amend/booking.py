"""The two commands that a kept amendment stores: one holds the past, and one books the rest."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import merge
from typing import NamedTuple, cast

from msgspec.structs import replace

from kronika.core import Aggregate, Source
from kronika.core.aliases import Alias
from kronika.core.calendar import CALENDAR, Calendar
from kronika.core.corrections import (
    BookCorrection,
    Conflict,
    Correction,
    KeepAsPublished,
    Restated,
)
from kronika.core.open_bouts import Register
from kronika.history.amend.ledger import Ledger, items_in
from kronika.history.amend.reckoning import Reckoning
from kronika.history.corrections import bookings
from kronika.journal import codec
from kronika.journal.log import Log
from kronika.journal.records import Move, Position
from kronika.journal.replay import Moment, Progress, Replay
from kronika.journal.timeline import Happening, Timeline, just_before, with_events

# What an amendment that is being planned has at a position, in place of what the log has.
Replaced = Mapping[Position, Happening | None]


class Booking(NamedTuple):
    command: BookCorrection
    conflicts: tuple[Conflict, ...]  # with their reasons
    reckoning: Reckoning


def book(
    log: Log,
    secret: bytes,
    correction: Correction,
    position: Position,
    replaced: Replaced,
    progress: Progress | None = None,
) -> Booking:
    """Work out what a correction comes to, if it is booked at this position."""
    timeline = Timeline(log, Moment(log.head()))
    start = _start_of(correction)
    earlier: dict[Position, BookCorrection] = {}
    for move in reversed(bookings(timeline)):
        now = replaced.get(move.position, Happening(move, ()))
        # One that was booked after the start shaped the published play that follows.
        if now and start <= move.position < position:
            earlier[move.position] = cast("BookCorrection", codec.command_in(now.move))
            start = min(start, _start_of(earlier[move.position].correction))
    start = min([start, *replaced])
    corrections = [one.correction for one in reversed(earlier.values())]
    past = Replay(log, Moment(log.head(), just_before(start)))
    reckoning = Reckoning(secret, past, [*corrections, correction], earlier)
    reckoning.run(_published(timeline, start, position, replaced, progress))
    sides = reckoning.sides
    names = sides.names_today(correction, corrections)
    known = {_identity(conflict) for one in earlier.values() for conflict in one.conflicts}
    conflicts = tuple(one for one in sides.conflicts if _identity(one) not in known)
    rests_on = {Calendar.stream(CALENDAR), *reckoning.reads, *sides.ever_apart}
    on_record = {(roll.turn, roll.throw) for one in earlier.values() for roll in one.rolls}
    command = BookCorrection(
        _restated(sides.final_states()),
        sides.ledger.adjustments(),
        correction,
        tuple(replace(one, reason="") for one in conflicts),
        tuple(sorted(rests_on)),
        names,
        tuple(roll for roll in reckoning.rolls if (roll.turn, roll.throw) not in on_record),
    )
    return Booking(command, conflicts, reckoning)


def hold(
    published: Source,
    replayed: Source,
    revised: Sequence[tuple[Happening | None, Happening | None]],
    later: Sequence[Move],
) -> KeepAsPublished:
    """Return from play that was decided again, given as old and new, to the published state."""
    ledger, streams = Ledger(), set[str]()
    for old, new in revised:
        paid = (items_in(one.events, one.move.turn) if one else {} for one in (new, old))
        ledger.enter(*paid)
        for one in filter(None, (old, new)):
            streams.update(one.move.writes, (s for s in one.move.tallies if _is_register(s)))
    named = {stream for move in later for stream in move.reads + move.writes}
    states = ((stream, replayed.load(stream), published.load(stream)) for stream in sorted(streams))
    # A fight that is over, and that later play never names, can stay as it was fought again.
    needed = (one for one in states if one[0] in named or any(map(_in_play, one[1:])))
    return KeepAsPublished(_restated(needed), ledger.adjustments())


def _is_register(stream: str) -> bool:
    return stream.startswith(f"{Register.kind}/")


def _in_play(state: Aggregate | None) -> bool:
    return isinstance(state, Alias) or (state is not None and not state.is_empty())


def _restated(
    states: Iterable[tuple[str, Aggregate | None, Aggregate | None]],
) -> tuple[Restated, ...]:
    return tuple(filter(None, (Restated.between(*one) for one in states)))


def _start_of(correction: Correction) -> Position:
    return correction.held_at or correction.position


def _identity(conflict: Conflict) -> tuple[object, ...]:
    return conflict.what, conflict.operation, conflict.kind, conflict.name, conflict.field


def _published(
    timeline: Timeline,
    start: Position,
    end: Position,
    replaced: Replaced,
    progress: Progress | None,
) -> Iterator[Happening]:
    moves = timeline.moves(just_before(start), just_before(end))
    kept = with_events(timeline.log, (move for move in moves if move.position not in replaced))
    new = (one for _place, one in sorted(replaced.items()) if one and one.move.position < end)
    for happening in merge(kept, new, key=lambda one: one.move.position):
        yield happening
        if progress:
            progress(happening.move.position[0] - start[0], end[0] - start[0])
