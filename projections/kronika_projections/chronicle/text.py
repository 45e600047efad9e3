"""A book as plain blocks, for Markdown, BBCode and text, which have no pictures and no folds."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from kronika_projections.chronicle.parts import (
    Atlas,
    Book,
    Chart,
    Fold,
    Part,
    Quotation,
    Section,
    Vignette,
)
from kronika_projections.document import Block, Facts, Heading, Line, Span, Table, Verbatim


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
            case Heading() | Facts() | Table() | Verbatim():
                yield part
            case _:
                assert_never(part)
