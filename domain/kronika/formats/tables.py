"""Spreadsheets as people save them: CSV in any dialect and encoding, or xlsx."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice

import msgspec

from kronika.core import BadInput, FileProblem, bad_lines
from kronika.core.i18n import _
from kronika.core.names import fold, fold_id
from kronika.formats.text import MAX_FILE_BYTES, decode_text, tidy_text, unfenced

MAX_ROWS = 200_000
TOTALS = {"total", "totals", "sum", "razem", "suma", "lacznie", "ogolem"}
BLANKS = {"", "-", "–", "—", "n/a"}
YES = {"yes", "y", "true", "x", "1", "tak", "t", "prawda"}
NO = {"no", "n", "false", "0", "nie", "falsz"}
_MAX_COLUMNS = 200
_HEADER_WITHIN_ROWS = 30
_DELIMITERS = ",;\t|"
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_WHOLE_NUMBER = re.compile(r"([+-]?(?:[0-9]{1,9}|[0-9]{1,3}(?: [0-9]{3}){1,2}))(?:[.,]0{1,2})?")

_Grid = list[tuple[int, list[str]]]

_MONTHS = {
    prefix: number
    for names in (
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "sty lut mar kwi maj cze lip sie wrz paz lis gru",
    )
    for number, prefix in enumerate(names.split(), 1)
}
_DAY_ZERO = datetime.date(1899, 12, 30)
_SERIALS = range(36_526, 73_051)  # the years 2000 to 2099


class SheetRow(msgspec.Struct, frozen=True):
    line: int
    cells: dict[str, str]  # by the caller's column ids; empty cells are left out


class Worksheet(msgspec.Struct, frozen=True):
    rows: list[SheetRow]
    ignored_columns: list[str]  # headings that meant nothing, for the caller to mention


def read_sheet(
    data: bytes, name: str, columns: Mapping[str, Collection[str]], required: Collection[str]
) -> Worksheet:
    """Find the header row and read what is below it.

    `columns` maps each column's id to its other headings. An xlsx date reads as YYYY-MM-DD.
    """
    headings = {_key(text): id for id, others in columns.items() for text in (id, *others)}
    candidates = [
        (len(set(found.values())), -index, grid, found)
        for grid in (_xlsx_grids(data, name) if data[:2] == b"PK" else _csv_grids(data, name))
        for index, (_line, cells) in enumerate(grid[:_HEADER_WITHIN_ROWS])
        if (found := {n: headings[_key(c)] for n, c in enumerate(cells) if _key(c) in headings})
    ]
    _count, above, grid, found = max(
        candidates,
        key=lambda one: (set(required) <= set(one[3].values()), one[:2]),
        default=(0, 0, [], {}),
    )
    if missing := [id for id in required if id not in found.values()] or (not found and [*columns]):
        raise FileProblem.of(
            "no-header",
            _("The columns that it may have are: {columns}.", columns=", ".join(columns)),
            path=name,
            columns=", ".join(missing),
        )
    (_line, header), *body = grid[-above:]
    rows = [_row(name, line, cells, found) for line, cells in body if cells != header]
    ignored = [cell for n, cell in enumerate(header) if cell and n not in found]
    rows = [row for row in rows if row.cells]
    return Worksheet(rows[:-1] if _ends_with_totals(rows) else rows, ignored)


def whole_number(cell: str) -> int | None:
    """Reads 12, 12.0, 12,00 and 1 200. "1,200" could be either, and is None."""
    match = _WHOLE_NUMBER.fullmatch(cell.replace("\u2212", "-").replace("\u2013", "-"))
    return int(match[1].replace(" ", "")) if match else None


def number_in(column: str, cell: str, decoration: str = "") -> int:
    """`decoration` is a pattern for what may stand around the number."""
    if (number := whole_number(re.sub(decoration, "", cell))) is None:
        raise BadInput.of("cell-not-number", column=column, text=cell)
    return number


def answer_in(column: str, cell: str) -> bool:
    if fold(cell) not in YES | NO:
        raise BadInput.of("cell-not-yes-no", column=column, text=cell)
    return fold(cell) in YES


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    """CSV in which text that a spreadsheet would take for a formula stays text."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter, lineterminator="\n")
    for row in (header, *rows):
        writer.writerow(
            f"'{cell}"
            if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_START)
            else cell
            for cell in row
        )
    return output.getvalue()


