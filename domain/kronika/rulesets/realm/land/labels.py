"""Hex labels, and which hexes touch.

A label is `XXYY`, column first, each from 00 to 99. Past 99 a dash parts the two: `100-07`.
Labels are ordered by `position`, not as text.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from kronika.core import HouseRule, Origin, Refusal, World
from kronika.core.i18n import N_
from kronika.rulesets.realm.land.layers import layers

MAX_COORDINATE = 999
MAX_HEXES_AT_ONCE = 100_000

Position = tuple[int, int]  # column, row
# Which columns sit half a hex lower (flat tops), or which rows half a hex right (pointy tops).
Layout = Literal["even-columns", "odd-columns", "even-rows", "odd-rows"]

LAYOUT: HouseRule[Layout] = HouseRule(
    "realm.hex-layout",
    Origin.RULING,
    N_("which columns of hexes sit lower, or which rows further right"),
    Layout,
    "even-columns",
)

_PARTED = re.compile(r"([0-9]{1,3})[-.,/x ]([0-9]{1,3})")
_RANGE = re.compile(r"(.+?)(?:\.\.|…)(.+)|([0-9]{4})[-–]([0-9]{4})")


@lru_cache(maxsize=1 << 16)
def label_at(column: int, row: int) -> str:
    return f"{column:02}{'-' * (max(column, row) > 99)}{row:02}"


def read_position(text: str) -> Position | None:
    """Reads 0203, 203 (a spreadsheet drops the zero), 02.03, 100-07 and 100007."""
    word = text.strip().removeprefix("#")
    if parted := _PARTED.fullmatch(word):
        return int(parted[1]), int(parted[2])
    if re.fullmatch(r"[0-9]{1,4}|[0-9]{6}", word):
        return divmod(int(word), 1000 if len(word) == 6 else 100)
    return None


@lru_cache(maxsize=1 << 16)
def position(text: str) -> Position:
    """The column and row of a label, however it is written. Also the key to sort labels by."""
    if (found := read_position(text)) is None:
        raise Refusal.of("bad-hex", text=text)
    return found


def parse_label(text: str) -> str:
    """The one spelling under which a hex is stored."""
    return label_at(*position(text))


def expand_labels(words: Iterable[str]) -> tuple[str, ...]:
    """Labels in the order given, each once. `0101..0305` is the rectangle with those corners."""
    labels: dict[str, None] = {}
    for word in words:
        corners = _RANGE.fullmatch(word.strip(", "))
        ends = [end for end in corners.groups() if end] if corners else [word.strip(", ")]
        columns, rows = (
            range(min(axis), max(axis) + 1) for axis in zip(*map(position, ends), strict=True)
        )
        if len(labels) + len(columns) * len(rows) > MAX_HEXES_AT_ONCE:
            raise Refusal.of("many-hexes", most=MAX_HEXES_AT_ONCE, text=word)
        labels |= dict.fromkeys(label_at(column, row) for column in columns for row in rows)
    return tuple(labels)


def is_staggered(index: int, layout: Layout) -> bool:
    """Whether this column sits lower, or this row further right."""
    return index % 2 == layout.startswith("odd")


@lru_cache(maxsize=1 << 16)
def around(place: Position, layout: Layout) -> Sequence[Position]:
    """The six touching positions, lowest first. Some may lie off the edge of all labels."""
    column, row = place
    if layout.endswith("columns"):
        upper = row - 1 + is_staggered(column, layout)
        sides = [(column + dx, upper + dy) for dx in (-1, 1) for dy in (0, 1)]
        return (*sides[:2], (column, row - 1), (column, row + 1), *sides[2:])
    left = column - 1 + is_staggered(row, layout)
    sides = [(left + dx, row + dy) for dx in (0, 1) for dy in (-1, 1)]
    return tuple(sorted([*sides, (column - 1, row), (column + 1, row)]))


def has_label(place: Position) -> bool:
    return 0 <= place[0] <= MAX_COORDINATE and 0 <= place[1] <= MAX_COORDINATE


def neighbours(world: World, label: str) -> tuple[str, ...]:
    """The labels that touch a hex in its layer, lowest first, on the map or not."""
    touching, layer_of = around(position(label), world.rule(LAYOUT)), layers(world).of
    beside = (label_at(*place) for place in touching if has_label(place))
    return tuple(near for near in beside if layer_of(near) == layer_of(label))


@lru_cache(maxsize=1 << 16)
def _axial(place: Position, layout: Layout) -> Position:
    """Coordinates along two of the grid's straight lines, in which distance is simple."""
    line, along = place if layout.endswith("columns") else place[::-1]
    return line, along - (line + layout.startswith("even")) // 2


def distance(first: Position, second: Position, layout: Layout) -> int:
    """The number of steps between two hexes, whatever lies between."""
    (q1, r1), (q2, r2) = _axial(first, layout), _axial(second, layout)
    return (abs(q1 - q2) + abs(r1 - r2) + abs(q1 - q2 + r1 - r2)) // 2


def centre(place: Position, layout: Layout) -> tuple[float, float]:
    """Where a hex lies on paper, if its side is 1 long."""
    line, along = place if layout.endswith("columns") else place[::-1]
    point = 1.5 * line, 3**0.5 * (along + is_staggered(line, layout) / 2)
    return point if layout.endswith("columns") else point[::-1]


def with_label(name: str, label: str) -> str:
    """A nameless free city has its label in its name already."""
    return name if name.endswith(label) else f"{name} ({label})"
