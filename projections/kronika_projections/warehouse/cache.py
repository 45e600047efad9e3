"""The DuckDB file beside a campaign. No writing command touches it; a reader catches it up.

It records the last operation that it holds, with that operation's hash. If the log has the same
hash there, only what follows is loaded. Anything else is built anew.
"""

import shutil
import tempfile
import time
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from kronika.core import FileProblem
from kronika.formats.output import new_file
from kronika.journal import codec
from kronika.journal.log import Log
from kronika.journal.replay import Progress
from kronika_projections.warehouse.engine import attach, confine, new_session
from kronika_projections.warehouse.schema import fingerprint

# Waiting for a lock is worth about as long as doing without the file would take.
_WAIT_PER_OPERATION, _LONGEST_WAIT = 50e-6, 10.0
_SIGNS_OF_A_LOCK = ("lock on file", "already open", "another process", "handle conflict")
# Small blocks keep a small campaign's cache small, and a draft that fails is thrown away.
_DRAFT = ("BLOCK_SIZE 16384", "RECOVERY_MODE no_wal_writes")

_spare_folders: "weakref.WeakKeyDictionary[Log, Path]" = weakref.WeakKeyDictionary()


class _Unusable(Exception):
    """This place cannot hold the cache just now."""


class _Locked(_Unusable):
    pass


def cache_path(campaign: Path) -> Path:
    # DuckDB takes a path with a question mark for a URL, and misplaces its write-ahead log.
    return campaign.with_name(f"{campaign.name}.cache".replace("?", "_"))


def open_cache(
    log: Log, last: int, progress: Progress | None = None, *, rebuild: bool = False
) -> DuckDBPyConnection:
    """A session with operations up to `last` attached, read-only, as `cache`."""
    usual = cache_path(log.path)
    present = last == log.head()
    if present and not log.writing and "?" not in str(usual.absolute()):
        deadline = time.monotonic() + min(last * _WAIT_PER_OPERATION, _LONGEST_WAIT)
        while True:
            try:
                return _caught_up(usual, log, last, progress, rebuild)
            except _Unusable as problem:
                if not isinstance(problem, _Locked) or time.monotonic() > deadline:
                    break
                time.sleep(0.05)
    # Unsaved play, the past as recorded, or no way to write: work on a private copy.
    try:
        spare = _spare_folder(log) / ("present" if present else "past")
        if not spare.exists():
            _copy_if_of_use(usual, spare, log, last)
        try:
            return _caught_up(spare, log, last, progress, rebuild)
        except _Locked:  # by an earlier session of this very campaign
            another = Path(tempfile.mkdtemp(dir=spare.parent)) / spare.name
            return _caught_up(another, log, last, progress, rebuild)
    except (_Unusable, OSError) as problem:
        raise no_room(problem) from problem


def no_room(problem: Exception) -> FileProblem:
    return FileProblem.of("no-room", detail=problem)


@contextmanager
def work_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="kronika-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


def _caught_up(
    path: Path, log: Log, last: int, progress: Progress | None, rebuild: bool
) -> DuckDBPyConnection:
    db, held = _look(path, log, last)
    if held == last and not rebuild:
        return db
    db.close()
    try:
        if rebuild or held is None or not _extend(path, log, held + 1, last, progress):
            _rebuild(path, log, last, progress)
    except (OSError, duckdb.OperationalError, duckdb.FatalException) as error:
        raise _Unusable(str(error)) from error
    db, held = _look(path, log, last)
    if held != last:  # another process has moved it on
        db.close()
        raise _Unusable(path.name)
    return db


def _look(path: Path, log: Log, last: int) -> tuple[DuckDBPyConnection, int | None]:
    """A session on the file, and the last operation there, if this log can go on from it."""
    db = new_session()
    try:
        if path.is_file():
            attach(db, path, "cache", "READ_ONLY")
            rows = db.execute("FROM cache.stored.head").fetchall()
            [(made_by, held, held_hash)] = rows
            if made_by == fingerprint() and 0 <= held <= last and log.hash(held) == held_hash:
                return db, held
    except (duckdb.Error, OSError, ValueError, TypeError) as error:
        if _is_lock(error):
            db.close()
            raise _Locked(str(error)) from error
    return db, None


def _extend(path: Path, log: Log, first: int, last: int, progress: Progress | None) -> bool:
    """False if the file turns out to be damaged."""
    try:
        _load(path, log, first, last, progress)
    except duckdb.Error as error:
        if _is_lock(error):
            raise _Locked(str(error)) from error
        return False
    return True


def _rebuild(path: Path, log: Log, last: int, progress: Progress | None) -> None:
    loading = False
    try:
        with new_file(path, overwrite=True) as draft:
            draft.unlink()
            try:
                loading = True
                _load(draft, log, 0, last, progress)
                loading = False
            finally:
                _journal_of(draft).unlink(missing_ok=True)
            _journal_of(path).unlink(missing_ok=True)
    except FileProblem as problem:
        if loading and not isinstance(problem.__cause__, OSError):
            raise  # the log is at fault, not the place
        raise _Unusable(problem.cause) from problem
    except (duckdb.InvalidInputException, duckdb.DataError) as error:
        raise codec.damaged(str(error).partition("\n")[0]) from error


def _load(path: Path, log: Log, first: int, last: int, progress: Progress | None) -> None:
    from kronika_projections.warehouse.loader import load

    with work_folder() as work, closing(new_session()) as db:
        attach(db, path, "cache", *(_DRAFT if first == 0 else ()))
        db.execute("USE cache")
        confine(db, work)
        # Another process may have caught it up since we looked.
        if first == 0 or db.execute("SELECT operation FROM stored.head").fetchone() == (first - 1,):
            load(db, log, first, last, work, progress)
            db.execute("CHECKPOINT")


def _copy_if_of_use(usual: Path, spare: Path, log: Log, last: int) -> None:
    with suppress(_Locked, OSError):
        db, held = _look(usual, log, last)
        with closing(db):
            if held is not None:
                shutil.copyfile(usual, spare)


def _spare_folder(log: Log) -> Path:
    """A temporary folder that lasts as long as the open campaign, so a script loads once."""
    if log not in _spare_folders:
        _spare_folders[log] = Path(tempfile.mkdtemp(prefix="kronika-"))
        weakref.finalize(log, shutil.rmtree, _spare_folders[log], ignore_errors=True)
    return _spare_folders[log]


def _journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")


def _is_lock(error: Exception) -> bool:
    message = str(error).lower()
    in_use = isinstance(error, duckdb.ResourceInUseException)
    return in_use or any(sign in message for sign in _SIGNS_OF_A_LOCK)
