"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kronika.core.errors import FileProblem
from kronika.core.text import _

CAMPAIGN_SUFFIX = ".kronika"


def check_destination(path: Path, *, overwrite: bool) -> None:
    if not os.path.isdir(path.absolute().parent):
        raise FileProblem(
            _("There is no folder {path}.", path=path.parent), _("Create it, or check the path.")
        )
    precious = os.path.isdir(path) or path.suffix.lower() == CAMPAIGN_SUFFIX
    if os.path.lexists(path) and (precious or not overwrite):
        raise FileProblem(
            _("{path} already exists, and was left untouched.", path=path),
            _("Choose another name."),
        )


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield an empty draft beside `path`, which takes its name only if the block succeeds."""
    check_destination(path, overwrite=overwrite)
    draft = path.with_name(f".kronika-{os.urandom(6).hex()}.part")
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        check_destination(path, overwrite=overwrite)
        draft.replace(path)
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def make_folder(path: Path) -> None:
    try:
        if not os.path.isdir(path):
            path.mkdir()
    except OSError as error:
        raise _unwritable(path, error) from error


def _unwritable(path: Path, error: OSError) -> FileProblem:
    return FileProblem(
        _("{path} cannot be written: {reason}.", path=path, reason=error.strerror),
        _("Close any program that has it open, or choose another place."),
    )


def write_file(path: Path, content: bytes) -> None:
    with new_file(path, overwrite=True) as draft:
        draft.write_bytes(content)
