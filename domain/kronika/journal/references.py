"""What a user's `12`, `raised` or `turn:3` points at."""

import re

from kronika.core import BadInput, Refusal
from kronika.core.calendar import CALENDAR, Calendar, TurnEnded
from kronika.core.i18n import _
from kronika.core.names import fold, new_name, suggestion
from kronika.journal.liveness import Liveness, number_of, position_of
from kronika.journal.log import Log
from kronika.journal.records import Entry, Labelled, Operation
from kronika.journal.replay import END_OF_TIME, Moment, Replay

Reference = int | str

_NUMBER = re.compile(r"#?([0-9]{1,18})")
_TURN = re.compile(r"(?:turn|tura):([0-9]{1,18})")


def label_stream(label: str) -> str:
    return f"label/{fold(label)}"


def new_label(log: Log, label: str) -> str:
    """Tidy a label, or refuse one that is a number or marks an operation that stands."""
    if re.fullmatch(r"[#+-]?\d+", fold(label)):
        raise Refusal.of("numeric-label", label=label)
    tidy = new_name(label)
    if holders := _standing(log, _labelled(log, tidy)):
        raise Refusal.of("label-taken", label=tidy, number=holders[-1])
    return tidy


def find_operation(log: Log, reference: Reference) -> Operation:
    """The operation with this number or label, or the one that ended `turn:N`."""
    text = fold(str(reference))
    if number := _NUMBER.fullmatch(text):
        return log.operation(int(number[1]))
    if turn := _TURN.fullmatch(text):
        position = _end_of_turn(log, int(turn[1])).position
        return log.operation(number_of(position))
    if ":" in text:
        raise BadInput.of("bad-moment", text=reference)
    holders = _labelled(log, text)
    if not holders:
        entries = (log.store.entries(stream)[-1].body for stream in log.store.streams("label"))
        labels = [entry.label for entry in entries if isinstance(entry, Labelled)]
        raise Refusal.of(
            "unknown-label",
            suggestion(text, labels) or _("`kronika log` lists the operations."),
            label=reference,
        )
    return log.operation((_standing(log, holders) or holders)[-1])


def find_moment(log: Log, at: Reference | None, *, as_recorded: bool = False) -> Moment:
    """After an operation: in today's corrected history, or as the log stood back then."""
    head = log.head()
    if at is None:
        return Moment(head)
    if (turn := _TURN.fullmatch(fold(str(at)))) and not int(turn[1]):
        return _opening(log, as_recorded=as_recorded)
    operation = find_operation(log, at)
    if as_recorded:
        return Moment(operation.number, END_OF_TIME)
    return Moment(head, position_of(operation))


def _opening(log: Log, *, as_recorded: bool) -> Moment:
    """`turn:0`: all that was entered before any turn ended, whatever the first turn's number."""
    now = Moment(head := log.head())
    history = Replay(log, now).history(Calendar.stream(CALENDAR))
    first = next((entry for entry in history if isinstance(entry.body, TurnEnded)), None)
    if first is None:
        return now
    if as_recorded:
        return Moment(number_of(first.position) - 1)
    operation, inserter = first.position
    return Moment(head, (operation, inserter - 1) if inserter else (operation - 1, head))


def turn_not_played(turn: int, *, ended: bool = False) -> Refusal:
    return Refusal.of("turn-not-ended" if ended else "turn-not-played", turn=turn)


def _end_of_turn(log: Log, turn: int) -> Entry:
    history = Replay(log, Moment(log.head())).history(Calendar.stream(CALENDAR))
    for entry in reversed(history):
        if entry.body == TurnEnded(turn):
            return entry
    raise turn_not_played(turn, ended=True)


def _labelled(log: Log, label: str) -> list[int]:
    return [entry.operation for entry in log.store.entries(label_stream(label))]


def _standing(log: Log, numbers: list[int]) -> list[int]:
    if not numbers:
        return []
    liveness = Liveness.of_revisions(log, log.head())
    return [number for number in numbers if liveness.holds(log.operation(number))]
