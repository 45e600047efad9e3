"""SQL over a campaign in one call, and its results for people and for spreadsheets."""

from collections.abc import Iterator, Sequence
from typing import Unpack

import msgspec
from duckdb import DuckDBPyConnection

from kronika.campaign import Campaign
from kronika.core import Refusal, Value
from kronika.core.i18n import _, ngettext
from kronika.formats.tables import csv_text
from kronika_projections.document import Block, Facts, Line, Span, Table
from kronika_projections.viewpoint import Viewpoint
from kronika_projections.views.presenters import shows
from kronika_projections.warehouse import queries
from kronika_projections.warehouse.exports import FileFormat, export_query, notebook_connection
from kronika_projections.warehouse.history import History
from kronika_projections.warehouse.schema import public_views

ROWS_ON_SCREEN = 200
_WRAPS_WELL = 20


class ViewList(Value, frozen=True):
    views: tuple[queries.ViewInfo, ...]


def connect(campaign: Campaign, **view: Unpack[Viewpoint]) -> DuckDBPyConnection:
    """A DuckDB database of your own, in memory, with a copy of every view as it now stands."""
    with History(campaign, **view) as history:
        return notebook_connection(history)


def query(
    campaign: Campaign,
    sql: str,
    *,
    limit: int = queries.DEFAULT_ROWS,
    timeout: float = queries.DEFAULT_SECONDS,
    **view: Unpack[Viewpoint],
) -> queries.QueryResult:
    """Run one SELECT that can reach no file or setting, for at most `timeout` seconds."""
    with History(campaign, **view) as history:
        return queries.run_query(history, sql, limit=limit, timeout=timeout)


def list_views(campaign: Campaign, **view: Unpack[Viewpoint]) -> ViewList:
    """What a query can read, with each column's type."""
    with History(campaign, **view) as history:
        return ViewList(tuple(queries.describe(history)))


def as_csv(result: queries.QueryResult, *, semicolons: bool = False) -> str:
    """A truncated result is refused, since CSV has no place to say that rows are missing."""
    rows = ([_flat(cell) for cell in row] for row in whole(result).rows)
    return csv_text(result.columns, rows, semicolons=semicolons)


def query_file(
    history: History,
    sql: str,
    suffix: str,
    limit: int | None = None,
    seconds: int = queries.DEFAULT_SECONDS,
    *,
    semicolons: bool = False,
) -> bytes:
    """A .csv, .json, .parquet or .duckdb file. Whoever gives a limit knows that rows may lack."""
    if suffix in (".parquet", ".duckdb"):
        format: FileFormat = "parquet" if suffix == ".parquet" else "duckdb"
        return export_query(history, sql, format, limit, seconds)
    most = queries.DEFAULT_ROWS if limit is None else limit
    result = queries.run_query(history, sql, limit=most, timeout=seconds)
    result = whole(result) if limit is None else result
    if suffix == ".json":
        return msgspec.json.encode(result)
    # Without the mark, Excel misreads Polish letters.
    rows = msgspec.structs.replace(result, truncated=False)
    return as_csv(rows, semicolons=semicolons).encode("utf-8-sig")


def view_files(
    history: History, suffix: str, *, semicolons: bool = False
) -> Iterator[tuple[str, bytes]]:
    for view in public_views():
        yield view + suffix, query_file(history, view, suffix.lower(), semicolons=semicolons)


def whole(result: queries.QueryResult) -> queries.QueryResult:
    if result.truncated:
        raise Refusal.of("many-results", most=len(result.rows))
    return result


def _flat(cell: object) -> object:
    if isinstance(cell, list):
        return ", ".join(str(_flat(item)) for item in cell)
    return msgspec.json.encode(cell).decode() if isinstance(cell, dict | bool) else cell


@shows(ViewList)
def _views(found: ViewList) -> Iterator[Block]:
    for view in found.views:
        yield Line([Span(view.name, "accent"), Span(f"  {view.about}")])
        yield Line(", ".join(view.columns), "muted", indent=1)


def result_blocks(result: queries.QueryResult, width: int | None = None) -> Iterator[Block]:
    """A table; or row after row, where a table would not be readable in `width` characters."""
    rows = [
        [float(f"{cell:.10g}") if isinstance(cell, float) else _flat(cell) for cell in row]
        for row in result.rows
    ]
    if width is None or not rows or _least_width(result.columns, rows) <= width:
        yield Table(result.columns, rows)
    else:
        for row in rows:
            pairs = zip(result.columns, row, strict=True)
            yield from (Facts([pair for pair in pairs if pair[1] is not None]), Line())
    count = ngettext("{n} row", "{n} rows", len(rows))
    if result.truncated:
        more = _("{rows} shown; there are more. --limit N gives more of them.", rows=count)
        yield Line(more, "warning")
    else:
        yield Line(count, "muted")


shows(queries.QueryResult)(result_blocks)


def _least_width(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> int:
    """Only long cells can wrap well."""
    widths = (max(len(str(cell)) for cell in cells) for cells in zip(columns, *rows, strict=True))
    return sum(min(width, _WRAPS_WELL) + 3 for width in widths) - 3
