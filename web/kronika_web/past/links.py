"""Documents whose operations and names lead to their pages."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace

from kronika_projections.document import Block, Line, OperationLink, PageLink, Table, ThingLink
from kronika_web.markup import document_html
from kronika_web.request_context import RequestContext, address


def linked_html(ctx: RequestContext, blocks: Iterable[Block], *, titled: bool = True) -> Markup:
    def led(cell: Any) -> Any:
        if isinstance(cell, OperationLink) and not ctx.viewer:
            return PageLink(cell.text, cell.tone, address("operation", {"n": cell.operation}))
        if isinstance(cell, ThingLink):
            return PageLink(cell.text, cell.tone, story_of(ctx, cell.kind, cell.text))
        return cell

    def linked(block: Block) -> Block:
        if isinstance(block, Table):
            return replace(block, rows=[list(map(led, row)) for row in block.rows])
        if isinstance(block, Line):
            return replace(block, text=list(map(led, block.spans())))
        return block

    return document_html(map(linked, blocks), titled=titled)


def story_of(ctx: RequestContext, kind: str, name: str) -> str:
    if kind == "kingdom":
        return ctx.url("statistics", topic="growth", name=name)
    return ctx.url("biography", **{kind: name})
