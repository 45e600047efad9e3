"""A spreadsheet with a row for each hex: read from CSV or xlsx, and written as CSV."""

import re
from collections.abc import Iterable
from typing import get_args

from kronika.core import bad_lines
from kronika.core.i18n import _
from kronika.core.names import find_id, fold
from kronika.formats.maps.draft import Cell, Draft
from kronika.formats.tables import NO, YES, SheetRow, csv_text, read_sheet, whole_number
from kronika.rulesets.realm.land.labels import LAYOUT, Layout, Position, read_position
from kronika.rulesets.realm.land.state import Hex

_COLUMNS = {
    "hex": ("heks", "hex id", "hex no", "hex number", "nr heksu", "numer heksu", "pole", "label"),
    "x": ("column", "col", "kolumna"),
    "y": ("row", "wiersz", "rząd"),
    "terrain": ("teren", "terrain type", "typ terenu", "rodzaj terenu", "biome"),
    "road": ("roads", "droga", "drogi"),
    "highway": ("trakt",),
    "waterfront": ("nabrzeże", "port"),
    "name": ("place", "nazwa", "miejsce"),
    "layout": ("układ",),
}
_YES = {*YES, "+", "✓"}
_NO = {*NO, "-", "–", "—", "none", "brak"}
_LAYOUTS: dict[str, Layout] = {layout: layout for layout in get_args(Layout)}


def read_hex_key(data: bytes, name: str, *, added_lines: int = 0) -> Draft:
    """`added_lines` counts a header that the caller put above the file's own first line."""
    sheet = read_sheet(data, name, _COLUMNS, ["terrain"])
    draft, mistakes, skipped = Draft(None), [], []
    for row in sheet.rows:
        line, place = row.line - added_lines, _position(row)
        if place is not None:
            draft.cells.append(Cell(place, line, _words(row), row.cells.get("name", "")))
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
    if mistakes:
        raise bad_lines(name, mistakes)
    draft.remark("ignored-columns", sheet.ignored_columns)
    draft.remark("ignored-lines", skipped)
    return draft


def hex_key_text(hexes: Iterable[Hex], layout: Layout) -> str:
    """CSV that `read_hex_key` reads back as the same land."""
    unusual = [] if layout == LAYOUT.default else [layout]
    header = ["hex", "terrain", "road", "highway", "waterfront", "name"]
    header += ["owner", "settlement", "improvements", *["layout"] * len(unusual)]
    return csv_text(
        header,
        (
            [
                hex.name,
                hex.terrain,
                *("yes" * flag for flag in (hex.road, hex.highway, hex.waterfront)),
                *(hex.place, hex.owner, hex.settlement, " ".join(hex.improvements), *unusual),
            ]
            for hex in hexes
        ),
    )


def _position(row: SheetRow) -> Position | None:
    if "hex" in row.cells:
        # A spreadsheet that took 0203 for a number may write it back as 203.0 or 203,00.
        label = row.cells["hex"]
        number = re.fullmatch(r"([0-9]{3,4})[.,]0{1,2}", label)
        return read_position(number[1] if number else label)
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
