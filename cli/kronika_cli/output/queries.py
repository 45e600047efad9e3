"""A query's rows on the screen or in a file."""

import shutil
import sys
from typing import NamedTuple

from msgspec.structs import replace

from kronika.core.i18n import _
from kronika_cli.output.destination import written
from kronika_cli.session import Call, Reply, fields_of
from kronika_projections.document import Line, Verbatim
from kronika_projections.sql import (
    ROWS_ON_SCREEN,
    ViewList,
    as_csv,
    query_file,
    result_blocks,
    view_files,
)
from kronika_projections.views.presenters import present
from kronika_projections.warehouse import exports, queries
from kronika_projections.warehouse.history import History


class Request(NamedTuple):
    history: History
    sql: str
    limit: int | None = None
    timeout: int | None = None
    semicolons: bool = False

    @property
    def seconds(self) -> int:
        return queries.DEFAULT_SECONDS if self.timeout is None else self.timeout

    def run(self) -> queries.QueryResult:
        limit = queries.DEFAULT_ROWS if self.limit is None else self.limit
        return queries.run_query(self.history, self.sql, limit=limit, timeout=self.seconds)

    def as_table(self) -> Reply:
        result, most = self.run(), self.limit or ROWS_ON_SCREEN
        more = result.truncated or len(result.rows) > most
        shown = replace(result, rows=result.rows[:most], truncated=more)
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        return Reply(result, lambda: result_blocks(shown, width))

    def as_csv(self) -> Reply:
        text = self._csv(result := self.run())
        return Reply(result, lambda: [Verbatim(text)])

    def as_file(self, suffix: str) -> bytes:
        return query_file(
            self.history, self.sql, suffix, self.limit, self.seconds, semicolons=self.semicolons
        )

    def _csv(self, result: queries.QueryResult) -> str:
        # Whoever gives a limit knows that rows may be missing.
        rows = result if self.limit is None else replace(result, truncated=False)
        return as_csv(rows, semicolons=self.semicolons)


def export_all(call: Call, history: History, output: str, semicolons: bool) -> Reply:
    stem, _dot, suffix = output.rpartition(".")
    if suffix.lower() == "duckdb":
        return write(call, {output: exports.export_views(history)})
    files = view_files(history, f".{suffix}", semicolons=semicolons)
    return write(call, {f"{stem}-{name}": content for name, content in files})


def write(call: Call, files: dict[str, bytes]) -> Reply:
    for path, content in files.items():
        call.write(path, content)
    return Reply({"files": list(files)}, lambda: map(written, files))


def views(history: History) -> Reply:
    found = ViewList(tuple(queries.describe(history)))
    advice = _('Try `kronika sql rolls`, or `kronika sql "describe rolls"` for the types.')
    return Reply(fields_of(found), lambda: [*present(found), Line(), Line(advice)])
