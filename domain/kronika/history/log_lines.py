"""The log as people read it: a page of operations, filtered, with the fate of each."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Literal

import msgspec

from kronika.core import Value
from kronika.core.names import fold
from kronika.history.corrections import corrected_by
from kronika.journal import codec
from kronika.journal.liveness import number_of, position_of
from kronika.journal.records import Move, Operation, OperationKind
from kronika.journal.references import turn_not_played
from kronika.journal.timeline import Happening, Timeline, with_events

_OPERATIONS_PER_SEARCH = 2000

Fate = Literal["stands", "amended", "undone", "dropped"]


class LogFilter(msgspec.Struct, frozen=True, kw_only=True):
    turn: int | None = None
    names: Sequence[str | tuple[str, ...]] = ()  # as entered; a tuple is one thing's names
    kind: str = ""  # of the operation, or the start of its line, or a word of an event's topic
    author: str = ""
    voided: bool = False  # also what was undone, and the undos and redos themselves
    before: int | None = None
    after: int = 0
    last_turn: int | None = None  # with `turn`, a range

    def operations(self, timeline: Timeline) -> tuple[int, int]:
        """The first and the last that were played in its turns."""
        last = min(timeline.moment.recorded, timeline.moment.position[0])
        if self.turn is None:
            return 1, last
        spans = []
        for turn in (self.turn, self.last_turn or self.turn):
            if (span := timeline.turn_span(turn)) is None:
                raise turn_not_played(turn)
            spans.append(span)
        return spans[0][0][0] + 1, min(last, spans[1][1][0])


class LogLine(Value, frozen=True):
    operation: int
    kind: OperationKind
    turn: int
    time: str
    author: str
    line: str  # the command as it now stands
    label: str
    why: str
    fate: Fate
    by: int | None  # the operation that amended, undid or dropped it
    original_line: str | None  # if an amendment changed the command itself
    concerns: tuple[int, ...]
    reroll: bool


class LogPage(Value, frozen=True):
    operations: tuple[LogLine, ...]  # oldest first
    more: bool  # whether older ones match too


def read_log(
    timeline: Timeline,
    wanted: LogFilter,
    limit: int,
    also: Callable[[Operation], bool] | None = None,
) -> LogPage:
    matching = (
        line
        for operation in _candidates(timeline, wanted)
        if _is_wanted(timeline, operation, line := log_line(timeline, operation), wanted)
        if also is None or also(operation)
    )
    lines = list(islice(matching, limit + 1))
    return LogPage(tuple(reversed(lines[:limit])), len(lines) > limit)


def log_line(timeline: Timeline, operation: Operation) -> LogLine:
    liveness = timeline.liveness
    fate: Fate = "stands"
    by = liveness.undone_by.get(operation.number)
    line, original_line, reroll = operation.line, None, False
    if operation.kind == "play":
        own, current = operation.moves[0], liveness.current(operation)
        line, reroll = (current or own).line, bool(own.reroll)
        original_line = own.line if line != own.line else None
        if current is None:
            versions = [own, *(m for m in liveness.moves.values() if m.position == own.position)]
            by = max(liveness.voided_by[move.id] for move in versions)
            fate = "dropped" if liveness.operations[by].kind == "amend" else "undone"
        elif current.operation != operation.number:
            fate, by = "amended", current.operation
        if current and (kept := corrected_by(timeline, current.position)):
            fate, by = "amended", kept
    elif by is not None:
        fate = "undone"
    # An undo has a move of its own where it cut a run short.
    cut = [number_of(move.position) for move in operation.moves if operation.kind == "undo"]
    return LogLine(
        operation.number,
        operation.kind,
        timeline.turn_at(position_of(operation)),
        operation.time,
        operation.author,
        line,
        operation.label,
        operation.why,
        fate,
        by,
        original_line,
        (*cut, *operation.concerns),
        reroll,
    )


def versions_of(timeline: Timeline, operation: Operation) -> list[Happening]:
    """Every version of the command at an operation's position, oldest first."""
    position = position_of(operation)
    known: dict[object, Move] = {move.id: move for move in operation.moves}
    known |= timeline.liveness.moves.items()
    return list(with_events(timeline.log, [m for m in known.values() if m.position == position]))


def _candidates(timeline: Timeline, wanted: LogFilter) -> Iterator[Operation]:
    """Newest first, narrowed as far as can be done without decoding."""
    log, moment = timeline.log, timeline.moment
    first, last = wanted.operations(timeline)
    newest = moment.recorded if wanted.before is None else wanted.before - 1
    first, last = max(first, wanted.after + 1), min(last, newest)
    revisions = timeline.liveness.operations.values()
    # An inserted command is recorded later than the play that it stands among.
    for operation in reversed(revisions):
        position = position_of(operation)
        recorded_later = max(last, wanted.after) < operation.number <= newest
        if recorded_later and position[1] and position <= moment.position:
            yield operation
    if not wanted.names:
        yield from log.backwards(last, first)
        return
    for end in range(last, first - 1, -_OPERATIONS_PER_SEARCH):
        start = max(first, end - _OPERATIONS_PER_SEARCH + 1)
        found = set.intersection(
            *(
                {n for text in texts for n in log.holding(text, start, end)}
                for texts in _texts(wanted)
            )
        )
        # An undo has no events, and an amendment's belong to earlier operations.
        found |= {op.number for op in revisions if start <= op.number <= end}
        found |= {n for _by, (n, _k) in timeline.liveness.moves if start <= n <= end}
        yield from map(log.operation, sorted(found, reverse=True))


def _texts(wanted: LogFilter) -> list[list[bytes]]:
    things = ((one,) if isinstance(one, str) else one for one in wanted.names)
    return [[codec.encode(name) for name in names] for names in things]


def _is_wanted(timeline: Timeline, operation: Operation, line: LogLine, wanted: LogFilter) -> bool:
    kind = fold(wanted.kind)
    set_aside = line.fate in ("undone", "dropped") or operation.kind in ("undo", "redo")
    if set_aside and not wanted.voided and kind != operation.kind:
        return False
    if wanted.turn is not None and not wanted.turn <= line.turn <= (
        wanted.last_turn or wanted.turn
    ):
        return False
    if wanted.author and fold(wanted.author) != fold(operation.author):
        return False
    kind_matches = kind in ("", operation.kind) or f"{fold(line.line)} ".startswith(f"{kind} ")
    if kind_matches and not wanted.names:
        return True
    log = timeline.log
    current = timeline.liveness.current(operation) if operation.kind == "play" else None
    touched = map(log.move, operation.voids + operation.restores)
    moves = [current] if current else [*operation.moves, *touched]
    events = [event for happening in with_events(log, moves) for event in happening.events]
    stored = codec.encode(events)
    topics = (f".{event.topic}" for event in events)
    return all(any(text in stored for text in texts) for texts in _texts(wanted)) and (
        kind_matches or any(f".{kind}" in topic for topic in topics)
    )
