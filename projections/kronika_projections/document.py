"""What is shown to people, before it is rendered for a terminal, a forum or a page.

Every string here is plain text. Only a renderer adds markup, and it escapes what it is given.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, Self

import msgspec

from kronika.core.i18n import current_language

Tone = Literal["plain", "strong", "muted", "good", "bad", "warning", "accent"]


class Span(msgspec.Struct, frozen=True):
    text: str
    tone: Tone = "plain"


class Link(Span, frozen=True):
    """It leads to a place in the same page. Outside HTML it is just its text."""

    anchor: str = ""


class OperationLink(Span, frozen=True):
    """It mentions an operation, to which a page can lead."""

    operation: int = 0


class ThingLink(Span, frozen=True):
    """It names an army, a character or a kingdom, to whose story a page can lead."""

    kind: str = ""

    @classmethod
    def to(cls, kind: str, name: str, tone: Tone = "plain") -> Self:
        return cls(name, tone, kind)


class PageLink(Span, frozen=True):
    """Only a page makes these, from the two above."""

    address: str = ""


def dated_link(when: object, operation: int | None) -> Span:
    """A player is given no operation, so his date leads nowhere."""
    return Span(str(when)) if operation is None else OperationLink(str(when), "plain", operation)


class Heading(msgspec.Struct, frozen=True):
    text: str
    level: int = 1


class Line(msgspec.Struct, frozen=True):
    """A line of prose; an empty one is a gap."""

    text: str | Sequence[Span] = ""
    tone: Tone = "plain"
    indent: int = 0

    def spans(self) -> Sequence[Span]:
        return [Span(self.text, self.tone)] if isinstance(self.text, str) else self.text

    def plain(self) -> str:
        return "".join(span.text for span in self.spans())


class Facts(msgspec.Struct, frozen=True):
    """Labels with their values, aligned."""

    pairs: Sequence[tuple[str, object]]


class Table(msgspec.Struct, frozen=True):
    """Cells are text, numbers (aligned right), spans or None."""

    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


class Verbatim(msgspec.Struct, frozen=True):
    """Text whose spacing matters, such as a template or CSV. It is never wrapped."""

    text: str | Sequence[Span]

    def spans(self) -> Sequence[Span]:
        return [Span(self.text)] if isinstance(self.text, str) else self.text


Block = Heading | Line | Facts | Table | Verbatim


class Document(tuple[Block, ...]):
    """The finished text of a result, such as a report. What it is made of is not public."""


def tabulate(rows: Iterable[Sequence[tuple[str, object]]]) -> Table:
    """From at least one row, in which each cell comes with its column's title."""
    titled = list(rows)
    return Table([title for title, _ in titled[0]], [[cell for _, cell in row] for row in titled])


def cell_span(cell: object) -> Span:
    return cell if isinstance(cell, Span) else Span("" if cell is None else str(cell))


def counted(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{what} ×{n}" if n > 1 else what for what, n in counts if n)


def number_ranges(numbers: Iterable[int]) -> str:
    """Such as "3–7, 9"."""
    grouped = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    runs = ([number for _index, number in run] for _gap, run in grouped)
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def decimal(value: float, form: str = ".1f") -> str:
    text = format(value, form)
    return text.replace(".", ",") if current_language() == "pl" else text


def percent(chance: float) -> str:
    """A chance that is not nothing never reads as 0%, nor one short of certain as 100%."""
    if 0 < chance < 0.0005:
        return f"<{decimal(0.1)}%"
    return f">{decimal(99.9)}%" if 0.9995 <= chance < 1 - 1e-12 else f"{decimal(100 * chance)}%"


def roughly(chance: float) -> str:
    """A chance that was found by trying, and is no certainty even at 0% or 100%."""
    return f"≈{chance:.0%}"
