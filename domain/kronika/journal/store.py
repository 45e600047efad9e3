"""The SQLite file, through the eventsourcing library. No other module touches either."""

import errno
import sqlite3
import stat
import time
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteApplicationRecorder,
    SQLiteCursor,
    SQLiteDatastore,
)

from kronika.core import FileProblem
from kronika.core.reasons import system_reason
from kronika.formats.text import unreadable
from kronika.journal import codec
from kronika.journal.codec import Row
from kronika.journal.hot_journal import check_leftover
from kronika.journal.records import FORMAT_VERSION, OPERATIONS, REVISIONS, Entry

_APPLICATION_ID = int.from_bytes(b"KRNK")
_LOCK_WAIT_SECONDS = 30
_ROWS_PER_READ = 1000
_LAST_VERSION = 2**63 - 1
_FAILURES = {
    **dict.fromkeys(("BUSY", "LOCKED"), "locked"),
    **dict.fromkeys(("READONLY", "CANTOPEN", "PERM"), "read-only"),
    **dict.fromkeys(("FULL", "IOERR"), "disk-full"),
}

# Hops along the primary key from one stream to the next, without visiting their events.
_STREAMS_BETWEEN = """
    WITH RECURSIVE stream(id) AS (
        SELECT min(originator_id) FROM stored_events WHERE originator_id >= :first
        UNION ALL
        SELECT (SELECT min(originator_id) FROM stored_events WHERE originator_id > id)
        FROM stream WHERE id < :end
    )
    SELECT id FROM stream WHERE id < :end
"""
_ENTRIES = """
    SELECT originator_version, topic, state FROM stored_events
    WHERE originator_id = ? AND originator_version > ? AND originator_version <= ?
    ORDER BY originator_version
"""
_LAST_VERSION_BY_ROW = """
    SELECT max(originator_version) FROM stored_events WHERE originator_id = ? AND rowid <= ?
"""
# The row numbers (after, up_to] that each undo, redo or amendment wrote, past a given row.
_REVISED_SPANS = """
    SELECT seal.rowid, revision.rowid FROM stored_events revision CROSS JOIN stored_events seal
    WHERE revision.originator_id = ? AND revision.rowid > ? AND seal.originator_id = ?
    AND seal.originator_version = CAST(CAST(substr(revision.state, 2, 20) AS TEXT) AS INTEGER) - 1
    ORDER BY revision.originator_version
"""


class _Datastore(SQLiteDatastore):
    """One connection whose transaction the caller holds, so that a script reads its own writes.

    It keeps SQLite's rollback journal, where the library's pool would switch to a write-ahead
    log: the file is then whole after every commit, and opens from a read-only folder.
    """

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        super().__init__(str(path), originator_id_type="text")
        self.path = path
        self.connection = connection

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        cursor = self.connection.cursor()
        cursor.row_factory = sqlite3.Row
        try:
            yield SQLiteCursor(cursor)
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise _storage_problem(self.path, error) from error


