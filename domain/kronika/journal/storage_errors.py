"""SQLite's failures, in words that tell a game master what to do."""

import sqlite3
from pathlib import Path

from kronika.core import FileProblem


class Held(FileProblem):
    """Another connection has the lock."""


def not_a_campaign(path: Path) -> FileProblem:
    return FileProblem.of("not-campaign", path=path)


def storage_problem(path: Path, error: Exception, written: Path | None = None) -> FileProblem:
    """`written` is the file being written, where that is not the campaign."""
    written = written or path
    primary_code = (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF
    match primary_code:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return Held.of("locked", path=path)
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return FileProblem.of("read-only", path=written)
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return FileProblem.of("disk-full", path=written)
        case _:
            return FileProblem.of("damaged-file", path=path, detail=error)
