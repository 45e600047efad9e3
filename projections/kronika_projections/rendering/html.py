"""HTML, as a fragment or as a page. Classes: `tone-NAME`, `indent-N`, `number` and `gap`."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from html import escape
from pkgutil import get_data
from typing import assert_never

from kronika.core.i18n import current_language
from kronika_projections.document import (
    Block,
    Facts,
    Heading,
    Line,
    Link,
    PageLink,
    Span,
    Table,
    Verbatim,
    cell_span,
)
from kronika_projections.rendering.layout import numeric_columns, printable

_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main>
{body}</main>
</body>
</html>
"""


def as_html_page(blocks: Iterable[Block]) -> str:
    """It loads nothing and has no scripts."""
    shown = list(blocks)
    title = next((block.text for block in shown if isinstance(block, Heading)), "Kronika")
    style = (get_data("kronika_projections", "templates/document.css") or b"").decode()
    return _PAGE.format(
        language=current_language(),
        title=_span(Span(title)),
        style=style.replace("\r\n", "\n"),
        body=as_html(shown),
    )


def as_html(blocks: Iterable[Block]) -> str:
    return "".join(f"{line}\n" for block in blocks for line in _block(block))


def policy_hash(source: str) -> str:
    """What a Content-Security-Policy lists to allow this inline script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _block(block: Block) -> Iterator[str]:
    match block:
        case Heading():
            tag = f"h{min(block.level, 6)}"
            yield f"<{tag}>{_prose([Span(block.text)])}</{tag}>"
        case Line():
            indent = f' class="indent-{block.indent}"' if block.indent else ""
            text = _prose(block.spans())
            yield f"<p{indent}>{text}</p>" if text else '<div class="gap"></div>'
        case Facts():
            yield "<dl>"
            for label, value in block.pairs:
                yield f"<dt>{_prose([Span(label)])}</dt><dd>{_prose([cell_span(value)])}</dd>"
            yield "</dl>"
        case Table():
            yield from _table(block)
        case Verbatim():
            yield f"<pre>\n{''.join(map(_span, block.spans()))}</pre>"  # a first break is dropped
        case _:
            assert_never(block)


def _span(span: Span) -> str:
    text = escape(printable(span.text))
    if isinstance(span, Link):
        text = f'<a href="#{escape(span.anchor)}">{text}</a>'
    elif isinstance(span, PageLink):
        text = f'<a href="{escape(span.address)}">{text}</a>'
    if span.tone == "plain" or not text:
        return text
    tag = "strong" if span.tone == "strong" else "span"
    return f'<{tag} class="tone-{span.tone}">{text}</{tag}>'


def _prose(spans: Iterable[Span]) -> str:
    return "".join(map(_span, spans)).replace("\n", "<br>")


def _table(table: Table) -> Iterator[str]:
    classes = [' class="number"' if right else "" for right in numeric_columns(table)]

    def row(cells: Iterable[object], opening: str, closing: str) -> str:
        pairs = zip(cells, classes, strict=True)
        inner = (f"<{opening}{kind}>{_prose([cell_span(c)])}</{closing}>" for c, kind in pairs)
        return f"<tr>{''.join(inner)}</tr>"

    yield "<table>"
    if any(table.columns):
        yield "<thead>" + row(table.columns, 'th scope="col"', "th") + "</thead>"
    yield "<tbody>"
    yield from (row(cells, "td", "td") for cells in table.rows)
    yield "</tbody></table>"
