"""Names for drafts and temporary folders, by which those of a killed program are found again."""

import os
import re
import socket
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_NAME = re.compile(r"\.?kronika-([0-9a-f]{8})-([0-9]{1,9})-[0-9a-f]{12}(?:\.part.*)?")
_DAY = 24 * 3600


def scratch_name() -> str:
    return f"kronika-{_machine()}-{os.getpid()}-{os.urandom(6).hex()}"


def new_scratch_folder() -> Path:
    """In the system's temporary folder, for this user alone. Its maker removes it."""
    from tempfile import gettempdir

    sweep(parent := Path(gettempdir()).resolve())
    (folder := parent / scratch_name()).mkdir(0o700)
    return folder


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = new_scratch_folder()
    try:
        yield folder
    finally:
        remove(folder)


def sweep(folder: Path) -> None:
    """Remove what programs that are no longer running have left here."""
    with suppress(OSError):
        for found in filter(None, map(_NAME.fullmatch, os.listdir(folder))):
            with suppress(OSError):
                if _is_abandoned(path := folder / found[0], found[1], int(found[2])):
                    remove(path)


def remove(path: Path) -> None:
    from shutil import rmtree

    with suppress(OSError):
        rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()


def _is_abandoned(path: Path, machine: str, process: int) -> bool:
    if machine != _machine():  # a shared folder: only its age can tell
        return time.time() - path.lstat().st_mtime > _DAY
    if process == os.getpid():
        return False
    import psutil

    return not psutil.pid_exists(process)


def _machine() -> str:
    return f"{zlib.crc32(socket.gethostname().encode(errors='replace')):08x}"
