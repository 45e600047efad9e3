"""Worldographer's .wxx, once unpacked: XML in which each `tilerow` is a column."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element

from kronika.core import bad_lines
from kronika.core.i18n import _
from kronika.formats.maps.archives import lines_of
from kronika.formats.maps.draft import Cell, Draft
from kronika.formats.maps.legend import MARK_WORDS
from kronika.formats.tables import whole_number
from kronika.rulesets.realm.land.labels import Layout, Position, has_label, label_at

_BLANK = "Blank"
_LEVELS = ("WORLD", "CONTINENT", "KINGDOM", "PROVINCE")
# Worldographer places things on a grid of hexes 300 wide and 300 high.
_HEX_SIZE = 300
_LINE_PITCH = 225
_FARTHEST = 1e9
_MOST_STEPS = 400

Point = tuple[float, float]


def read_worldographer(root: Element, text: str, name: str, *, features: bool = False) -> Draft:
    """Hexes keep the numbers that Worldographer prints on them, from 0000 unless set otherwise."""
    by_columns = root.get("hexOrientation", "COLUMNS") == "COLUMNS"
    if not by_columns and root.get("hexOrientation") != "ROWS":
        line = next(iter(lines_of("hexOrientation", text)), 1)
        raise bad_lines(name, [(line, _("This is not a hex map."))])
    numbering = next(root.iter("gridandnumbering"), Element("none"))
    left, top = (whole_number(numbering.get(f"numberFirst{a}", "")) or 0 for a in ("Col", "Row"))
    layouts: list[Layout] = (
        ["odd-columns", "even-columns"] if by_columns else ["odd-rows", "even-rows"]
    )
    draft = Draft(layouts[(left if by_columns else top) % 2])
    legend = (root.findtext("terrainmap") or "").strip().split("\t")
    terrains = {index.strip(): word for word, index in zip(legend[::2], legend[1::2], strict=False)}
    places: dict[Position, str] = {}
    unused = ["".join(label.itertext()).strip() for label in root.iterfind("labels/label")]
    for point, words in _place_names(root):
        place = point and _hex_at(point, by_columns=by_columns)
        unused += [words] * (place is None or places.setdefault(place, words) != words)
    mistakes, blanks = [], []
    for place, line, index in _tiles(root, text):
        if index not in terrains:
            cause = _("The file's list of terrain has no number {text}.", text=index[:40])
            mistakes.append((line, cause))
        elif terrains[index] == _BLANK:
            blanks.append((place[0] + left, place[1] + top))
        else:
            # "Classic/Flat Beach" is of the icon set "Classic".
            word = terrains[index]
            draft.captions[word] = word.rpartition("/")[2]
            labelled = place[0] + left, place[1] + top
            draft.cells.append(Cell(labelled, line, (word,), places.get(place, "")))
    if mistakes:
        raise bad_lines(name, mistakes)
    draft.remark("no-terrain", (label_at(*place) for place in blanks if has_label(place)))
    named = {cell.name for cell in draft.cells}
    draft.remark(
        "ignored-names", filter(None, [*unused, *(n for n in places.values() if n not in named)])
    )
    draft.remark("numbered", [f"{left:02}{top:02}"])
    drawn = sum(1 for tag in ("feature", "shape", "terrainAndLocation") for _one in root.iter(tag))
    for points, word in _drawings(root) if features else ():
        drawn -= 1
        crossed = dict.fromkeys(_hex_at(point, by_columns=by_columns) for point in points)
        draft.marks += (Cell((x + left, y + top), 0, (word,)) for x, y in crossed)
    draft.remark("ignored-shapes", [drawn] if drawn else [])
    return draft


def _tiles(root: Element, text: str) -> Iterator[tuple[Position, int, str]]:
    """The first grid is the map's own; any others are closer views of it."""
    starts = lines_of(r"<tilerow\b", text)
    for column, tiles in enumerate(next(root.iter("tiles"), Element("none")).findall("tilerow")):
        lines = enumerate((tiles.text or "").split("\n"), starts[column])
        filled = [(number, line.split()[0]) for number, line in lines if line.strip()]
        for row, (number, index) in enumerate(filled):
            yield (column, row), number, index


def _place_names(root: Element) -> Iterator[tuple[Point | None, str]]:
    """The labels of features, but not those that are for the game master's eyes only.

    Those of the grid's own level come first, so that a city outranks a hamlet beside it.
    """
    level = _grid_level(root)
    for feature in sorted(root.iter("feature"), key=lambda one: _level_of(one) != level):
        label = feature.find("label")
        words = "" if label is None else "".join(label.itertext()).strip()
        if (
            words
            and label is not None
            and "true" not in (feature.get("isGMOnly"), label.get("isGMOnly"))
        ):
            yield _on_grid(root, feature), words


def _drawings(root: Element) -> Iterator[tuple[list[Point], str]]:
    """Rivers, and icons that name a feature, each with points in every hex that it lies on."""
    for icon in root.iter("feature"):
        words = re.findall(r"\w+", icon.get("type", "").lower())
        point = _on_grid(root, icon)
        if point and (word := next((word for word in words if word in MARK_WORDS), None)):
            yield [point], word
    shown = f"is{_grid_level(root).title()}"
    for shape in root.iter("shape"):
        if "river" in shape.get("tags", "").lower() and shape.get(shown, "true") == "true":
            corners = list(filter(None, map(_point, shape.iter("p"))))
            yield [*corners, *(at for ends in pairwise(corners) for at in _along(*ends))], "river"


def _grid_level(root: Element) -> str:
    return next(root.iter("tiles"), Element("none")).get("viewLevel", "WORLD")


def _level_of(feature: Element) -> str:
    return next(feature.iter("location"), Element("none")).get("viewLevel", "WORLD")


def _on_grid(root: Element, feature: Element) -> Point | None:
    """Each closer level has a factor: how many of its hexes lie across one of the level above."""
    point = _point(next(feature.iter("location"), Element("none")))
    if point is None or not {own := _level_of(feature), grid := _grid_level(root)} <= {*_LEVELS}:
        return None
    first, last = sorted(map(_LEVELS.index, (own, grid)))
    between = _LEVELS[first + 1 : last + 1]
    factors = [whole_number(root.get(f"{level.lower()}Factor", "")) or 0 for level in between]
    if min(factors, default=1) < 1:
        return None
    scale = math.prod(factors) ** (1 if _LEVELS[last] == grid else -1)
    return point[0] * scale, point[1] * scale


def _along(start: Point, end: Point) -> Iterator[Point]:
    steps = min(int(math.dist(start, end) * 4 / _HEX_SIZE), _MOST_STEPS)
    for share in (step / steps for step in range(1, steps)):
        yield start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _point(element: Element) -> Point | None:
    try:
        x, y = (float(element.get(axis, "")) for axis in "xy")
    except ValueError:
        return None
    return (x, y) if abs(x) < _FARTHEST and abs(y) < _FARTHEST else None


def _hex_at(point: Point, *, by_columns: bool) -> Position:
    x, y = point if by_columns else point[::-1]
    line = round((x - _HEX_SIZE / 2) / _LINE_PITCH)
    along = math.floor(y / _HEX_SIZE - line % 2 / 2)
    return (line, along) if by_columns else (along, line)
