"""Text Mapper: lines of `XXYY type... "label"`, and `XXYY-XXYY road`."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from kronika.core import bad_lines
from kronika.core.i18n import _
from kronika.formats.maps.draft import Cell, Draft, too_large
from kronika.rulesets.realm.land.labels import MAX_HEXES_AT_ONCE, Layout, Position, around, centre

MAX_LINE_LENGTH = 10_000

_LAYOUT: Layout = "even-columns"
_POINT = r"(?:-?[0-9]{1,3}\.-?[0-9]{1,3}(?:\.[0-9]{1,2})?|-?[0-9]{2}-?[0-9]{2}(?:[0-9]{2})?)"
_HEX_OR_ROAD = re.compile(rf"({_POINT}(?:-{_POINT})*)(?:\s+([^\"„“”]*)(?:[\"„“”]([^\"„“”]*).*)?)?")
_DEFINITION = re.compile(
    r"<|(?:text|glow|label|license|url|other|option)\s|\S+\s+(?:attributes|path|lib|xml)\s"
)


def looks_like_text_mapper(text: str) -> bool:
    return re.search(rf"^[ \t]*{_POINT} +[^\W\d]", text, re.MULTILINE) is not None


def read_text_mapper(text: str, name: str) -> Draft:
    draft = Draft(_LAYOUT, decorated=True)
    levels: dict[int, Draft] = {}
    mistakes, included, skipped = [], [], []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if len(line) > MAX_LINE_LENGTH and re.match(_POINT, line):
            mistakes.append((number, _("The line is too long to be a hex or a road.")))
        elif found := _HEX_OR_ROAD.fullmatch(line):
            points = [_point(word) for word in re.findall(rf"({_POINT})(?:-|$)", found[1])]
            level = levels.setdefault(points[0][1], Draft(_LAYOUT))
            words = tuple((found[2] or "").partition("#")[0].split())
            if len(points) == 1:
                level.cells.append(Cell(points[0][0], number, words, found[3] or ""))
                continue
            for place in _joined([place for place, _level in points]):
                level.lines.append(Cell(place, number, words[:1]))
                if len(level.lines) > MAX_HEXES_AT_ONCE:
                    raise too_large(name)
        elif line.startswith("include "):
            included.append(line.removeprefix("include ").strip())
        elif line[:1].isdigit():
            mistakes.append((number, _("“{text}” is not a hex label.", text=line.split()[0][:40])))
        elif line and not line.startswith("#") and not _DEFINITION.match(line):
            skipped.append(number)
    if mistakes:
        raise bad_lines(name, mistakes)
    if drawn := sorted(level for level, part in levels.items() if part.cells):
        draft.cells, draft.lines = levels[drawn[0]].cells, levels[drawn[0]].lines
    draft.remark("ignored-levels", drawn[1:])
    draft.remark("ignored-lines", skipped)
    draft.remark("not-included", included)
    return draft


def _point(word: str) -> tuple[Position, int]:
    """A position and its level. Six digits mean a level, not wider axes."""
    column, row, *level = map(int, word.split(".") if "." in word else re.findall(r"-?\d\d", word))
    return (column, row), sum(level)


def _joined(waypoints: list[Position]) -> Iterator[Position]:
    """Every hex on the straight lines between waypoints."""
    yield waypoints[0]
    for place, goal in pairwise(waypoints):
        target = centre(goal, _LAYOUT)
        while place != goal:
            place = min(
                around(place, _LAYOUT),
                key=lambda near: round(math.dist(centre(near, _LAYOUT), target), 6),
            )
            yield place
