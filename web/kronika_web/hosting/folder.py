"""The campaigns that one server offers."""

import os
import re
import secrets
from collections.abc import Callable
from pathlib import Path

from kronika.campaign import Campaign
from kronika.core import BadInput, Refusal
from kronika.formats.output import CAMPAIGN_SUFFIX, is_device_name

_LONGEST_NAME = 80
_UNFIT = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f]')  # for a file's name, on some system


class Folder:
    def __init__(self, path: Path, author: str | None = None, only: Path | None = None) -> None:
        """With `only`, its others are not served, unless the start page has made them."""
        self.path = path
        self.author = author
        self._only = [only] if only else []
        self._tokens: dict[Path, str] = {}

    def campaigns(self) -> list[Path]:
        if self._only:
            return [self._only[0], *filter(os.path.isfile, self._only[1:])]
        found = filter(os.path.isfile, self.path.glob(f"*{CAMPAIGN_SUFFIX}"))
        return sorted(found, key=lambda path: path.stem.casefold())

    def find(self, name: str) -> Path:
        for path in self.campaigns():
            if path.stem == name:
                return path
        raise BadInput.of("not-in-folder", name=name)

    def new_path(self, name: str) -> Path:
        """A free place in this folder, whatever was typed."""
        stem = " ".join(_UNFIT.sub(" ", name.strip().removesuffix(CAMPAIGN_SUFFIX)).split())
        stem = stem.strip(". ")
        if not 0 < len(stem.encode()) <= _LONGEST_NAME or is_device_name(stem):
            raise BadInput.of("bad-campaign-name")
        if any(path.stem.casefold() == stem.casefold() for path in self.campaigns()):
            raise Refusal.of("campaign-name-taken", name=stem)
        return self.path / f"{stem}{CAMPAIGN_SUFFIX}"

    def create(self, name: str, write: Callable[[Path], object] | None = None) -> Path:
        """An empty campaign, or the one that `write` saves at the path that it is given."""
        path = self.new_path(name)
        if write:
            write(path)
        else:
            Campaign.create(path, author=self.author).close()
        if self._only:
            self._only.append(path)
        return path

    def token(self, campaign: Path) -> str:
        """The game master's way in, until the server stops."""
        return self._tokens.setdefault(campaign, secrets.token_urlsafe(16))

    def address(self, campaign: Path) -> str:
        """As seen from the start page."""
        return f"../{self.token(campaign)}/"

    def opened_by(self, token: str) -> Path | None:
        given = token.encode(errors="replace")
        for path, own in list(self._tokens.items()):
            if secrets.compare_digest(given, own.encode()):
                return path
        return None
