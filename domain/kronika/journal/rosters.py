"""Rosters: a disposable cache of what is in play, so that the fallen need not be folded to tell."""

import msgspec

from kronika.journal import codec
from kronika.journal.log import Log
from kronika.journal.records import OPERATIONS
from kronika.journal.snapshots import is_sound, stamped

ROSTERS = "journal/roster/"


def save_roster(log: Log, kind: str, operation: int, streams: list[str]) -> None:
    state = codec.encode((log.hash(operation), streams))
    log.store.save_snapshot(stamped(ROSTERS + kind, operation, state))


def candidates(log: Log, kind: str, up_to: int) -> tuple[list[str], int | None]:
    """All that may be in play after an operation or later, and the roster's operation, if any."""
    store = log.store
    if (row := store.snapshot(ROSTERS + kind, up_to)) and is_sound(row):
        seal, listed = msgspec.json.decode(row[3], type=tuple[str, list[str]])
        if seal == log.hash(row[1]):
            since = store.streams_written(kind, store.row_number(OPERATIONS, row[1]))
            return sorted({*listed, *since}), row[1]
    return store.streams(kind), None
