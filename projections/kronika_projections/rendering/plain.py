"""Plain text, for a file or an e-mail. Lines are left for the reader's program to wrap."""

from collections.abc import Iterable
from typing import assert_never

from kronika_projections.document import Block, Facts, Heading, Line, Table, Verbatim, cell_span
from kronika_projections.rendering.layout import (
    Page,
    grid,
    one_line,
    split_lines,
    verbatim_text,
    width,
)

_UNDERLINES = {1: "=", 2: "-"}


def as_text(blocks: Iterable[Block]) -> str:
    page = Page()
    for block in blocks:
        match block:
            case Heading():
                title = one_line(block.text)
                page.gap()
                page.add(title)
                if block.level in _UNDERLINES:
                    page.add(_UNDERLINES[block.level] * width(title))
            case Line():
                for spans in split_lines(block.spans()):
                    if spans:
                        page.add("  " * block.indent + "".join(span.text for span in spans))
                    else:
                        page.gap()
            case Facts():
                pairs = [(label, cell_span(value)) for label, value in block.pairs]
                page.add(*grid(Table(("", ""), pairs)))
            case Table():
                page.add(*grid(block))
                page.gap()
            case Verbatim():
                page.add(verbatim_text(block))
            case _:
                assert_never(block)
    return page.text()
