"""What the renderers share: harmless characters, lines of spans, and aligned columns."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from numbers import Number

from kronika_projections.document import Span, Table, Verbatim, cell_span

_BREAK = re.compile("\r\n?|[\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", _BREAK.sub("\n", text))


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ").replace("\t", " ")


def split_lines(spans: Iterable[Span]) -> list[list[Span]]:
    """Spans by line, with no empty ones, and neighbours of one tone joined."""
    lines: list[list[Span]] = [[]]
    for span in spans:
        for index, text in enumerate(printable(span.text).split("\n")):
            if index:
                lines.append([])
            line = lines[-1]
            if line and line[-1].tone == span.tone:
                line[-1] = Span(line[-1].text + text, span.tone)
            elif text:
                line.append(Span(text, span.tone))
    return lines


def verbatim_text(block: Verbatim) -> str:
    text = block.text if isinstance(block.text, str) else "".join(s.text for s in block.text)
    return printable(text).removesuffix("\n")


def numeric_columns(table: Table) -> list[bool]:
    filled = (
        [row[index] for row in table.rows if row[index] not in (None, "")]
        for index in range(len(table.columns))
    )
    return [bool(cells) and all(isinstance(cell, Number) for cell in cells) for cells in filled]


def width(text: str) -> int:
    """How many cells of a fixed-width font the text fills."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
        if not unicodedata.combining(c)
    )


def grid(table: Table, escape: Callable[[str], str] = str) -> list[str]:
    """A table's lines for a fixed-width font."""
    headed = any(table.columns)
    rows = [
        [escape(one_line(cell_span(cell).text)) for cell in row]
        for row in [*[table.columns] * headed, *table.rows]
    ]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    if headed:
        rows.insert(1, ["-" * most for most in widths])
    numeric = numeric_columns(table)

    def padded(text: str, column: int) -> str:
        room = " " * (widths[column] - width(text))
        return room + text if numeric[column] else text + room

    return ["  ".join(padded(text, i) for i, text in enumerate(row)).rstrip() for row in rows]


class Page:
    """Lines of output, in which gaps never pile up."""

    def __init__(self) -> None:
        self._lines: list[str] = []

    def add(self, *lines: str) -> None:
        self._lines += lines

    def gap(self) -> None:
        if self._lines and self._lines[-1]:
            self._lines.append("")

    def apart(self, *lines: str) -> None:
        self.gap()
        self.add(*lines)
        self.gap()

    def text(self) -> str:
        text = "\n".join(self._lines).rstrip("\n")
        return text and text + "\n"
