"""A spreadsheet with a row for each hex: read from CSV or xlsx, and written as CSV."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import get_args

from kronika.core import bad_lines
from kronika.core.i18n import _
from kronika.core.names import find_id, fold
from kronika.formats.maps.draft import Cell, Draft
from kronika.formats.tables import (
    NO,
    YES,
    Columns,
    SheetRow,
    csv_text,
    polish_first,
    read_sheet,
    whole_number,
)
from kronika.rulesets.common.sheet_remarks import on_sheet
from kronika.rulesets.realm.land.labels import LAYOUT, Layout, Position, read_position
from kronika.rulesets.realm.land.passages import Passage
from kronika.rulesets.realm.land.queries import MapHexes

_COLUMNS = {
    "hex": ("heks", "hex id", "hex no", "hex number", "nr heksu", "numer heksu", "pole", "label"),
    "x": ("kolumna", "column", "col"),
    "y": ("wiersz", "row", "rząd"),
    "terrain": ("teren", "terrain type", "typ terenu", "rodzaj terenu", "biome"),
    "road": ("droga", "roads", "drogi"),
    "highway": ("trakt",),
    "waterfront": ("nabrzeże", "port"),
    "name": ("nazwa", "place", "miejsce"),
    "layout": ("układ",),
    "layer": ("warstwa",),
    "land features": ("cechy terenu",),
    "passage to": ("przejście do",),
    "hidden passage to": ("ukryte przejście do",),
}
_REQUIRED = [("hex", "terrain"), ("x", "y", "terrain")]
# The likeliest first, since one column is taken for each.
_DOUBTFUL = {
    "hex": (
        *("hex key", "hexkey", "hex label", "hex code", "hex ref", "hex coordinates", "hex coords"),
        *("hex nr", "hex num", "hex index", "hexes", "heksy", "id heksu", "numer pola", "nr pola"),
        *("coordinates", "coordinate", "coords", "coord", "xxyy", "współrzędne", "koordynaty"),
        *("key", "tile", "cell", "grid", "location", "position", "położenie", "pozycja"),
    ),
    "x": ("x index", "x coord", "x coordinate", "hex x"),
    "y": ("y index", "y coord", "y coordinate", "hex y"),
    "terrain": ("primary terrain", "main terrain", "base terrain", "landscape", "type", "typ"),
}
_FEATURE_COLUMNS = {"river": ("rzeka", "rivers", "rzeki"), "features": ("cechy", "feature")}
_PASSAGES = {"passage to": False, "hidden passage to": True}
_YES = {*YES, "+", "✓"}
_NO = {*NO, "-", "–", "—", "none", "brak"}
_LAYOUTS: dict[str, Layout] = {layout: layout for layout in get_args(Layout)}


def read_hex_key(data: bytes, name: str, *, added_lines: int = 0, features: bool = False) -> Draft:
    """`added_lines` counts a header that the caller put above the file's own first line."""
    columns = {**_COLUMNS, **_FEATURE_COLUMNS} if features else _COLUMNS
    sheet = read_sheet(data, name, Columns(columns, _REQUIRED, _DOUBTFUL, polish_first(columns)))
    draft, skipped, again = Draft(None), [], _overlapping(sheet.rows)
    mistakes: list[tuple[int, str]] = []
    for row in (row for row in sheet.rows if row.sheet not in again):
        line, place, earlier = row.line - added_lines, _position(row), len(mistakes)
        if place is not None:
            draft.cells.append(Cell(place, line, _words(row), row.cells.get("name", "")))
            _read_features(draft, Cell(place, line, ()), row)
            mistakes += ((line, cause) for cause in _read_underground(draft, place, row))
        elif "terrain" not in row.cells:
            skipped.append(line)
        elif "hex" in row.cells:
            mistakes.append((line, _("“{text}” is not a hex label.", text=row.cells["hex"][:40])))
        else:
            mistakes.append((line, _("The row names no hex: it needs “hex”, or “x” and “y”.")))
        if word := row.cells.get("layout"):
            layout = _LAYOUTS.get(find_id(word, _LAYOUTS) or "")
            if layout is None or draft.layout not in (None, layout):
                choices = ", ".join(_LAYOUTS)
                mistakes.append((line, _("A map has one layout, of: {choices}.", choices=choices)))
            draft.layout = draft.layout or layout
        mistakes[earlier:] = ((n, on_sheet(sheet.place_of(row), m)) for n, m in mistakes[earlier:])
    if mistakes:
        raise bad_lines(name, mistakes, sheet.ignored_columns)
    for remark in sheet.remarks:
        draft.remark(remark.kind, (one for one in remark.about if one not in again))
    draft.remark("overlapping-sheets", again)
    draft.remark("ignored-columns", sheet.ignored_columns)
    draft.remark("ignored-lines", skipped)
    return draft


