"""What the renderers share: harmless characters, lines of spans, and pages of lines."""

import re
from collections.abc import Callable, Iterable
from numbers import Number

from kronika_projections.document import Line, Span, Table, Verbatim

_BREAK = re.compile("\r\n?|[\x85\u2028\u2029]")
_CONTROL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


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
    return printable("".join(span.text for span in block.spans())).removesuffix("\n")


def numeric_columns(table: Table) -> list[bool]:
    filled = (
        [row[index] for row in table.rows if row[index] not in (None, "")]
        for index in range(len(table.columns))
    )
    return [bool(cells) and all(isinstance(cell, Number) for cell in cells) for cells in filled]


class Page:
    """Lines of output, in which gaps never pile up."""

    def __init__(self) -> None:
        self._lines: list[str] = []

    def add(self, *lines: str) -> None:
        self._lines += lines

    def add_prose(self, line: Line, indent: str, paint: Callable[[Span], str]) -> None:
        for spans in split_lines(line.spans()):
            if spans:
                self.add(indent * line.indent + "".join(map(paint, spans)))
            else:
                self.gap()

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
