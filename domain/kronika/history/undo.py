"""Planning an undo or a redo: which moves to void and restore, and whether that is sound.

History is sound when every live move would still read what it read when it was decided.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from kronika.core import Refusal
from kronika.history.names import brief, stream_name
from kronika.journal.liveness import Liveness, number_of, standing_backwards
from kronika.journal.log import Log
from kronika.journal.moves import Footprint, Played
from kronika.journal.records import Move, MoveId, Operation

_MOST_DEPENDENTS_LISTED = 12


class Reversal(msgspec.Struct, frozen=True):
    voids: list[Move]
    restores: list[Move]
    concerns: list[int]
    played: Sequence[Played[Any]] = ()  # the first rounds of a run that is cut short


def newest_to_undo(log: Log) -> Operation:
    for operation in standing_backwards(log):
        if operation.kind in ("play", "amend"):
            return operation
    raise Refusal.of("nothing-to-undo")


def newest_to_redo(log: Log) -> Operation:
    for operation in standing_backwards(log):
        if operation.kind == "undo":
            return operation
    raise Refusal.of("nothing-to-redo")


def plan_undo(log: Log, target: Operation, *, cascade: bool) -> Reversal:
    if target.kind not in ("play", "amend"):
        raise Refusal.of("not-undoable", number=target.number)
    liveness = _standing_since(log, target)
    if target.kind == "play":
        return plan_voiding(log, liveness, [live_move(liveness, target)], cascade=cascade)
    voids, restores = _inverse(liveness, target)
    dependents = _check_reversal(log, liveness, target, voids, restores)
    cascaded = _cascaded(log, target.number, dependents, cascade)
    return Reversal(voids + cascaded, restores, [target.number, *_played_by(cascaded)])


def plan_voiding(log: Log, liveness: Liveness, moves: list[Move], *, cascade: bool) -> Reversal:
    """Void live moves, given in the game's order."""
    chosen = {move.id for move in moves}
    later = [move for move in liveness.live(moves[0].position) if move.id not in chosen]
    dependents = _closure(moves, later, later)
    voids = moves + _cascaded(log, number_of(moves[0].position), dependents, cascade)
    return Reversal(voids, [], _played_by(voids))


def _cascaded(
    log: Log, number: int, dependents: list[tuple[Move, str]], allowed: bool
) -> list[Move]:
    if dependents and not allowed:
        lines = [
            f"  {number_of(move.position)}  {brief(move.line)}  ({stream_name(log, stream)})"
            for move, stream in dependents[:_MOST_DEPENDENTS_LISTED]
        ] + ["  …"] * (len(dependents) > _MOST_DEPENDENTS_LISTED)
        later = [number_of(move.position) for move, _stream in dependents]
        raise Refusal.of(
            "has-dependents", n=len(later), number=number, later=later, lines="\n".join(lines)
        )
    return [move for move, _key in dependents]


def _played_by(moves: Iterable[Move]) -> list[int]:
    # An inserted command goes by its amendment's number, but voiding it reverts nothing else.
    return [move.position[0] for move in moves if not move.position[1]]


def plan_redo(log: Log, undo: Operation) -> Reversal:
    if undo.kind != "undo":
        undone_by = Liveness.since(log, undo.number).undone_by.get(undo.number)
        if undone_by is None:
            raise Refusal.of("not-undone", number=undo.number)
        undo = log.operation(undone_by)
    liveness = _standing_since(log, undo)
    voids, restores = _inverse(liveness, undo)
    if dependents := _check_reversal(log, liveness, undo, voids, restores):
        raise _overtaken(log, _after(liveness, undo), undo, [move for move, _key in dependents])
    return Reversal(voids, restores, [undo.number])


def live_move(liveness: Liveness, operation: Operation) -> Move:
    """The command that now stands at an operation's position: its own, or an amended one."""
    move = liveness.current(operation)
    if move is None:
        raise Refusal.of("already-undone", number=operation.number)
    return move


def _standing_since(log: Log, operation: Operation) -> Liveness:
    first = min([operation.number, *(position[0] for _number, position in _moves_of(operation))])
    return Liveness.since(log, first)


def _inverse(liveness: Liveness, target: Operation) -> tuple[list[Move], list[Move]]:
    if not liveness.stands(target.number):
        raise Refusal.of("taken-back", number=target.number, by=liveness.undone_by[target.number])
    added = [*target.moves, *(liveness.moves[move] for move in target.restores)]
    # What was undone since stays undone, in either version.
    gone = {move.position for move in added if move.id in liveness.voided_by}
    removed = (liveness.moves[move] for move in target.voids)
    return (
        [move for move in added if move.position not in gone],
        [move for move in removed if move.position not in gone],
    )


