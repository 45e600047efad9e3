"""Which moves and operations still stand."""

from collections.abc import Iterable, Iterator
from typing import Self

from kronika.journal.log import Log
from kronika.journal.records import REVISIONS, Move, MoveId, Operation, Position


class Liveness:
    """The fate of moves and operations, as far as the operations given tell it."""

    def __init__(self, operations: Iterable[Operation]) -> None:
        self.operations: dict[int, Operation] = {}
        self.moves: dict[MoveId, Move] = {}
        self.voided_by: dict[MoveId, int] = {}
        self.undone_by: dict[int, int] = {}
        self._versions: dict[Position, list[Move]] = {}
        for operation in operations:
            self._add(operation)

    @classmethod
    def since(cls, log: Log, first: int) -> Self:
        """All of the game's time from an operation on, at a cost that follows how far back it is.

        That suffices because a move at position (n, k) is never recorded before operation n.
        """
        return cls(log.operations(first, log.head()))

    @classmethod
    def of_revisions(cls, log: Log, recorded: int) -> Self:
        """Only the undos, redos and amendments: enough for `current`, `holds` and `stands`."""
        numbers = (entry.operation for entry in log.store.entries(REVISIONS))
        return cls(log.operation(number) for number in numbers if number <= recorded)

    def _add(self, operation: Operation) -> None:
        self.operations[operation.number] = operation
        for move in operation.moves:
            self.moves[move.id] = move
            self._versions.setdefault(move.position, []).append(move)
        for restored in operation.restores:
            self.voided_by.pop(restored, None)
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

    def current(self, operation: Operation) -> Move | None:
        """The move that is live at an operation's position: its own, or an amended one."""
        position = position_of(operation)
        versions = (*operation.moves, *self._versions.get(position, ()))
        live = (move for move in versions if move.id not in self.voided_by)
        return next((move for move in live if move.position == position), None)

    def stands(self, number: int) -> bool:
        """Whether no undo or redo has taken this operation back."""
        return number not in self.undone_by

    def holds(self, operation: Operation) -> bool:
        """Whether an operation still has any effect."""
        if operation.kind == "play":
            return self.current(operation) is not None
        return self.stands(operation.number)


def standing_backwards(log: Log) -> Iterator[Operation]:
    """The operations that still have an effect, newest first, reading no further than asked."""
    stands: dict[int, bool] = {}
    live: dict[MoveId, bool] = {}
    replaced: set[Position] = set()
    for operation in log.backwards(log.head()):
        standing = stands.pop(operation.number, True)
        played = [move.position for move in operation.moves if live.pop(move.id, True)]
        if operation.kind == "play":
            standing = bool(played) or (operation.number, 0) in replaced
        else:
            replaced.update(played)
        if standing and not (operation.kind == "amend" and operation.moves and not played):
            yield operation
        # Going backwards, the first word on anything is the final one.
        for moves, is_live in ((operation.voids, False), (operation.restores, True)):
            for move in moves:
                live.setdefault(move, is_live)
        if operation.kind in ("undo", "redo"):
            for number in operation.concerns:
                stands.setdefault(number, not standing)


def number_of(position: Position) -> int:
    """The operation that users know a position by."""
    return position[1] or position[0]


def position_of(operation: Operation) -> Position:
    """An amendment answers for the command that it inserted, if it did."""
    inserted = (m.position for m in operation.moves if m.position[1] == operation.number)
    return next(inserted, (operation.number, 0))
