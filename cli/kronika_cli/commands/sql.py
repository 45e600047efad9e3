import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated

import msgspec
from typer import Argument, Option

from kronika.core import BadInput, Refusal
from kronika.core.i18n import N_, _, ngettext
from kronika.formats.tables import csv_text
from kronika_cli.handlers import NUMBERS, Call, Reply, Task, first_word, handler
from kronika_cli.histories import history_of
from kronika_cli.parsing.options import READING
from kronika_projections.document import Block, Facts, Line, Span, Table, Verbatim

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History
    from kronika_projections.warehouse.queries import QueryResult

first_word("sql", NUMBERS)

_ROWS_ON_SCREEN = 200
_WRAPS_WELL = 20
_SUFFIXES = (".csv", ".json", ".parquet", ".duckdb")


@handler(
    "sql",
    help=N_("Query the campaign's history in SQL. With no query, list the views."),
    epilog='sql "select roller, avg(face) from rolls where sides = 20 group by all"\n'
    "sql ledger --csv\nsql --file question.sql --output answer.parquet\n"
    "sql --output history.duckdb",
)
def sql(
    query: Annotated[
        str, Argument(help=N_("One SELECT in double quotes, or the name of a view."))
    ] = "",
    file: Annotated[
        str, Option("--file", metavar="FILE", help=N_("Read the query from a file."))
    ] = "",
    csv: Annotated[bool, Option("--csv", help=N_("Print CSV."))] = False,
    output: Annotated[
        str,
        Option(
            metavar="FILE",
            help=N_("Write a .csv, .json, .parquet or .duckdb file; with no query, of every view."),
        ),
    ] = "",
    limit: Annotated[int | None, Option(metavar="N", help=N_("The most rows to give."))] = None,
    timeout: Annotated[
        int | None, Option(metavar="SECONDS", help=N_("How long the query may run."))
    ] = None,
) -> Task:
    if query and file:
        raise BadInput.of("query-or-file")
    if output and PurePath(output).suffix.lower() not in _SUFFIXES:
        raise BadInput.of("export-format", path=output, choices=", ".join(_SUFFIXES))

    def run(call: Call) -> Reply:
        text = call.read_text(file) if file else query
        with history_of(call) as history:
            if not file and not text.strip():
                return _export_all(call, history, output) if output else _schema(history)
            request = _Request(history, text, limit, timeout)
            if output:
                return _written(call, {output: request.as_file(PurePath(output).suffix.lower())})
            result = request.run(whole=csv)
        if csv:
            return Reply(result, lambda: [Verbatim(_csv(result))])
        return Reply(result, lambda: _table(result, limit or _ROWS_ON_SCREEN))

    return Task(run, READING)


class _Request:
    def __init__(self, history: "History", sql: str, limit: int | None, timeout: int | None):
        from kronika_projections.warehouse.queries import DEFAULT_SECONDS

        self.history, self.sql, self.limit = history, sql, limit
        self.timeout = DEFAULT_SECONDS if timeout is None else timeout

    def run(self, *, whole: bool) -> "QueryResult":
        """`whole` is for a form that has no place to say that rows are missing."""
        from kronika_projections.warehouse.queries import DEFAULT_ROWS, run_query

        limit = DEFAULT_ROWS if self.limit is None else self.limit
        result = run_query(self.history, self.sql, limit=limit, timeout=self.timeout)
        if whole and result.truncated and self.limit is None:
            raise Refusal.of("many-results", most=limit)
        return result

    def as_file(self, suffix: str) -> bytes:
        from kronika_projections.warehouse.exports import FileFormat, export_query

        if suffix == ".csv":
            # Without the mark, Excel misreads Polish letters.
            return _csv(self.run(whole=True)).encode("utf-8-sig")
        if suffix == ".json":
            return msgspec.json.encode(self.run(whole=True))
        format: FileFormat = "parquet" if suffix == ".parquet" else "duckdb"
        return export_query(self.history, self.sql, format, self.limit, self.timeout)


def _export_all(call: Call, history: "History", output: str) -> Reply:
    from kronika_projections.warehouse.exports import export_views
    from kronika_projections.warehouse.schema import public_views

    stem, dot, suffix = output.rpartition(".")
    if suffix.lower() == "duckdb":
        return _written(call, {output: export_views(history)})
    return _written(
        call,
        {
            f"{stem}-{view}.{suffix}": _Request(history, view, None, None).as_file(
                dot + suffix.lower()
            )
            for view in public_views()
        },
    )


def _written(call: Call, files: dict[str, bytes]) -> Reply:
    for path, content in files.items():
        call.write(path, content)
    return Reply(
        {"files": list(files)}, lambda: [Line(_("Written: {path}", path=path)) for path in files]
    )


def _schema(history: "History") -> Reply:
    from kronika_projections.warehouse.queries import describe

    views = describe(history)

    def blocks() -> Iterator[Block]:
        for view in views:
            yield Line([Span(view.name, "accent"), Span(f"  {view.about}")])
            yield Line(", ".join(view.columns), "muted", indent=1)
        yield Line()
        yield Line(_('Try `kronika sql rolls`, or `kronika sql "describe rolls"` for the types.'))

    return Reply({"views": views}, blocks)


def _flat(cell: object) -> object:
    if isinstance(cell, list):
        return ", ".join(str(_flat(item)) for item in cell)
    return msgspec.json.encode(cell).decode() if isinstance(cell, dict | bool) else cell


def _csv(result: "QueryResult") -> str:
    return csv_text(result.columns, ([_flat(cell) for cell in row] for row in result.rows))


def _fits(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> bool:
    """Whether a table would be readable on this screen. Only long cells can wrap well."""
    widths = (max(len(str(cell)) for cell in cells) for cells in zip(columns, *rows, strict=True))
    needed = sum(min(width, _WRAPS_WELL) + 3 for width in widths) - 3
    return not (rows and sys.stdout.isatty()) or needed <= shutil.get_terminal_size().columns


def _table(result: "QueryResult", most: int) -> Iterator[Block]:
    shown = [
        [float(f"{cell:.10g}") if isinstance(cell, float) else _flat(cell) for cell in row]
        for row in result.rows[:most]
    ]
    if _fits(result.columns, shown):
        yield Table(result.columns, shown)
    else:
        for row in shown:
            pairs = zip(result.columns, row, strict=True)
            yield from (Facts([pair for pair in pairs if pair[1] is not None]), Line())
    count = ngettext("{n} row", "{n} rows", len(shown))
    if result.truncated or len(result.rows) > most:
        more = _("{rows} shown; there are more. --limit N gives more of them.", rows=count)
        yield Line(more, "warning")
    else:
        yield Line(count, "muted")
