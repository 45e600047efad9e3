"""The kept corrections that stand in a campaign."""

from collections.abc import Iterator
from typing import cast
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from kronika.core.corrections import Adjustment, BookCorrection, Conflict, Correction
from kronika.journal import codec
from kronika.journal.liveness import number_of
from kronika.journal.records import Entry, Move, Position
from kronika.journal.timeline import Happening, Timeline

_CORRECTED = WeakKeyDictionary[Timeline, dict[Position, int]]()  # the log asks for every line


class KeptCorrection(msgspec.Struct, frozen=True):
    """It holds every kingdom's affairs. A player learns of it from the events at `position`."""

    operation: int  # the amendment
    position: Position  # where its difference is booked
    turn: int  # in which that is
    why: str
    correction: Correction
    adjustments: tuple[Adjustment, ...]
    conflicts: tuple[Conflict, ...]


def bookings(timeline: Timeline) -> list[Move]:
    """The moves that book them, in the game's order."""
    live = (move for move in timeline.liveness.live() if move.topic == BookCorrection.topic)
    return [move for move in live if move.position <= timeline.moment.position]


def kept_corrections(timeline: Timeline) -> list[KeptCorrection]:
    found = []
    for move in bookings(timeline):
        booked, number = cast("BookCorrection", codec.command_in(move)), number_of(move.position)
        found.append(
            KeptCorrection(
                number,
                move.position,
                timeline.turn_at(move.position),
                timeline.liveness.operations[number].why,
                booked.correction,
                booked.adjustments,
                booked.conflicts,
            )
        )
    return found


def unrecorded_dice(timeline: Timeline, turn: int) -> Iterator[Happening]:
    """Each roll that only a kept correction made in a turn, as if it stood in its place there."""
    for move in bookings(timeline):
        for roll in cast("BookCorrection", codec.command_in(move)).rolls:
            if roll.turn == turn:
                event = codec.event_of(roll.topic, roll.event)
                there = replace(move, position=roll.position, turn=turn)
                yield Happening(there, [Entry(event.stream(), 0, *there.id, 0, event)])


def corrected_by(timeline: Timeline, position: Position) -> int | None:
    """The latest kept amendment of the command at a position."""
    if timeline not in _CORRECTED:
        standing = kept_corrections(timeline)
        _CORRECTED[timeline] = {one.correction.position: one.operation for one in standing}
    return _CORRECTED[timeline].get(position)
