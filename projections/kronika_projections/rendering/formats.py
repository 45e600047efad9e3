"""The one way in: a document, a format, and the text or file that results."""

from collections.abc import Callable, Iterable
from typing import Literal, assert_never

from kronika_projections.document import Block, Facts, Heading, Line, Table, Verbatim, cell_span
from kronika_projections.rendering.bbcode import as_bbcode
from kronika_projections.rendering.html import as_html
from kronika_projections.rendering.layout import (
    Page,
    grid,
    one_line,
    split_lines,
    verbatim_text,
    width,
)
from kronika_projections.rendering.markdown import as_markdown

Format = Literal["text", "markdown", "bbcode", "html"]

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


_RENDERERS: dict[Format, Callable[[Iterable[Block]], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "bbcode": as_bbcode,
    "html": as_html,
}


def render_as(blocks: Iterable[Block], format: Format) -> str:
    """A document in one format. HTML is a fragment, with each tone as the class `tone-NAME`."""
    return _RENDERERS[format](blocks)


def text_file(text: str) -> bytes:
    """An older Notepad needs the mark to read Polish letters, and CRLF to break lines."""
    return text.replace("\n", "\r\n").encode("utf-8-sig")
