"""What an undo, a redo or an amendment did, worked out afterwards from the log."""

from contextlib import suppress
from typing import NamedTuple, cast

from kronika.core import AnyEvent, KronikaError
from kronika.core.corrections import BookCorrection, Correction, KeepAsPublished
from kronika.history.amend.amendment import Kept, Revised
from kronika.history.differences import Difference, differences
from kronika.journal import codec
from kronika.journal.liveness import number_of
from kronika.journal.log import Log
from kronika.journal.moves import play_move
from kronika.journal.records import Move, Operation, Position
from kronika.journal.replay import Moment, Replay
from kronika.journal.timeline import Timeline, just_before, with_events


class Account(NamedTuple):
    operation: Operation
    revised: list[Revised]  # a stretch of the commands that it changed, in the game's order
    in_all: int  # how many it changed
    differences: list[Difference]  # just before it and just after
    kept: Kept | None


def account_of(log: Log, operation: Operation, stretch: slice) -> Account:
    number = operation.number
    own = [move for move in operation.moves if move.position[1] == number]
    booking = next((move for move in own if move.topic == BookCorrection.topic), None)
    keeping = [move for move in own if move is booking or move.topic == KeepAsPublished.topic]
    old, restored = (_moves(log, ids) for ids in (operation.voids, operation.restores))
    new = restored | {move.position: move for move in operation.moves if move not in keeping}
    positions = sorted(old.keys() | new.keys())
    revised = [_revised(log, old.get(at), new.get(at)) for at in positions[stretch]]
    kept = None
    if booking:
        booked = cast("BookCorrection", codec.command_in(booking))
        replayed = booked.correction.held_at is not None
        turn, events = booked.correction.turn, _events(log, booking)
        kept = Kept(turn, replayed, booked.adjustments, booked.conflicts, events)
        if not replayed and not stretch.start:
            revised.insert(0, _off_record(log, number, booked.correction))
    moves = [booking] if booking else [*old.values(), *new.values()]
    streams = {stream for move in moves for stream in move.writes}
    sides = (Replay(log, Moment(at)) for at in (number - 1, number))
    changed = [] if stretch.start else differences(next(sides), next(sides), streams)
    return Account(operation, revised, len(positions), changed, kept)


def _moves(log: Log, ids: tuple[tuple[int, Position], ...]) -> dict[Position, Move]:
    """Each operation is read once, though an amendment holds hundreds."""
    wanted = set(ids)
    holders = map(log.operation, {number for number, _position in ids})
    return {move.position: move for one in holders for move in one.moves if move.id in wanted}


def _events(log: Log, move: Move | None) -> list[AnyEvent]:
    return next(with_events(log, [move])).events if move else []


def _revised(log: Log, old: Move | None, new: Move | None) -> Revised:
    either = next(move for move in (new, old) if move)
    lines = (old.line if old else None, new.line if new else None)
    events = (_events(log, old), _events(log, new))
    return Revised(number_of(either.position), *lines, *events, None, False, either.turn)


def _off_record(log: Log, number: int, correction: Correction) -> Revised:
    """A kept correction stores its command and its dice, but not what they would have done."""
    then, at = Timeline(log, Moment(number - 1)), correction.position
    old = [event for one in then.happenings(just_before(at), at) for event in one.events]
    new: list[AnyEvent] = []
    if correction.topic:
        command = codec.command_of(correction.topic, correction.command)
        # It was tried on a past that earlier corrections had changed, and may not fit this one.
        with suppress(KronikaError):
            past = then.replay(just_before(at))
            new = play_move(command, past, b"", (number, at), "", 0, correction.throws).world.events
    lines = correction.old_line, correction.new_line
    return Revised(number_of(at), *lines, old, new, None, False, correction.turn)