def _check_reversal(
    log: Log, liveness: Liveness, target: Operation, voids: list[Move], restores: list[Move]
) -> list[tuple[Move, str]]:
    """Refuse if play since `target` changed a restored move's inputs; else list the dependents.

    History was sound just before the target and just after, so only the net change since matters.
    """
    later = _after(liveness, target)
    # An amendment keeps the moves whose inputs came out equal, which streams cannot show.
    is_amendment = log.operation(_subjects(log, target)[0]).kind == "amend"
    authors = {move.operation for move in restores}
    for subject, operation in _in_effect(log, later).items():
        if (is_amendment or subject in authors) and log.operation(subject).kind == "amend":
            first, then = _taking_back(log, operation), _taking_back(log, target)
            raise Refusal.of("amended-since", by=operation.number, first=first, then=then)
    added, removed = _net_change(later)
    changed = [liveness.moves.get(move) or log.move(move) for move in added | removed]
    restored = {move.id for move in restores}
    left_void = [liveness.moves[move] for move in target.voids if move not in restored]

    footprint = Footprint()
    for move in sorted(changed + left_void + restores, key=lambda move: move.position):
        if move.id not in restored or move.id in added:
            footprint.add(move.writes)
        if move.id in restored and (move.id in added or footprint.seen_by(move)):
            culprits = [m for m in changed + left_void if Footprint(m.writes).seen_by(move)]
            raise _overtaken(log, later, target, culprits)

    undone = {move.id for move in voids}
    live = [move for move in liveness.live() if move.id not in undone]
    return _closure(voids + restores, [move for move in live if move.id in added], live)


def _after(liveness: Liveness, target: Operation) -> list[Operation]:
    return [op for number, op in liveness.operations.items() if number > target.number]


def _in_effect(log: Log, later: Sequence[Operation]) -> dict[int, Operation]:
    """The plays and amendments that these made or reversed for good, with who did, newest first."""
    last_word: dict[int, Operation] = {}
    for operation in later:
        for subject in _subjects(log, operation):
            if last_word.pop(subject, None) is None:
                last_word[subject] = operation
    return dict(reversed(last_word.items()))


def _subjects(log: Log, operation: Operation) -> tuple[int, ...]:
    """The plays and the amendment that it made, took back or brought back."""
    if operation.kind == "redo":
        return _subjects(log, log.operation(operation.concerns[0]))
    return (operation.kind == "undo" and operation.concerns) or (operation.number,)


def _net_change(operations: Iterable[Operation]) -> tuple[set[MoveId], set[MoveId]]:
    added: set[MoveId] = set()
    removed: set[MoveId] = set()
    for operation in operations:
        for move in (*(move.id for move in operation.moves), *operation.restores):
            removed.remove(move) if move in removed else added.add(move)
        for move in operation.voids:
            added.remove(move) if move in added else removed.add(move)
    return added, removed


def _closure(
    changed: Sequence[Move], exposed: Sequence[Move], live: Sequence[Move]
) -> list[tuple[Move, str]]:
    """The `exposed` moves that read an earlier changed one, and all that hangs on those."""
    changed_ids = {move.id for move in changed}
    exposed_ids = {move.id for move in exposed}
    direct, indirect = Footprint(), Footprint()
    found = []
    for move in sorted([*changed, *live], key=lambda move: move.position):
        if move.id in changed_ids:
            direct.add(move.writes)
        elif key := (move.id in exposed_ids and direct.seen_by(move)) or indirect.seen_by(move):
            indirect.add(move.writes)
            found.append((move, key))
    return found


def _overtaken(
    log: Log, later: Sequence[Operation], target: Operation, culprits: Sequence[Move]
) -> Refusal:
    """Name the newest of the changes in the way, since nothing later can hang on that one."""
    by_position = {move.position: move for move in culprits}
    in_effect = _in_effect(log, later)
    cause, culprit = next(
        (operation, by_position[position])
        for operation in (*in_effect.values(), *reversed(later))
        for _number, position in reversed(_moves_of(operation))
        if position in by_position
    )
    number = number_of(culprit.position)
    # Of all that a redo brought back, only this is in the way.
    alone = cause.kind == "redo" and in_effect.get(number) is cause
    return Refusal.of(
        "overtaken",
        number=target.number,
        other=number,
        line=culprit.line,
        first=f"undo {number}" if alone else _taking_back(log, cause),
        then=_taking_back(log, target),
    )


def _moves_of(operation: Operation) -> list[MoveId]:
    return [*(move.id for move in operation.moves), *operation.voids, *operation.restores]


def _taking_back(log: Log, operation: Operation) -> str:
    """The command, with its number: without one it would take the newest, which may be another."""
    if operation.kind == "redo":
        return f"undo {_subjects(log, operation)[0]}"
    return f"{'redo' if operation.kind == 'undo' else 'undo'} {operation.number}"
