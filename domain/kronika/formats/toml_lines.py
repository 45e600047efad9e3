"""Where in a TOML file a value stands, which the TOML reader does not say."""

import re
from collections.abc import Iterator

from kronika.core.names import fold_id

_HEADER = re.compile(r"\s*\[+([^=\],]+)\]+\s*(?:#.*)?")
_KEY = re.compile(r"""\s*([\w"'„“”][\w"'„“”. -]*)=""")


def line_of(text: str, path: str, word: str = "") -> int:
    """The line that gives most of a dotted path. Of a value's lines, the one with the word."""
    wanted, key = _parts(path), fold_id(word)

    def fit(line: tuple[list[str], str]) -> tuple[int, bool, int]:
        parts, written = line
        pairs = zip(parts, wanted, strict=False)
        shared = next(
            (n for n, (a, b) in enumerate(pairs) if a != b), min(map(len, (parts, wanted)))
        )
        return shared, bool(key) and key in fold_id(written), -len(parts)

    lines = list(_paths(text))
    return 1 + max(range(len(lines)), key=lambda number: fit(lines[number]))


def _paths(text: str) -> Iterator[tuple[list[str], str]]:
    """Each line, with the path of the table or the value that it belongs to."""
    table: list[str] = []
    path = table
    for line in text.split("\n"):
        if header := _HEADER.fullmatch(line):
            path = table = _parts(header[1])
        elif key := _KEY.match(line):
            path = table + _parts(key[1])
        yield path, "" if line.lstrip().startswith("#") else line


def _parts(path: str) -> list[str]:
    return [fold_id(part.strip(" \t\"'„“”")) for part in path.split(".")]
