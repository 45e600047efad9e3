"""`sql`: a query's rows on the screen or in a file, and the list of views."""

from pathlib import PurePath

from kronika.core import BadInput
from kronika.core.i18n import _
from kronika_cli.handlers import NUMBERS, Call, Reply, task
from kronika_cli.output.destination import SEMICOLONS
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.declarations import option, optional
from kronika_cli.parsing.options import READING

_SUFFIXES = (".csv", ".json", ".parquet", ".duckdb")


@task(
    "sql",
    '"select roller, avg(face) from rolls where sides = 20 group by all order by 1"',
    "ledger --csv",
    "--file question.sql --output answer.parquet",
    "--output history.duckdb",
    panel=NUMBERS,
    takes=READING,
)
def sql(
    call: Call,
    query: str = optional("One SELECT in double quotes, or the name of a view."),
    file: str = option("Read the query from a file.", "FILE"),
    csv: bool = option("Print CSV."),
    output: str = option(
        "Write a .csv, .json, .parquet or .duckdb file; with no query, of every view.", "FILE"
    ),
    limit: int | None = option("The most rows to give."),
    timeout: int | None = option("How long the query may run.", "SECONDS"),
    semicolons: bool = SEMICOLONS,
) -> Reply:
    """Query the campaign's history in SQL. With no query, list the views."""
    from kronika_cli.output import queries  # `help` starts without DuckDB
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
            if output:
                return queries.export_all(call, history, output, semicolons)
            return queries.views(history)
        request = queries.Request(history, text, limit, timeout, semicolons)
        if output:
            return queries.write(call, {output: request.as_file(PurePath(output).suffix.lower())})
        return request.as_csv() if csv or semicolons else request.as_table()
