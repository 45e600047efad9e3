"""What the log holds besides the game's events."""

from typing import Literal

import msgspec

from kronika.core import Stored, Value

FORMAT_VERSION = 1
OPERATIONS = "journal/operations"
# Holds a marker for every undo, redo and amendment, so that finding them needs no search.
REVISIONS = "journal/revisions"
LAYOUTS = "journal/layouts"
NOTICES = "journal/notices"

# A place in the game's time. Operation n plays at (n, 0); a command that operation k inserts
# after it plays at (n, k). A replacement inherits the position of what it replaces.
Position = tuple[int, int]
# A move is named by the operation that recorded it, and its position.
MoveId = tuple[int, Position]


class Move(Value, frozen=True):
    """One run of one command: the unit that is voided, restored or replaced."""

    operation: int
    position: Position
    line: str  # as it was typed, for people only
    topic: str
    command: msgspec.Raw
    reads: tuple[str, ...]  # streams, or `kind/*`; a write is a read too, and is not repeated
    writes: tuple[str, ...]
    tallies: tuple[str, ...]  # the untracked streams that it wrote
    turn: int  # the turn whose secret rolled its dice
    reroll: int = 0

    @property
    def id(self) -> MoveId:
        return self.operation, self.position


OperationKind = Literal["start", "play", "undo", "redo", "amend", "notice"]


class Operation(Value, frozen=True):
    """The record that closes one atomic append."""

    number: int
    kind: OperationKind
    time: str  # ISO 8601, with the writer's offset
    author: str
    salt: str  # keeps a receipt's hashes from confirming a guess at what the operation holds
    line: str = ""
    label: str = ""
    why: str = ""
    moves: tuple[Move, ...] = ()
    voids: tuple[MoveId, ...] = ()
    restores: tuple[MoveId, ...] = ()
    # What an undo took back or an amendment changed; for a redo, the undo.
    concerns: tuple[int, ...] = ()


class Seal(Stored, frozen=True):
    """An operation as stored, with the hash that chains its bytes to all before it."""

    topic = "journal.operation.1"

    hash: str
    operation: msgspec.Raw


class Marker(Stored, frozen=True):
    """Left in each stream that an undo, redo or amendment affects, so a stream reads alone."""

    topic = "journal.marker.1"

    voids: tuple[MoveId, ...]
    restores: tuple[MoveId, ...]


class Layout(Stored, frozen=True):
    """Comes before the rows of a move that borrows its other events from the move it replaces."""

    topic = "journal.layout.1"

    source: int  # the operation that recorded that move
    without: tuple[str, ...]  # the streams from which nothing is borrowed
    places: tuple[int, ...]  # of its own rows, among all its events


class Borrowed(Stored, frozen=True):
    """Left in a stream whose events, for these moves, count for those that replace them too."""

    topic = "journal.borrowed.1"

    moves: tuple[MoveId, ...]


class Labelled(Stored, frozen=True):
    topic = "journal.labelled.1"

    label: str


class Notice(Stored, frozen=True):
    """Something left the game master's hands. It is no part of the game, and cannot be undone."""

    topic = "journal.notice.1"

    what: Literal["report", "commitment", "receipt", "fork"]
    turn: int
    audience: tuple[str, ...] = ()  # kingdoms; none means everyone
    value: str = ""  # the commitment, or the secret that a receipt revealed


class Entry(msgspec.Struct, frozen=True, gc=False):
    """One row of the log."""

    stream: str
    version: int
    operation: int
    position: Position
    step: int
    body: Stored

    @property
    def move(self) -> MoveId:
        return self.operation, self.position