class Store:
    def __init__(self, path: Path) -> None:
        """Connect to a file that exists. Use `open` or `initialise`, which check it first."""
        self.path = path
        self.ends_whole = True  # whether the log ended with a sealed operation when it was opened
        self.stale_snapshots = 0  # how many have had to be passed over since
        try:
            self._connection = sqlite3.connect(
                f"{_address(path)}?mode=rw",
                uri=True,
                isolation_level=None,
                check_same_thread=False,
                timeout=_LOCK_WAIT_SECONDS,
            )
        except sqlite3.Error as error:
            raise _storage_problem(path, error) from error
        datastore = _Datastore(path, self._connection)
        self._events = SQLiteApplicationRecorder(datastore, "stored_events")
        self._snapshots = SQLiteAggregateRecorder(datastore, "stored_snapshots")
        self._sql("PRAGMA trusted_schema = OFF")
        # A commit is the journal's removal, which only EXTRA makes last. macOS needs the other.
        self._sql("PRAGMA synchronous = EXTRA")
        self._sql("PRAGMA fullfsync = ON")
        # Spilling a long script's pages early would lock readers out until its end.
        self._sql("PRAGMA cache_spill = OFF")

    @classmethod
    def open(cls, path: Path) -> "Store":
        _check_header(path)
        check_leftover(path)
        store = cls(path)
        try:
            store._check_format()
        except FileProblem:
            store.close()
            raise
        return store

    def _check_format(self) -> None:
        if self._sql("PRAGMA application_id")[0][0] != _APPLICATION_ID:
            raise FileProblem.of("not-campaign", path=self.path)
        if self._sql("PRAGMA user_version")[0][0] > FORMAT_VERSION:
            raise FileProblem.of("newer-format", path=self.path)
        newest = "SELECT originator_id FROM stored_events ORDER BY rowid DESC LIMIT 1"
        self.ends_whole = self._sql(newest) == [(OPERATIONS,)]
        # Kronika makes none, and they are the only way that a file could bring its own logic.
        if self._sql("SELECT 1 FROM sqlite_master WHERE type IN ('trigger', 'view')"):
            raise FileProblem.of("foreign-sql", path=self.path)
        # Once another tool has turned on the write-ahead log, a copy could miss the newest play.
        if self._sql("PRAGMA journal_mode") == [("wal",)]:
            with suppress(FileProblem):
                self._sql("PRAGMA journal_mode = DELETE")

    @classmethod
    def initialise(cls, path: Path, secret: bytes) -> "Store":
        """Turn an empty file into a campaign with an empty log."""
        store = cls(path)
        with store.transaction():
            store._sql(f"PRAGMA application_id = {_APPLICATION_ID}")
            store._sql(f"PRAGMA user_version = {FORMAT_VERSION}")
            store._events.create_table()
            store._snapshots.create_table()
            store._sql("CREATE TABLE secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL)")
            store._sql("INSERT INTO secrets VALUES ('campaign', ?)", [secret])
        return store

    def close(self) -> None:
        self._connection.close()

    @property
    def writing(self) -> bool:
        return self._connection.in_transaction

    @contextmanager
    def transaction(self, *, keep: bool = True, wait: bool = True) -> Iterator[None]:
        """Hold the write lock, and save all or nothing. Transactions nest."""
        nested = self.writing
        if nested:
            self._sql("SAVEPOINT part")
        saved = False
        try:
            if not nested:  # inside the `try`, or Ctrl-C could leave it open, never to be saved
                self._begin(_LOCK_WAIT_SECONDS * wait)
            yield
            if keep:
                self._sql("RELEASE part" if nested else "COMMIT")
                saved = True
        finally:
            # After some failures, such as a full disk, SQLite has rolled back already.
            if not saved and self.writing:
                for statement in ["ROLLBACK TO part", "RELEASE part"] if nested else ["ROLLBACK"]:
                    self._sql(statement)

    def _begin(self, patience: float) -> None:
        """Wait for the lock in short spells, because Ctrl-C is not heard while SQLite waits."""
        deadline = time.monotonic() + patience
        try:
            self._sql("PRAGMA busy_timeout = 100")
            while not self.writing:
                try:
                    self._sql("BEGIN IMMEDIATE")
                except FileProblem as problem:
                    if problem.code != "locked" or time.monotonic() > deadline:
                        raise
        finally:
            self._sql(f"PRAGMA busy_timeout = {int(_LOCK_WAIT_SECONDS * 1000)}")

    def secret(self) -> bytes:
        rows = self._sql("SELECT CAST(value AS BLOB) FROM secrets WHERE name = 'campaign'")
        if not rows:
            raise codec.damaged("secrets")
        return bytes(rows[0][0])

    def append(self, rows: Sequence[Row]) -> None:
        self._events.insert_events([StoredEvent(*row) for row in rows])

    def entries(
        self, stream: str, after: int | None = None, up_to: int | None = None
    ) -> list[Entry]:
        """A stream's entries between two versions."""
        last = _LAST_VERSION if up_to is None else up_to
        rows = self._sql(_ENTRIES, [stream, -1 if after is None else after, last])
        entries = [codec.to_entry(stream, version, topic, state) for version, topic, state in rows]
        first = (stream != OPERATIONS) if after is None else after + 1
        if entries and entries[-1].version - first + 1 != len(entries):
            raise codec.damaged(stream)
        return entries

    def ends_operation(self, stream: str, version: int) -> bool:
        """Whether the stream has this version, and it is the last that its operation wrote."""
        entries = self.entries(stream, version - 1, version + 1) if version > 0 else []
        return bool(entries) and len({entry.operation for entry in entries}) == len(entries)

    def version_after(self, stream: str, operation: int) -> int:
        """Where an operation left a stream."""
        row = self.row_number(OPERATIONS, operation)
        return self._sql(_LAST_VERSION_BY_ROW, [stream, row])[0][0] or 0

    def split_at(self, stream: str, operation: int) -> tuple[int, list[Entry]]:
        """A stream's version after an operation, and the later entries that are not plain play."""
        last, row = self.version_after(stream, operation), self.row_number(OPERATIONS, operation)
        if not (spans := self._sql(_REVISED_SPANS, [REVISIONS, row, OPERATIONS])):
            return last, []
        query = """SELECT rowid FROM stored_events
                   WHERE originator_id = ? AND originator_version > ? ORDER BY originator_version"""
        later, odd = [number for (number,) in self._sql(query, [stream, last])], []
        for span in spans:
            after, up_to = (last + bisect_right(later, end) for end in span)
            odd += self.entries(stream, after, up_to) if after < up_to else []
        return last, odd

    def version(self, stream: str) -> int | None:
        query = "SELECT max(originator_version) FROM stored_events WHERE originator_id = ?"
        version: int | None = self._sql(query, [stream])[0][0]
        return version

    def streams(self, kind: str | None = None) -> list[str]:
        # "0" is the character after "/".
        first, end = (f"{kind}/", f"{kind}0") if kind else ("", "~")
        return [row[0] for row in self._sql(_STREAMS_BETWEEN, {"first": first, "end": end})]

    def streams_written(self, kind: str, after: int, up_to: int) -> list[str]:
        """Those of a kind that have a row between two row numbers."""
        query = """SELECT DISTINCT originator_id FROM stored_events NOT INDEXED
                   WHERE rowid > ? AND rowid <= ? AND originator_id >= ? AND originator_id < ?"""
        return [row[0] for row in self._sql(query, [after, up_to, f"{kind}/", f"{kind}0"])]

    def row_number(self, stream: str, version: int) -> int:
        """Where an entry stands in the whole log; 0 if there is no such entry."""
        query = "SELECT rowid FROM stored_events WHERE originator_id = ? AND originator_version = ?"
        rows = self._sql(query, [stream, version])
        return int(rows[0][0]) if rows else 0

    def rows(self, after: int = 0, up_to: int | None = None) -> Iterator[Row]:
        """The log in the order written, by row number, in reads short enough not to block writers.

        This bypasses the library's notifications, whose wrappers cost twice the read itself.
        """
        return chain.from_iterable(self._reads(after, up_to))

    def _reads(self, after: int, up_to: int | None) -> Iterator[list[Row]]:
        last = self._events.max_notification_id() if up_to is None else up_to
        query = """SELECT originator_id, originator_version, topic,
                   CAST(coalesce(state, '') AS BLOB)
                   FROM stored_events WHERE rowid > ? AND rowid <= ? ORDER BY rowid"""
        while last and after < last:
            yield self._sql(query, [after, min(after + _ROWS_PER_READ, last)])
            # Jump any gap, so that one absurd row number in a damaged file cannot stall this.
            following = "SELECT min(rowid) FROM stored_events WHERE rowid > ?"
            after = (self._sql(following, [after + _ROWS_PER_READ])[0][0] or last + 1) - 1

    def spans_of_moves(self, after: int, up_to: int) -> dict[bytes, tuple[int, int]]:
        """Between two row numbers: how each move's rows begin, with the span that they fill."""
        query = """SELECT substr(head, 1, instr(head, X'5D')), min(place) - 1, max(place)
                   FROM (SELECT rowid AS place, substr(CAST(state AS BLOB), 1, 70) AS head
                         FROM stored_events WHERE rowid > ? AND rowid <= ?)
                   GROUP BY 1"""
        return {head: (first, last) for head, first, last in self._sql(query, [after, up_to])}

    def operations_holding(self, text: bytes, after: int, up_to: int) -> set[int]:
        """The operations with an event, between two row numbers, whose bytes hold this text."""
        query = """SELECT DISTINCT CAST(substr(CAST(state AS TEXT), 2, 20) AS INTEGER)
                   FROM stored_events WHERE rowid > ? AND rowid <= ?
                   AND instr(state, ?) AND topic NOT LIKE 'journal.%'"""
        return {row[0] for row in self._sql(query, [after, up_to, text])}

    def snapshot(self, stream: str, up_to: int) -> Row | None:
        """The stream's newest snapshot at or below a version."""
        query = """SELECT originator_id, originator_version, topic, state FROM stored_snapshots
                   WHERE originator_id = ? AND originator_version <= ?
                   ORDER BY originator_version DESC LIMIT 1"""
        try:
            return next(iter(self._sql(query, [stream, up_to])), None)
        except FileProblem:
            return None  # only a cache

    def save_snapshot(self, row: Row) -> None:
        self._snapshots.create_table()
        # One from a longer log can be here only if the file was edited.
        stale = "DELETE FROM stored_snapshots WHERE originator_id = ? AND originator_version >= ?"
        self._sql(stale, row[:2])
        self._snapshots.insert_events([StoredEvent(*row)])

    def snapshot_places(self) -> list[tuple[str, int]]:
        """Each snapshot's stream and version, in that order."""
        try:
            return self._sql("""SELECT originator_id, originator_version FROM stored_snapshots
                                WHERE typeof(originator_id) || typeof(originator_version)
                                      = 'textinteger' ORDER BY 1, 2""")
        except FileProblem:
            return []

    def drop_snapshots(self) -> None:
        self._sql("DELETE FROM stored_snapshots")

    def structural_faults(self) -> list[str]:
        return [row[0] for row in self._sql("PRAGMA integrity_check(3)") if row[0] != "ok"]

    def copy_into(self, empty_file: Path) -> None:
        try:
            self._connection.execute("VACUUM INTO ?", [_address(empty_file)])
        except sqlite3.Error as error:
            raise _storage_problem(self.path, error, written=empty_file) from error

    def _sql(self, statement: str, parameters: Any = ()) -> list[Any]:
        try:
            return self._connection.execute(statement, parameters).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise _storage_problem(self.path, error) from error


