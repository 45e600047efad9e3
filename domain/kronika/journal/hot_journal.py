"""The `-journal` file that a crash leaves beside a campaign.

SQLite uses it to take back the unfinished save, and would apply it just as readily to a backup
that was copied over the campaign since, which would ruin that backup.
"""

import os
import struct
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from kronika.core import FileProblem

# See "The Rollback Journal" in SQLite's description of its file format.
_HEADER = struct.Struct(">8sI8xII")
_MAGIC = bytes.fromhex("d9d505f920a163d7")
_SAVES = slice(24, 28)  # of a database's first page: how many times it was changed


def check_leftover(path: Path) -> None:
    journal = Path(f"{os.path.realpath(path)}-journal")
    with suppress(OSError, struct.error):
        before = _saves_before(journal)
        # Looking again tells a leftover from the journal of a writer who has moved on meanwhile.
        if before and _saves(path) - before not in (0, 1) and _saves_before(journal) == before:
            raise FileProblem.of("stale-journal", journal=journal.name, path=path)


def _saves_before(journal: Path) -> int | None:
    with journal.open("rb") as file:
        magic, pages, start, page_size = _HEADER.unpack(file.read(_HEADER.size))
        for index in range(pages if magic == _MAGIC else 0):
            file.seek(start + index * (page_size + 8))
            number, opening = struct.unpack(">I28s", file.read(32))
            if number == 1:
                return int.from_bytes(opening[_SAVES])
    return None


def _saves(path: Path) -> int:
    if sys.platform == "win32":
        with path.open("rb") as file:
            opening = file.read(_SAVES.stop)
    else:
        opening = os.pread(_never_closed(path.absolute(), path.stat().st_ino), _SAVES.stop, 0)
    return int.from_bytes(opening[_SAVES])


@cache
def _never_closed(path: Path, _inode: int) -> int:
    """On POSIX, closing any handle on a file drops all of this process's locks on it."""
    return os.open(path, os.O_RDONLY)