def _overlapping(rows: Iterable[SheetRow]) -> list[str]:
    """A sheet that gives an earlier one's hexes is another map, such as an older copy."""
    taken: set[Position | None] = set()
    found = []
    for title, own in groupby(rows, lambda row: row.sheet):
        if taken.isdisjoint(places := set(map(_position, own)) - {None}):
            taken |= places
        else:
            found.append(title)
    return found


def _read_features(draft: Draft, cell: Cell, row: SheetRow) -> None:
    """A cell under `river` may hold the river's name."""
    river = ["river"] * (fold(row.cells.get("river", "no")) not in _NO)
    words = filter(None, map(str.strip, re.split("[,;]", row.cells.get("features", ""))))
    draft.marks.append(cell._replace(words=(*river, *words)))
    if exact := row.cells.get("land features"):
        draft.features[cell.place] = [one.strip() for one in re.split("[+]", exact) if one.strip()]


def _read_underground(draft: Draft, place: Position, row: SheetRow) -> list[str]:
    """Notes a row's layer and passages, and returns its mistakes."""
    mistakes = []
    if layer := row.cells.get("layer"):
        draft.map_layers[place] = layer
    for column, hidden in _PASSAGES.items():
        for word in filter(None, re.split(r",?\s+|;", row.cells.get(column, ""))):
            if (beyond := _label(word)) is None:
                mistakes.append(_("“{text}” is not a hex label.", text=word[:40]))
            elif beyond == place:
                mistakes.append(_("A passage cannot lead to its own hex."))
            else:
                draft.passages.append((place, beyond, hidden))
    return mistakes


def hex_key_text(found: MapHexes, *, semicolons: bool = False) -> str:
    """CSV that `read_hex_key` reads back as the same land."""
    unusual = [] if found.layout == LAYOUT.default else [found.layout]
    header = ["hex", "terrain", "road", "highway", "waterfront", "name"]
    header += ["owner", "settlement", "improvements", *["layout"] * len(unusual)]
    labels = {hex.name for hex in found.hexes}
    ways = [one for one in found.passages if labels.issuperset(one.ends)]
    marked = {hex.name: " + ".join(hex.features) for hex in found.hexes if hex.features}
    more = {"layer": found.layers, "land features": marked} | {
        column: _far_ends(one for one in ways if one.hidden == hidden)
        for column, hidden in _PASSAGES.items()
    }
    more = {column: cells for column, cells in more.items() if cells}
    return csv_text(
        [*header, *more],
        (
            [
                hex.name,
                hex.terrain,
                *("yes" * flag for flag in (hex.road, hex.highway, hex.waterfront)),
                *(hex.place, hex.owner, hex.settlement, " ".join(hex.improvements), *unusual),
                *(cells.get(hex.name, "") for cells in more.values()),
            ]
            for hex in found.hexes
        ),
        semicolons=semicolons,
    )


def _far_ends(ways: Iterable[Passage]) -> dict[str, str]:
    """Each is written once, so that taking it out of one row takes it out of the file."""
    ends: dict[str, str] = {}
    for one in ways:
        ends[one.first] = f"{ends.get(one.first, '')} {one.second}".strip()
    return ends


def _label(text: str) -> Position | None:
    """A spreadsheet that took 0203 for a number may write it back as 203.0 or 203,00."""
    number = re.fullmatch(r"([0-9]{3,4})[.,]0{1,2}", text)
    return read_position(number[1] if number else text)


def _position(row: SheetRow) -> Position | None:
    if "hex" in row.cells:
        return _label(row.cells["hex"])
    column, line = (whole_number(row.cells.get(axis, "")) for axis in "xy")
    return None if column is None or line is None else (column, line)


def _words(row: SheetRow) -> tuple[str, ...]:
    if "terrain" not in row.cells:
        return ()
    marks = {way: row.cells.get(way, "no") for way in ("road", "highway", "waterfront")}
    ways = [
        way if fold(mark) in _YES else mark for way, mark in marks.items() if fold(mark) not in _NO
    ]
    return row.cells["terrain"], *ways
