"""BBCode, with only the tags that every forum has: b, i, u and code."""

from collections.abc import Iterable
from typing import assert_never

from kronika_projections import document
from kronika_projections.rendering.layout import Page, one_line, verbatim_text
from kronika_projections.rendering.text import table_lines

# BBCode has no escape, and some dice add-ons look even inside [code]. Full-width brackets look
# alike, and `fold` reads them as the plain ones, so a name copied from a post still matches.
_BRACKETS = str.maketrans("[]", "\uff3b\uff3d")
# Forums disagree on what [size] means, so headings do without it.
_HEADINGS = {1: "[b][u]{}[/u][/b]", 2: "[b]{}[/b]"}
# A forum shows a tag that it does not know as text, and many do not know [color].
_TONES: dict[document.Tone, str] = {"strong": "[b]{}[/b]", "muted": "[i]{}[/i]"}
_INDENT = "\u00a0" * 4  # ordinary spaces collapse


def as_bbcode(blocks: Iterable[document.Block]) -> str:
    page = Page()
    for block in blocks:
        match block:
            case document.Heading():
                page.gap()
                page.add(_HEADINGS.get(block.level, "[u]{}[/u]").format(_escape_line(block.text)))
            case document.Line():
                page.add_prose(block, _INDENT, _painted)
            case document.Facts():
                for label, value in block.pairs:
                    spans = [
                        document.Span(f"{label}:", "strong"),
                        document.Span(" "),
                        document.cell_span(value),
                    ]
                    page.add_prose(document.Line(spans), "", _painted)
            case document.Table():
                page.add(_code("\n".join(table_lines(block, _escape_line))))
            case document.Verbatim():
                page.add(_code(_escape(verbatim_text(block))))
            case _:
                assert_never(block)
    return page.text()


def _escape(text: str) -> str:
    return text.translate(_BRACKETS)


def _escape_line(text: str) -> str:
    return _escape(one_line(text))


def _code(escaped: str) -> str:
    # Forums drop a first line break, but would trim the first line's spaces without it.
    return f"[code]\n{escaped}\n[/code]"


def _painted(span: document.Span) -> str:
    return _TONES.get(span.tone, "{}").format(_escape(span.text))
