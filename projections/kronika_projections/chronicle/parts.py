"""What a chronicle is made of, and the same as plain blocks for formats that have no pictures."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from kronika.core.i18n import _
from kronika_projections.document import Block, Facts, Heading, Line, Link, Span
from kronika_projections.maps.scene import Scene
from kronika_projections.statistics.charts import Chart


class Quotation(NamedTuple):
    """The game master's own words."""

    text: str
    label: str  # whom they were for, unless for all


class Fold(NamedTuple):
    """Detail that stays out of sight until it is asked for."""

    summary: str
    blocks: Sequence[Block]


class Atlas(NamedTuple):
    scenes: Sequence[Scene]


class Vignette(NamedTuple):
    """One hex and its neighbours, if the atlas has a map of that turn."""

    turn: int
    hex: str


class Section(NamedTuple):
    kind: Literal["part", "turn", "episode", "life", "army", "topic"]
    title: str
    body: "Sequence[Part]"
    anchor: str = ""
    subtitle: str = ""
    colour: str = ""


Part = Block | Quotation | Fold | Chart | Atlas | Vignette | Section


class Book(NamedTuple):
    title: str
    subtitle: str
    edition: str  # whose knowledge it holds
    kingdoms: dict[str, str]  # with their colours
    figures: Sequence[tuple[str, object]]
    parts: Sequence[Section]


def tell_turns(first: int, last: int) -> str:
    if first == last:
        return _("Turn {turn}", turn=first)
    return _("Turns {first}–{last}", first=first, last=last)


def turn_anchor(turn: int) -> str:
    return f"turn-{turn}"


def dated(turn: int, told_in: int, spans: Iterable[Span]) -> Line:
    """A line of a biography, which leads to its turn in the story."""
    date = Link(tell_turns(turn, turn), "muted", turn_anchor(told_in))
    return Line([date, Span(": ", "muted"), *spans], indent=1)


def as_blocks(book: Book, *, rounds: bool) -> Iterator[Block]:
    yield Heading(book.title)
    yield from (Line(words) for words in (book.subtitle, book.edition) if words)
    if book.figures:
        yield Facts(book.figures)
    yield from _blocks(book.parts, 2, rounds)


def _blocks(parts: Iterable[Part], level: int, rounds: bool) -> Iterator[Block]:
    for part in parts:
        match part:
            case Section():
                yield Heading(part.title, level)
                yield from [Line(part.subtitle, "muted")] if part.subtitle else []
                yield from _blocks(part.body, level + 1, rounds)
                yield Line()
            case Quotation():
                label = [Span(f"({part.label}) ", "muted")] if part.label else []
                yield from (Line([*label, Span(part.text, "accent")]), Line())
            case Fold():
                yield from [Line(), *part.blocks] if rounds else []
            case Chart():
                yield from part.figures
            case Atlas() | Vignette():
                pass
            case Line():
                yield Line(part.spans(), indent=min(part.indent, 1))
            case _:
                yield part
