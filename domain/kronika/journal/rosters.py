"""Rosters: a disposable cache of what is in play, so that the fallen need not be folded to tell."""

import msgspec

from kronika.journal import codec
from kronika.journal.log import Log
from kronika.journal.records import OPERATIONS, REVISIONS
from kronika.journal.snapshots import is_sound, stamped

ROSTERS = "journal/roster/"


def save_roster(log: Log, kind: str, operation: int, streams: list[str]) -> None:
    state = codec.encode((log.hash(operation), streams))
    log.store.save_snapshot(stamped(ROSTERS + kind, operation, state))


def candidates(log: Log, kind: str, up_to: int, until: int) -> tuple[list[str], int | None]:
    """All that may be in play when the game has reached operation `until`, with every revision.

    They are found from the last roster made by operation `up_to`, whose operation is given too.
    """
    store = log.store
    if not ((row := store.snapshot(ROSTERS + kind, up_to)) and is_sound(row)):
        return store.streams(kind), None
    seal, listed = msgspec.json.decode(row[3], type=tuple[str, list[str]])
    if seal != log.hash(row[1]):
        return store.streams(kind), None
    revisions = store.entries(REVISIONS) if until < log.head() else []
    later = (entry.operation for entry in revisions if entry.operation > until)
    for first, last in [(row[1], until), *((number - 1, number) for number in later)]:
        rows = (store.row_number(OPERATIONS, number) for number in (first, last))
        listed += store.streams_written(kind, *rows)
    return sorted(set(listed)), row[1]