def _ends_with_totals(rows: Sequence[SheetRow]) -> bool:
    """Whether the last row is called a total, and its numbers really are the sums."""
    if len(rows) < 3 or not any(_key(text) in TOTALS for text in rows[-1].cells.values()):
        return False
    return all(
        whole_number(text) in (None, sum(whole_number(r.cells.get(id, "")) or 0 for r in rows[:-1]))
        for id, text in rows[-1].cells.items()
    )


def _key(heading: str) -> str:
    return fold_id(heading.strip(" :*#."))


def _row(name: str, line: int, cells: list[str], columns: Mapping[int, str]) -> SheetRow:
    values: dict[str, str] = {}
    for index, id in columns.items():
        cell = cells[index] if index < len(cells) else ""
        if cell and values.setdefault(id, cell) != cell:
            conflict = _("Two columns give “{column}”, and they differ.", column=id)
            raise bad_lines(name, [(line, conflict)])
    return SheetRow(line, values)


def _tidy(cell: str) -> str:
    text = tidy_text(cell).strip()
    if wrapped := re.fullmatch(r'="(.*)"', text):
        return wrapped[1]
    return text[1:] if text[:1] == "'" and text[1:].startswith(_FORMULA_START) else text


def _grid(name: str, rows: Iterable[tuple[int, Sequence[str]]]) -> _Grid:
    grid = []
    for line, cells in rows:
        if line > MAX_ROWS:
            raise FileProblem.of("many-rows", path=name, most=MAX_ROWS)
        if any(tidied := [_tidy(cell) for cell in cells[:_MAX_COLUMNS]]):
            grid.append((line, tidied))
    return grid


def _csv_grids(data: bytes, name: str) -> Iterator[_Grid]:
    """One reading for each delimiter; the header decides between them."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileProblem.of("bad-workbook", path=name)
    text = unfenced(decode_text(data, name))
    for delimiter in [d for d in _DELIMITERS if d in text] or [","]:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            yield _grid(name, [(reader.line_num, cells) for cells in islice(reader, MAX_ROWS + 1)])
        except csv.Error as error:
            raise bad_lines(name, [(reader.line_num, str(error))]) from error


def _xlsx_grids(data: bytes, name: str) -> list[_Grid]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                raise FileProblem.of("large-file", path=name, most=MAX_FILE_BYTES // 2**20)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            grids = []
            for sheet in book.worksheets:
                # Some programs record a sheet's size wrongly.
                sheet.reset_dimensions()
                rows = ([_xlsx_text(v) for v in row] for row in sheet.iter_rows(values_only=True))
                grids.append(_grid(name, enumerate(rows, 1)))
            return grids
    except FileProblem:
        raise
    except Exception as error:  # a damaged workbook fails with whatever its parsers raise
        raise FileProblem.of("bad-workbook", path=name) from error


def _xlsx_text(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def day_and_month(cell: str) -> tuple[int, int] | None:
    """The two numbers, the lower first, of a cell such as 03.sty, 1-Mar, 2026-01-03 or 46025."""
    text = re.sub(r"[ t]\d{1,2}:\d\d.*|(?<=\d) ?r\.?$", "", fold(cell))
    if re.fullmatch(r"[0-9]{5}([.,]0+)?", text) and int(text[:5]) in _SERIALS:
        date = _DAY_ZERO + datetime.timedelta(days=int(text[:5]))
        return min(date.day, date.month), max(date.day, date.month)
    parts = re.findall(r"[0-9]{1,9}|[a-z]+", text)
    words = [part for part in parts if not part.isdigit()]
    if any(word[:3] not in _MONTHS for word in words):
        return None
    numbers = [int(part) if part.isdigit() else _MONTHS[part[:3]] for part in parts]
    padded = re.fullmatch(r"0[1-9][-./]0[1-9]\.?", text)
    if len(numbers) == 3:
        numbers = numbers[1:] if len(parts[0]) == 4 else numbers[:2]
    elif len(numbers) != 2 or not (words or padded):
        return None
    low, high = sorted(numbers)
    return (low, high) if 1 <= low <= 12 and high <= 31 else None
