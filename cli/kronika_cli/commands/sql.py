"""`sql`: a query's rows on the screen or in a file, and the list of views."""

import shutil
import sys
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec.structs import replace

from kronika.core import BadInput
from kronika.core.i18n import N_, _
from kronika_cli.handlers import NUMBERS, Call, Reply, first_word, option, optional, task
from kronika_cli.output.destination import written
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.options import READING
from kronika_cli.replies import fields_of
from kronika_projections.document import Line, Verbatim
from kronika_projections.views.presenters import present

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History
    from kronika_projections.warehouse.queries import QueryResult

first_word("sql", NUMBERS)

_SUFFIXES = (".csv", ".json", ".parquet", ".duckdb")


@task(
    "sql",
    N_("Query the campaign's history in SQL. With no query, list the views."),
    '"select roller, avg(face) from rolls where sides = 20 group by all"',
    "ledger --csv",
    "--file question.sql --output answer.parquet",
    "--output history.duckdb",
    takes=READING,
)
def sql(
    call: Call,
    query: str = optional(N_("One SELECT in double quotes, or the name of a view.")),
    file: str = option(N_("Read the query from a file."), "FILE"),
    csv: bool = option(N_("Print CSV.")),
    output: str = option(
        N_("Write a .csv, .json, .parquet or .duckdb file; with no query, of every view."), "FILE"
    ),
    limit: int | None = option(N_("The most rows to give.")),
    timeout: int | None = option(N_("How long the query may run."), "SECONDS"),
) -> Reply:
    from kronika_projections.warehouse.history import History

    if query and file:
        raise BadInput.of("query-or-file")
    if output and PurePath(output).suffix.lower() not in _SUFFIXES:
        raise BadInput.of("export-format", path=output, choices=", ".join(_SUFFIXES))
    text = call.read_text(file) if file else query
    with (
        progress_bar(_("Reading the log")) as progress,
        History(call.campaign, progress=progress, **call.view) as history,
    ):
        if not file and not text.strip():
            return _export_all(call, history, output) if output else _views(call, history)
        request = _Request(history, text, limit, timeout)
        if output:
            return _written(call, {output: request.as_file(PurePath(output).suffix.lower())})
        return request.as_csv() if csv else request.as_table()


class _Request(NamedTuple):
    """DuckDB is imported only once a query is run, so that `help` starts quickly."""

    history: "History"
    sql: str
    limit: int | None = None
    timeout: int | None = None

    def run(self) -> "QueryResult":
        from kronika_projections.warehouse.queries import DEFAULT_ROWS, run_query

        limit = DEFAULT_ROWS if self.limit is None else self.limit
        return run_query(self.history, self.sql, limit=limit, timeout=self.seconds())

    def seconds(self) -> int:
        from kronika_projections.warehouse.queries import DEFAULT_SECONDS

        return DEFAULT_SECONDS if self.timeout is None else self.timeout

    def as_table(self) -> Reply:
        from kronika_projections.sql import ROWS_ON_SCREEN, result_blocks

        result, most = self.run(), self.limit or ROWS_ON_SCREEN
        more = result.truncated or len(result.rows) > most
        shown = replace(result, rows=result.rows[:most], truncated=more)
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        return Reply(result, lambda: result_blocks(shown, width))

    def as_csv(self) -> Reply:
        result = self.run()
        text = self._csv(result)
        return Reply(result, lambda: [Verbatim(text)])

    def _csv(self, result: "QueryResult") -> str:
        from kronika_projections.sql import as_csv

        # Whoever gives a limit knows that rows may be missing.
        return as_csv(result if self.limit is None else replace(result, truncated=False))

    def as_file(self, suffix: str) -> bytes:
        from kronika_projections.sql import whole
        from kronika_projections.warehouse.exports import FileFormat, export_query

        if suffix == ".csv":
            # Without the mark, Excel misreads Polish letters.
            return self._csv(self.run()).encode("utf-8-sig")
        if suffix == ".json":
            return msgspec.json.encode(whole(self.run()) if self.limit is None else self.run())
        format: FileFormat = "parquet" if suffix == ".parquet" else "duckdb"
        return export_query(self.history, self.sql, format, self.limit, self.seconds())


def _export_all(call: Call, history: "History", output: str) -> Reply:
    from kronika_projections.warehouse.exports import export_views
    from kronika_projections.warehouse.schema import public_views

    stem, _dot, suffix = output.rpartition(".")
    if suffix.lower() == "duckdb":
        return _written(call, {output: export_views(history)})
    files = {
        f"{stem}-{view}.{suffix}": _Request(history, view).as_file(f".{suffix.lower()}")
        for view in public_views()
    }
    return _written(call, files)


def _written(call: Call, files: dict[str, bytes]) -> Reply:
    for path, content in files.items():
        call.write(path, content)
    return Reply({"files": list(files)}, lambda: map(written, files))


def _views(call: Call, history: "History") -> Reply:
    from kronika_projections.sql import ViewList
    from kronika_projections.warehouse.queries import describe

    found = ViewList(tuple(describe(history)))
    advice = _('Try `kronika sql rolls`, or `kronika sql "describe rolls"` for the types.')
    return Reply(fields_of(found), lambda: [*present(found), Line(), Line(advice)])
