"""Writing a file whole or not at all."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kronika.core import FileProblem
from kronika.core.reasons import system_reason

CAMPAIGN_SUFFIX = ".kronika"
_BESIDE_A_DRAFT = (".cache", ".wal", "-journal")  # what a database keeps beside its file
_RENAME_PAUSES = (0.05, 0.2, 0.5)


def is_device_name(name: str) -> bool:
    """CON, NUL, COM1 and the like, which on Windows name no file, whatever their ending."""
    return (
        re.match(r"(?i)(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[1-9¹²³]) *(?:[.:]|$)", name)
        is not None
    )


def check_destination(path: Path, *, overwrite: bool) -> None:
    if not os.path.isdir(path.absolute().parent):
        raise FileProblem.of("no-folder", path=path.parent)
    if os.name == "nt" and is_device_name(path.name):
        raise FileProblem.of("device-name", path=path)
    precious = not os.path.isfile(path) or path.suffix.lower() == CAMPAIGN_SUFFIX
    if os.path.lexists(path) and (precious or not overwrite):
        raise FileProblem.of("file-exists", path=path)


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield an empty draft beside `path`, which takes its name only if the block succeeds."""
    from kronika.formats import scratch

    check_destination(path, overwrite=overwrite)
    scratch.sweep(path.parent)
    draft = path.with_name(f".{scratch.scratch_name()}.part")
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        check_destination(path, overwrite=overwrite)
        _rename(draft, path)
    except FileProblem as problem:
        if str(problem.values.get("path")) == str(draft):
            values = {**problem.values, "path": path}
            raise FileProblem.of(problem.code, **values) from problem.__cause__
        raise
    except OSError as error:
        raise FileProblem.of("unwritable", path=path, reason=system_reason(error)) from error
    finally:
        for ending in ("", *_BESIDE_A_DRAFT):
            scratch.remove(Path(f"{draft}{ending}"))


def _rename(draft: Path, path: Path) -> None:
    # On Windows, a virus scanner or a sync program holds each new file for a moment.
    for pause in _RENAME_PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            break
        time.sleep(pause)
    else:
        draft.replace(path)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def make_folder(path: Path) -> None:
    try:
        if not os.path.isdir(path):
            path.mkdir()
    except OSError as error:
        raise FileProblem.of("unwritable", path=path, reason=system_reason(error)) from error


def write_file(path: Path, content: bytes) -> None:
    with new_file(path, overwrite=True) as draft:
        draft.write_bytes(content)


def check_writable(path: Path, content: bytes) -> None:
    """Try all that writing it will take, and leave nothing. Its folder may be still to be made."""
    from kronika.formats import scratch

    folder = path.parent if os.path.isdir(path.parent) else path.parent.parent
    trial = folder / f".{scratch.scratch_name()}"
    try:
        trial.mkdir()
        (trial / path.name).write_bytes(content)
        if os.name == "nt" and os.path.isfile(path):
            path.open("rb+").close()  # there, a file that a program has open cannot be replaced
    except OSError as error:
        raise FileProblem.of("unwritable", path=path, reason=system_reason(error)) from error
    finally:
        scratch.remove(trial)
