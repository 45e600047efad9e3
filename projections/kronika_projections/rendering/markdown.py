"""Markdown: CommonMark, with GitHub's tables."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import assert_never

from kronika_projections.document import (
    Block,
    Facts,
    Heading,
    Line,
    Span,
    Table,
    Verbatim,
    cell_span,
)
from kronika_projections.rendering.layout import (
    Page,
    numeric_columns,
    one_line,
    split_lines,
    verbatim_text,
)

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$&]")
_OPENS_A_BLOCK = re.compile(r"^(?:[0-9]+(?=[.)](?:\s|$))|(?=[-+=:]))")
_BOLD_PART = re.compile(r"(\W*)(.*?)(\W*)")
_LINE_BREAK = "  \n"


def as_markdown(blocks: Iterable[Block]) -> str:
    page = Page()
    for are_lines, run in groupby(blocks, lambda block: isinstance(block, Line)):
        group = list(run)
        if are_lines:
            _add_lines(page, [block for block in group if isinstance(block, Line)])
        for block in group:
            if not isinstance(block, Line):
                page.apart(*_block(block))
    return page.text()


def _block(block: Heading | Facts | Table | Verbatim) -> Iterator[str]:
    match block:
        case Heading():
            yield f"{'#' * min(block.level, 6)} {_escape(one_line(block.text))}"
        case Facts():
            for label, value in block.pairs:
                spans = [Span(label, "strong"), Span(": "), cell_span(value)]
                yield "- " + _prose([Span(one_line(span.text), span.tone) for span in spans])
        case Table():
            yield _row(block.columns)
            yield "|" + "".join("--:|" if right else "---|" for right in numeric_columns(block))
            yield from map(_row, block.rows)
        case Verbatim():
            text = verbatim_text(block)
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            yield f"{fence}\n{text}\n{fence}"
        case _:
            assert_never(block)


def _add_lines(page: Page, lines: Sequence[Line]) -> None:
    """Unindented lines make paragraphs, and indented ones a list."""
    texts = [(line.indent, _prose(spans)) for line in lines for spans in split_lines(line.spans())]
    for (filled, indented), run in groupby(texts, lambda pair: (bool(pair[1]), pair[0] > 0)):
        if filled and indented:
            page.gap()
            depth = 0
            for indent, text in run:
                depth = min(indent, depth + 1)  # a skipped level would be read as code
                page.add("  " * (depth - 1) + f"- {text}")
        elif filled:
            page.apart(_LINE_BREAK.join(text for _indent, text in run))


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _inline(span: Span) -> str:
    parts = _BOLD_PART.fullmatch(span.text) if span.tone == "strong" else None
    if parts is None or not parts[2]:
        return _escape(span.text)
    # Stars that touch punctuation on their inner side may not count as emphasis.
    before, bold, after = map(_escape, parts.groups())
    return f"{before}**{bold}**{after}"


def _prose(spans: Sequence[Span]) -> str:
    if len(spans) == 1 and spans[0].tone == "strong" and (whole := spans[0].text.strip()):
        return f"**{_escape(whole)}**"
    return _OPENS_A_BLOCK.sub(r"\g<0>\\", "".join(map(_inline, spans)).strip())


def _row(cells: Iterable[object]) -> str:
    spans = map(cell_span, cells)
    return f"| {' | '.join(_inline(Span(one_line(s.text), s.tone)) for s in spans)} |"
