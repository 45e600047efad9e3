"""SQLite's failures, in words that tell a game master what to do."""

import sqlite3
from pathlib import Path

from kronika.core.errors import FileProblem
from kronika.core.text import _


class Held(FileProblem):
    """Another connection has the lock."""


def not_a_campaign(path: Path) -> FileProblem:
    return FileProblem(
        _("{path} is not a Kronika campaign, and was left untouched.", path=path),
        _("Name a .kronika file with -c, or start one with `kronika new FILE`."),
    )


def storage_problem(path: Path, error: Exception, written: Path | None = None) -> FileProblem:
    """`written` is the file being written, where that is not the campaign."""
    written = written or path
    primary_code = (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF
    match primary_code:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return Held(
                _("Another program is holding {path}. Nothing was written.", path=path),
                _("Wait for it to finish, or close it, and try again."),
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return FileProblem(
                _("{path} or its folder is read-only. Nothing was written.", path=written),
                _("Allow writing to both, or copy the campaign to another folder."),
            )
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return FileProblem(
                _(
                    "The disk that holds {path} is full or failing. Nothing was written.",
                    path=written,
                ),
                _("Free some space, or copy the campaign to another disk, and try again."),
            )
        case _:
            return FileProblem(
                _("{path} is damaged or cut short ({detail}).", path=path, detail=error),
                _("Restore it from a backup."),
            )
