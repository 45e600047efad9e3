"""What a chronicle is made of, beyond the blocks of any document. Only `svg` holds markup."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from kronika.core.text import _
from kronika_projections.document import Block, Line, Link, Span
from kronika_projections.maps.scene import Scene


class Quotation(NamedTuple):
    """The game master's own words."""

    text: str
    label: str  # whom they were for, unless for all


class Fold(NamedTuple):
    """Detail that stays out of sight until it is asked for."""

    summary: str
    blocks: Sequence[Block]


class Chart(NamedTuple):
    svg: str
    figures: Sequence[Block]  # folded under it, and alone where there are no pictures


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


def counted(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{what} ×{n}" if n > 1 else what for what, n in counts if n)
