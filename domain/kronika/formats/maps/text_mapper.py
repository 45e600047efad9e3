"""Text Mapper, and its port to Obsidian: lines of `XXYY type... "label"`, and `XXYY-XXYY road`."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from kronika.core import bad_lines
from kronika.core.i18n import _
from kronika.formats.maps.draft import Cell, Draft, too_large
from kronika.rulesets.realm.land.labels import MAX_HEXES_AT_ONCE, Layout, Position, around, centre

MAX_LINE_LENGTH = 10_000

# By the port's options `horizontal` and `swap-even-odd`.
_LAYOUTS: dict[tuple[bool, bool], Layout] = {
    (False, False): "even-columns",
    (False, True): "odd-columns",
    (True, False): "even-rows",
    (True, True): "odd-rows",
}
_POINT = r"(?:-?[0-9]{1,3}\.-?[0-9]{1,3}(?:\.[0-9]{1,2})?|-?[0-9]{2}-?[0-9]{2}(?:[0-9]{2})?)"
_HEX_OR_ROAD = re.compile(rf"({_POINT}(?:-{_POINT})*)(?:\s+(.*))?")
# A label may have a tag before it, and a size and transformations after it.
_LABEL = re.compile(
    r'(?:(?<![a-z])(?P<tag>[a-z]+)=)?["„“”](?P<text>[^"„“”]*)["„“”]?\s*[0-9]*'
    r"(?P<moved>(?:\s*[a-z]+\([^()]*\))*)|#.*"
)
_BLOCK = re.compile(r"^```text-mapper *$(.*?)(?:^```|\Z)", re.MULTILINE | re.DOTALL)
_DEFINITION = re.compile(
    r"<|(?:text|glow|label|license|url|other|option)\s|\S+\s+(?:attributes|path|lib|xml)\s"
)


def looks_like_text_mapper(text: str) -> bool:
    return (
        re.search(rf"^[ \t]*{_POINT} +(?:[^\W\d]|[\"“].+[\"”][ 0-9]* [^\W\d])", text, re.MULTILINE)
        is not None
    )


def read_text_mapper(text: str, name: str) -> Draft:
    text, skipped = _first_block(text)
    options = re.findall(r"^[ \t]*option +(\S+)", text, re.MULTILINE)
    layout = _LAYOUTS["horizontal" in options, "swap-even-odd" in options]
    draft = Draft(layout, decorated=True)
    levels: dict[int, Draft] = {}
    mistakes, included = [], []
    unused: list[str] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if len(line) > MAX_LINE_LENGTH and re.match(_POINT, line):
            mistakes.append((number, _("The line is too long to be a hex or a road.")))
        elif found := _HEX_OR_ROAD.fullmatch(line):
            points = [_point(word) for word in re.findall(rf"({_POINT})(?:-|$)", found[1])]
            level = levels.setdefault(points[0][1], Draft(layout))
            words = tuple(_LABEL.sub(" ", found[2] or "").split())
            if len(points) == 1:
                label, *others = _labels(found[2] or "")
                level.cells.append(Cell(points[0][0], number, words, label))
                unused += others
                continue
            for place in _joined([place for place, _level in points], layout):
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
    draft.remark("ignored-lines", sorted(skipped))
    draft.remark("ignored-names", unused)
    draft.remark("not-included", included)
    return draft


def _first_block(text: str) -> tuple[str, list[int]]:
    """Of a note in Obsidian, its first map; and the lines on which any others begin."""
    blocks = list(_BLOCK.finditer(text))
    lines = [text.count("\n", 0, block.start()) for block in blocks[:100]]
    return ("\n" * lines[0] + blocks[0][1], [n + 1 for n in lines[1:]]) if blocks else (text, [])


def _labels(rest: str) -> list[str]:
    """The hex's name, or nothing; then its other texts. In Obsidian, `Note|Name` shows the name."""
    labels = [one for one in _LABEL.finditer(rest) if one["text"]]
    names = [one for one in labels if one["tag"] == "name"]
    names += [one for one in labels if not one["tag"] and not one["moved"]]
    name = names[0]["text"].strip("[]").rpartition("|")[2] if names else ""
    return [name, *(one["text"] for one in labels if one not in names[:1])]


def _point(word: str) -> tuple[Position, int]:
    """A position and its level. Six digits mean a level, not wider axes."""
    column, row, *level = map(int, word.split(".") if "." in word else re.findall(r"-?\d\d", word))
    return (column, row), sum(level)


def _joined(waypoints: list[Position], layout: Layout) -> Iterator[Position]:
    """Text Mapper steps to the neighbour whose label is nearest, not the one that lies nearest.

    Of equals it takes the first, going clockwise from the north-west.
    """
    yield waypoints[0]
    for place, goal in pairwise(waypoints):
        while place != goal:
            x, y = centre(place, layout)
            ways = []
            for near in around(place, layout):
                across, down = centre(near, layout)
                distance = (goal[0] - near[0]) ** 2 + (goal[1] - near[1]) ** 2
                ways.append((distance, math.atan2(down - y, across - x), near))
            yield (place := min(ways)[2])
