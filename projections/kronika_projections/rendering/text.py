"""Plain text, and the tables of every format that has a fixed-width font."""

from collections.abc import Callable, Iterable, Mapping
from io import StringIO
from typing import assert_never

from kronika_projections import document
from kronika_projections.rendering.layout import Page, numeric_columns, one_line, verbatim_text

UNLIMITED_WIDTH = 10**6
_UNDERLINES = {1: "=", 2: "-"}


def as_text(blocks: Iterable[document.Block]) -> str:
    page = Page()
    for block in blocks:
        match block:
            case document.Heading():
                title = one_line(block.text)
                page.gap()
                page.add(title)
                if block.level in _UNDERLINES:
                    page.add(_UNDERLINES[block.level] * len(title))
            case document.Line():
                page.add_prose(block, "  ", lambda span: span.text)
            case document.Facts():
                margin = max((len(label) for label, _value in block.pairs), default=0) + 2
                for label, value in block.pairs:
                    page.add(
                        one_line(label.ljust(margin) + document.cell_span(value).text).rstrip()
                    )
            case document.Table():
                page.add(*table_lines(block))
                page.gap()
            case document.Verbatim():
                page.add(verbatim_text(block))
            case _:
                assert_never(block)
    return page.text()


def table_lines(
    table: document.Table,
    clean: Callable[[str], str] = one_line,
    *,
    solid_rule: bool = False,
    styles: Mapping[document.Tone, str] | None = None,
    width: int = UNLIMITED_WIDTH,
) -> list[str]:
    """`clean` makes a cell's text harmless. With Rich's `styles`, the lines are in colour."""
    from rich import box, console, rule, text
    from rich.table import Table as RichTable

    def cell(value: object) -> text.Text:
        span = document.cell_span(value)
        return text.Text(clean(span.text), style=(styles or {}).get(span.tone, ""))

    headed = any(table.columns)
    frame = box.SIMPLE_HEAD if headed and solid_rule else None
    drawn = RichTable(box=frame, show_header=headed, show_edge=False, pad_edge=False)
    for column, numeric in zip(table.columns, numeric_columns(table), strict=True):
        drawn.add_column(cell(column), justify="right" if numeric else "left", overflow="fold")
    if headed and not solid_rule:
        columns = zip(table.columns, *table.rows, strict=True)
        filled = (any(document.cell_span(value).text for value in column) for column in columns)
        drawn.add_row(*(rule.Rule(characters="-") if any_text else "" for any_text in filled))
    for row in table.rows:
        drawn.add_row(*map(cell, row))
    output = StringIO()
    console.Console(
        file=output,
        width=width,
        color_system="standard" if styles else None,
        force_terminal=False,
        force_jupyter=False,
        legacy_windows=False,
    ).print(drawn)
    return [line.rstrip() for line in output.getvalue().splitlines()]
