"""An xlsx file's sheets as its owner sees them: with merged cells filled in, and what is hidden."""

import datetime
import io
import re
import warnings
import zipfile
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import iterparse

from kronika.core import FileProblem
from kronika.formats.text import MAX_FILE_BYTES

MAX_ROWS = 200_000
MAX_COLUMNS = 200
# Stands in a cell whose formula no spreadsheet program has worked out. No saved text can hold it.
UNCOMPUTED = "\0"


@dataclass
class Tab:
    title: str
    hidden: bool = False
    rows: dict[int, list[str]] = field(default_factory=dict)  # by number; none is empty
    hidden_rows: set[int] = field(default_factory=set)
    merged: dict[tuple[int, int], str] = field(default_factory=dict)  # a filled cell's range


def read_workbook(data: bytes, name: str) -> list[Tab]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                raise FileProblem.of("large-file", path=name, most=MAX_FILE_BYTES // 2**20)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [
                _tab(sheet, name) if sheet.sheet_state == "visible" else Tab(sheet.title, True)
                for sheet in book.worksheets
            ]
    except FileProblem:
        raise
    except Exception as error:  # a damaged workbook fails with whatever its parsers raise
        raise FileProblem.of("bad-workbook", path=name) from error


def _tab(sheet: Any, name: str) -> Tab:
    tab = Tab(sheet.title)
    sheet.reset_dimensions()  # some programs record a sheet's size wrongly
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > MAX_ROWS:
            raise FileProblem.of("many-rows", path=name, most=MAX_ROWS)
        if any(cells := [_text(value) for value in row[:MAX_COLUMNS]]):
            tab.rows[number] = cells
    # openpyxl tells the rest only of a sheet that it holds whole, which can take gigabytes.
    with sheet._get_source() as source:
        for _event, element in iterparse(source):
            _note(tab, element)
    return tab


def _note(tab: Tab, element: Any) -> None:
    from openpyxl.utils import coordinate_to_tuple, range_boundaries

    tag = element.tag.rpartition("}")[2]
    if tag == "c" and element.find("{*}f") is not None and element.get("r"):
        if not element.findtext("{*}v") and element.get("t") != "str":
            row, column = coordinate_to_tuple(element.get("r"))
            _put(tab.rows.setdefault(row, []), column - 1, UNCOMPUTED)
    elif tag == "row":
        if element.get("hidden") in ("1", "true") and element.get("r"):
            tab.hidden_rows.add(int(element.get("r")))
        element.clear()
    elif tag == "mergeCell":
        left, top, _right, bottom = (edge or 1 for edge in range_boundaries(element.get("ref")))
        text = "".join(tab.rows.get(top, [])[left - 1 : left])
        for row in range(top + 1, min(bottom, MAX_ROWS) + 1) if text else ():
            if row in tab.rows:  # a row with nothing of its own only makes the one above taller
                _put(tab.rows[row], left - 1, text)
                tab.merged[row, left - 1] = element.get("ref")


def _put(cells: list[str], index: int, text: str) -> None:
    if index < MAX_COLUMNS:
        cells += [""] * (index + 1 - len(cells))
        cells[index] = text


def _text(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        # The added 0 keeps 1.125 from being read as a number in thousands.
        return str(int(value)) if value.is_integer() else re.sub(r"\.\d{3}$", r"\g<0>0", str(value))
    return "" if value is None else str(value)