def _storage_problem(path: Path, error: Exception, written: Path | None = None) -> FileProblem:
    """`written` is the file being written, where that is not the campaign."""
    kind = (getattr(error, "sqlite_errorname", None) or "SQLITE_").split("_")[1]
    code = _FAILURES.get(kind, "damaged-file")
    at_fault = (written or path) if code in ("read-only", "disk-full") else path
    return FileProblem.of(code, path=at_fault, detail=error)


def _address(path: Path) -> str:
    address = path.absolute().as_uri()
    # For a Windows network path, SQLite wants the server's name in the path.
    return address if address.startswith("file:///") else address.replace("//", "////", 1)


def _check_header(path: Path) -> None:
    """Look without locking or recovering, so that a file of another kind is never altered.

    SQLite does the reading: closing a plain handle would drop this process's locks on the file.
    """
    try:
        is_file = stat.S_ISREG(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise FileProblem.of("no-campaign", path=path) from error
    except OSError as error:
        raise unreadable(path, system_reason(error)) from error
    if not is_file:
        raise FileProblem.of("not-campaign", path=path)
    try:
        with closing(sqlite3.connect(f"{_address(path)}?immutable=1", uri=True)) as connection:
            if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                raise FileProblem.of("not-campaign", path=path)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CANTOPEN:
            raise unreadable(path, system_reason(OSError(errno.EACCES, error))) from error
        # A campaign in mid-commit looks corrupt from here; opening it properly will tell.
        if error.sqlite_errorcode != sqlite3.SQLITE_CORRUPT:
            raise FileProblem.of("not-campaign", path=path) from error
