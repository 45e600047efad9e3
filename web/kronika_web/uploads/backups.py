"""A backup or an exported log that was uploaded, which is checked whole before it is opened."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kronika.campaign import Campaign
from kronika.core import FileProblem
from kronika.formats.scratch import scratch_folder
from kronika.history.copies import import_log
from kronika_web.incoming import Upload


def is_export(file: Upload) -> bool:
    return file.content[:16].lstrip(b"\xef\xbb\xbf").startswith(b"{")


@contextmanager
def opened(file: Upload) -> Iterator[Campaign]:
    """In a scratch folder, which no message names."""
    with scratch_folder() as folder:
        (source := Path(folder, "upload")).write_bytes(file.content)
        path = Path(folder, "imported") if is_export(file) else source
        try:
            if is_export(file):
                import_log(source, path)
            with Campaign.open(path) as campaign:
                if problem := campaign.verify().problem:
                    raise FileProblem.of("unsound-backup", path=file.name, problem=problem)
                yield campaign
        except FileProblem as error:
            for scratch in (source, path):
                error.cause = error.cause.replace(str(scratch), file.name)
                error.hint = error.hint.replace(str(scratch), file.name)
            raise
