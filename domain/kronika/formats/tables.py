"""Spreadsheets as people save them: CSV in any dialect and encoding, or xlsx."""

import csv
import datetime
import io
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

import msgspec

from kronika.core import BadInput, FileProblem, bad_lines
from kronika.core.i18n import _, current_language
from kronika.core.names import fold, fold_id
from kronika.formats.text import decode_text, tidy_text, unfenced
from kronika.formats.workbooks import MAX_COLUMNS, MAX_ROWS, UNCOMPUTED, Tab, read_workbook
from kronika.rulesets.common.sheet_remarks import (
    SheetRemark,
    SheetRemarkKind,
    on_sheet,
    some_of,
    tell_sheet_remark,
)

TOTALS = {"total", "totals", "sum", "razem", "suma", "lacznie", "ogolem"}
BLANKS = {"", "-", "–", "—", "n/a"}
YES = {"yes", "y", "true", "x", "1", "tak", "t", "prawda"}
NO = {"no", "n", "false", "0", "nie", "falsz"}
_HEADER_WITHIN_ROWS = 30
_DELIMITERS = ",;\t|"
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_WHOLE_NUMBER = re.compile(
    r"([+-]?(?:[0-9]{1,9}|[1-9][0-9]{0,2}(?:[ ,.'’][0-9]{3}){1,2}))(?:[.,]0{1,2})?"
)
# A terminal obeys some of these, and a workbook that holds one cannot be opened.
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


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
    sheet: str = ""  # its title, in a workbook


class Worksheet(msgspec.Struct, frozen=True):
    """The rows of a CSV file, or of every visible sheet of a workbook that has the header."""

    rows: list[SheetRow]
    ignored_columns: list[str]  # headings that meant nothing, for the caller to mention
    remarks: tuple[SheetRemark, ...]

    def place_of(self, row: SheetRow) -> str:
        """The title that a mistake needs beside its line."""
        return row.sheet if self.rows[0].sheet != self.rows[-1].sheet else ""


class Columns(NamedTuple):
    headings: Mapping[str, Collection[str]]  # each column's id, with its other headings
    required: Sequence[Collection[str]]  # a header has all the ids of one of these
    # Headings that may mean something else, and so count only where the header needs them.
    doubtful: Mapping[str, Collection[str]] = {}
    shown: Callable[[str], str] = str  # a column's heading in the reader's language


def polish_first(headings: Mapping[str, Collection[str]]) -> Callable[[str], str]:
    """Names a column by its id or, in Polish, by the first of its other headings."""
    return lambda id: next(iter(headings[id]), id) if current_language() == "pl" else id


class _Header(NamedTuple):
    tab: Tab
    line: int
    ids: dict[int, str]  # by the column's index
    missing: list[str]


def read_sheet(data: bytes, name: str, columns: Columns) -> Worksheet:
    """Find each sheet's header row, and read what is below it. A date reads as YYYY-MM-DD."""
    is_workbook = data[:2] == b"PK"
    tabs = read_workbook(data, name) if is_workbook else list(_csv_readings(data, name))
    for tab in tabs:
        tidied = ((line, list(map(_tidy, cells))) for line, cells in sorted(tab.rows.items()))
        tab.rows = {line: cells for line, cells in tidied if any(cells)}
    found = [header for tab in tabs if (header := _header(tab, columns))]
    best = min(found, key=_rank, default=None)
    if best is None or best.missing:
        raise _no_header(name, columns, best, tabs)
    headers = [one for one in found if not one.missing] if is_workbook else [best]
    said: dict[SheetRemarkKind, list[str]] = defaultdict(list)
    for tab in tabs if is_workbook and len(tabs) > 1 else ():
        if any(one.tab is tab for one in headers):
            said["sheets-read"].append(tab.title)
        elif tab.hidden or tab.rows:
            said["hidden-sheets" if tab.hidden else "other-sheets"].append(tab.title)
    rows = [row for one in headers for row in _rows(name, one, said, len(headers) > 1)]
    ignored = (
        cell
        for one in headers
        for index, cell in enumerate(one.tab.rows[one.line])
        if cell and index not in one.ids
    )
    remarks = (
        SheetRemark(kind, tuple(dict.fromkeys(about))) for kind, about in said.items() if about
    )
    return Worksheet(rows, list(dict.fromkeys(ignored)), tuple(remarks))


def _header(tab: Tab, columns: Columns) -> _Header | None:
    sure = {_key(text): id for id, others in columns.headings.items() for text in (id, *others)}
    doubtful = {_key(text): id for id, others in columns.doubtful.items() for text in others}

    def lacking(ids: Mapping[int, str]) -> list[str]:
        return min(
            ([id for id in way if id not in ids.values()] for way in columns.required), key=len
        )

    found = []
    for line, cells in islice(tab.rows.items(), _HEADER_WITHIN_ROWS):
        keys = dict(enumerate(map(_key, cells)))
        ids = {index: sure[key] for index, key in keys.items() if key in sure}
        for key, id in doubtful.items() if ids and lacking(ids) else ():
            ids |= {n: id for n in keys if keys[n] == key and id not in ids.values()}
        found += [_Header(tab, line, ids, lacking(ids))] * bool(ids)
    return min(found, key=_rank, default=None)


def _rank(header: _Header) -> tuple[bool, int, int]:
    return bool(header.missing), -len(set(header.ids.values())), header.line


