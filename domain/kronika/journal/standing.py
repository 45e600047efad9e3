"""Which moves and operations stand, worked out from one operation on."""

from collections.abc import Iterator

from kronika.journal.log import Log
from kronika.journal.records import Move, MoveId, Operation, Position


class Standing:
    """The fate of everything recorded from operation `first` to `last`.

    A move at position (n, k) is never recorded before operation n, so this covers all of the
    game's time from `first` on, at a cost that follows how far back that is.
    """

    def __init__(self, log: Log, first: int, last: int) -> None:
        self.operations: dict[int, Operation] = {}
        self.moves: dict[MoveId, Move] = {}
        self.voided_by: dict[MoveId, int] = {}
        self.undone_by: dict[int, int] = {}
        for operation in log.operations(first, last):
            self.add(operation)

    def add(self, operation: Operation) -> None:
        self.operations[operation.number] = operation
        self.moves |= {move.id: move for move in operation.moves}
        for move in operation.restores:
            self.voided_by.pop(move, None)
        self.voided_by |= dict.fromkeys(operation.voids, operation.number)
        if operation.kind in ("undo", "redo"):
            self.undone_by |= dict.fromkeys(operation.concerns, operation.number)
        if operation.kind == "redo" and (undo := self.operations.get(operation.concerns[0])):
            for number in undo.concerns:
                self.undone_by.pop(number, None)

    def live(self, since: Position = (0, 0)) -> list[Move]:
        """The live moves from a position on, in the game's order."""
        moves = (move for move in self.moves.values() if move.id not in self.voided_by)
        return sorted((m for m in moves if m.position >= since), key=lambda m: m.position)

    def live_at(self, position: Position) -> Move | None:
        return next((move for move in self.live(position) if move.position == position), None)

    def stands(self, number: int) -> bool:
        return number not in self.undone_by


def standing_backwards(log: Log, last: int) -> Iterator[tuple[Operation, bool]]:
    """Each operation, newest first, with whether it stands."""
    settled: dict[int, bool] = {}
    for operation in log.backwards(last):
        stands = settled.pop(operation.number, True)
        yield operation, stands
        if operation.kind in ("undo", "redo"):
            for number in operation.concerns:
                # The newest word on an operation wins; an undo that was redone restores it.
                settled.setdefault(number, not stands)


def number_of(position: Position) -> int:
    """The operation that users know a position by."""
    return position[1] or position[0]


def position_of(operation: Operation) -> Position:
    """An amendment answers for the command that it inserted, if it did."""
    inserted = (m.position for m in operation.moves if m.position[1] == operation.number)
    return next(inserted, (operation.number, 0))
