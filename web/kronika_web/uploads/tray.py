"""Uploaded files wait here, in memory, until they are kept or cleared away."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from kronika.core import Refusal
from kronika_web.cache import BoundedCache
from kronika_web.incoming import Upload

_TRAYS = BoundedCache[tuple[Upload, ...]](16)


def mark_of(*files: Upload) -> str:
    """Tells these files from any that have taken their place."""
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.name.encode(errors="replace") + b"/" + file.content)
    return digest.hexdigest()[:12]


class Tray:
    """The files of one kind that wait for a campaign, or for a folder."""

    def __init__(self, owner: Path, kind: str) -> None:
        self._key = owner, kind

    @property
    def files(self) -> tuple[Upload, ...]:
        return _TRAYS.get(self._key) or ()

    def hold(self, files: Iterable[Upload]) -> None:
        if files := tuple(files):
            _TRAYS.put(self._key, files)
        else:
            _TRAYS.drop(self._key)

    def as_seen(self, mark: str) -> tuple[Upload, ...]:
        """Nothing is kept but what he has been shown."""
        if not (files := self.files) or mark_of(*files) != mark:
            raise Refusal.of("upload-gone")
        return files