def _no_header(name: str, columns: Columns, best: _Header | None, tabs: list[Tab]) -> FileProblem:
    every = ", ".join(map(columns.shown, columns.headings))
    hints = [_("The columns that it may have are: {columns}.", columns=every)]
    cells = enumerate(best.tab.rows[best.line]) if best else ()
    if best and (strange := [cell for index, cell in cells if cell and index not in best.ids]):
        hints.insert(0, _("These headings were not understood: {items}.", items=some_of(strange)))
    if hidden := tuple(tab.title for tab in tabs if tab.hidden):
        hints.append(tell_sheet_remark(SheetRemark("hidden-sheets", hidden)))
    missing = map(columns.shown, best.missing if best else columns.required[0])
    return FileProblem.of("no-header", " ".join(hints), path=name, columns=", ".join(missing))


def _rows(
    name: str, header: _Header, said: dict[SheetRemarkKind, list[str]], several: bool
) -> list[SheetRow]:
    """Adds to `said` what it leaves out or fills in."""
    tab, headings = header.tab, header.tab.rows[header.line]
    sheet = tab.title if several else ""

    def note(kind: SheetRemarkKind, about: Iterable[object]) -> None:
        said[kind] += (f"{sheet}!{one}" if sheet else str(one) for one in about)

    rows, mistakes = [], []
    for line, cells in tab.rows.items():
        filled = {n: cells[n] for n in header.ids if n < len(cells) and cells[n]}
        if line <= header.line or all(text == headings[n] for n, text in filled.items()):
            continue
        values: dict[str, str] = {}
        for index, text in filled.items():
            if values.setdefault(id := header.ids[index], text) != text:
                mistakes.append(
                    (line, _("Two columns give “{column}”, and they differ.", column=id))
                )
        rows.append(SheetRow(line, values, tab.title))
    if _ends_with_totals(rows):
        note("totals", [rows.pop().line])
    mistakes += ((row.line, _uncomputed(row)) for row in rows if UNCOMPUTED in row.cells.values())
    if mistakes:
        raise bad_lines(name, [(line, on_sheet(sheet, cause)) for line, cause in mistakes])
    read = {row.line for row in rows}
    note("above-header", (line for line in tab.rows if line < header.line))
    note("hidden-rows", sorted(tab.hidden_rows & read))
    note(
        "merged-cells",
        (at for (row, n), at in tab.merged.items() if row in read and n in header.ids),
    )
    return rows


def _uncomputed(row: SheetRow) -> str:
    columns = ", ".join(id for id, text in row.cells.items() if text == UNCOMPUTED)
    return str(BadInput.of("uncomputed-formula", column=columns))


def whole_number(cell: str) -> int | None:
    """Reads 12, 12.0, 12,00, and thousands as 1 200, 1,200 or 1.200."""
    match = _WHOLE_NUMBER.fullmatch(cell.replace("\u2212", "-").replace("\u2013", "-"))
    return int(re.sub("[^0-9-]", "", match[1])) if match else None


def number_in(column: str, cell: str, decoration: str = "") -> int:
    """`decoration` is a pattern for what may stand around the number."""
    if (number := whole_number(re.sub(decoration, "", cell))) is None:
        raise BadInput.of("cell-not-number", column=column, text=cell)
    return number


def answer_in(column: str, cell: str) -> bool:
    if fold(cell) not in YES | NO:
        raise BadInput.of("cell-not-yes-no", column=column, text=cell)
    return fold(cell) in YES


def csv_text(
    header: Sequence[str], rows: Iterable[Sequence[object]], *, semicolons: bool = False
) -> str:
    """CSV in which text stays text. Polish Excel wants `semicolons`, and so decimal commas."""

    def cell(value: object) -> object:
        if isinstance(value, str):
            return "'" * value.lstrip(" ").startswith(_FORMULA_START) + writable(value)
        is_fraction = semicolons and isinstance(value, float | Decimal)
        return str(value).replace(".", ",") if is_fraction else value

    output = io.StringIO()
    writer = csv.writer(output, delimiter=";" if semicolons else ",", lineterminator="\n")
    writer.writerows(map(cell, row) for row in (header, *rows))
    return output.getvalue()


def excel_wants_semicolons() -> bool:
    """It splits at the separator of its own language, which is likely the reader's."""
    return current_language() == "pl"


def writable(text: str) -> str:
    return _UNWRITABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def _ends_with_totals(rows: Sequence[SheetRow]) -> bool:
    """Whether the last row is called a total, and its numbers really are the sums."""
    if len(rows) < 2 or not any(_key(text) in TOTALS for text in rows[-1].cells.values()):
        return False
    return (len(rows) > 2 or UNCOMPUTED in rows[-1].cells.values()) and all(
        whole_number(text) in (None, sum(whole_number(r.cells.get(id, "")) or 0 for r in rows[:-1]))
        for id, text in rows[-1].cells.items()
    )


def _key(heading: str) -> str:
    return fold_id(heading.strip(" :*#."))


def _tidy(cell: str) -> str:
    text = tidy_text(cell).strip()
    if wrapped := re.fullmatch(r'="(.*)"', text):
        return wrapped[1]
    return text[1:] if text[:1] == "'" and text[1:].startswith(_FORMULA_START) else text


def _csv_readings(data: bytes, name: str) -> Iterator[Tab]:
    """One for each delimiter; the header decides between them."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileProblem.of("bad-workbook", path=name)
    text = unfenced(decode_text(data, name))
    for delimiter in [d for d in _DELIMITERS if d in text] or [","]:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, row[:MAX_COLUMNS]) for row in islice(reader, MAX_ROWS + 1)]
        except csv.Error as error:
            raise bad_lines(name, [(reader.line_num, str(error))]) from error
        if reader.line_num > MAX_ROWS:
            raise FileProblem.of("many-rows", path=name, most=MAX_ROWS)
        yield Tab("", rows=dict(rows))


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
