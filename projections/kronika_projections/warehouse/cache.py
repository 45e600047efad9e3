"""The DuckDB file beside a campaign. No writing command touches it; a reader catches it up.

It records the last operation that it holds, with that operation's hash. If the log has the same
hash there, only what follows is loaded. Anything else is built anew. When the file cannot be used,
a private copy in a temporary folder takes its place.
"""

import shutil
import weakref
from contextlib import closing, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from kronika.core import FileProblem
from kronika.formats.output import new_file
from kronika.formats.scratch import new_scratch_folder, scratch_folder
from kronika.journal import codec
from kronika.journal.log import Log
from kronika.journal.replay import Progress
from kronika_projections.warehouse.engine import attach, confine, new_session
from kronika_projections.warehouse.schema import fingerprint

_SIGNS_OF_A_LOCK = ("lock on file", "already open", "another process", "handle conflict")
# Small blocks keep a small campaign's cache small, and a draft that fails is thrown away.
_DRAFT = ("BLOCK_SIZE 16384", "RECOVERY_MODE no_wal_writes")
_BAD_PLACE = ("unwritable", "file-exists", "no-folder")

_private_copies: "weakref.WeakKeyDictionary[Log, Path]" = weakref.WeakKeyDictionary()


class _Unusable(Exception):
    """This place cannot hold the cache just now."""


def cache_path(campaign: Path) -> Path:
    # DuckDB takes a path with a question mark for a URL, and misplaces its write-ahead log.
    return campaign.with_name(f"{campaign.name}.cache".replace("?", "_"))


def open_cache(
    log: Log, last: int, progress: Progress | None = None, *, rebuild: bool = False
) -> DuckDBPyConnection:
    """A session with operations up to `last` attached, read-only, as `cache`."""
    usual = cache_path(log.path)
    # Unsaved play and the past as recorded never go into the shared file.
    if last == log.head() and not log.writing and "?" not in str(usual.absolute()):
        with suppress(_Unusable):
            return _caught_up(usual, log, last, progress, rebuild)
    try:
        return _caught_up(_private_copy(log, last), log, last, progress, rebuild)
    except (_Unusable, OSError) as problem:
        raise no_room(problem) from problem


def no_room(problem: Exception) -> FileProblem:
    return FileProblem.of("no-temporary-space", detail=problem)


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
            raise _Unusable(str(error)) from error
    return db, None


def _extend(path: Path, log: Log, first: int, last: int, progress: Progress | None) -> bool:
    """False if the file turns out to be damaged."""
    try:
        _load(path, log, first, last, progress)
    except duckdb.Error as error:
        if _is_lock(error):
            raise _Unusable(str(error)) from error
        return False
    return True


def _rebuild(path: Path, log: Log, last: int, progress: Progress | None) -> None:
    try:
        with new_file(path, overwrite=True) as draft:
            draft.unlink()
            _load(draft, log, 0, last, progress)
            Path(f"{path}.wal").unlink(missing_ok=True)
    except FileProblem as problem:
        if problem.code not in _BAD_PLACE:
            raise  # the log is at fault
        raise _Unusable(problem.cause) from problem
    except (duckdb.InvalidInputException, duckdb.DataError) as error:
        raise codec.damaged(str(error).partition("\n")[0]) from error


def _load(path: Path, log: Log, first: int, last: int, progress: Progress | None) -> None:
    from kronika_projections.warehouse.loader import load

    with scratch_folder() as work, closing(new_session()) as db:
        attach(db, path, "cache", *(_DRAFT if first == 0 else ()))
        db.execute("USE cache")
        confine(db, work)
        # Another process may have caught it up since we looked.
        if first == 0 or db.execute("SELECT operation FROM stored.head").fetchone() == (first - 1,):
            load(db, log, first, last, work, progress)
            db.execute("CHECKPOINT")


def _private_copy(log: Log, last: int) -> Path:
    """A file that no session holds. It starts from the last one, so a script loads only once."""
    copy = new_scratch_folder() / "cache"
    weakref.finalize(log, shutil.rmtree, copy.parent, ignore_errors=True)
    previous, _private_copies[log] = _private_copies.get(log), copy
    source = previous or cache_path(log.path)
    with suppress(_Unusable, OSError):
        db, held = _look(source, log, last)
        with closing(db):  # which keeps writers out meanwhile
            if held is not None:
                shutil.copyfile(source, copy)
    if previous:
        shutil.rmtree(previous.parent, ignore_errors=True)
    return copy


def _is_lock(error: Exception) -> bool:
    message = str(error).lower()
    in_use = isinstance(error, duckdb.ResourceInUseException)
    return in_use or any(sign in message for sign in _SIGNS_OF_A_LOCK)
