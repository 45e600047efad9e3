"""The one-call forms of the package's public names."""

from duckdb import DuckDBPyConnection

from kronika.campaign import Campaign
from kronika.journal.references import Reference
from kronika_projections.warehouse.exports import notebook_connection
from kronika_projections.warehouse.history import History
from kronika_projections.warehouse.queries import (
    DEFAULT_ROWS,
    DEFAULT_SECONDS,
    QueryResult,
    run_query,
)


def connect(
    campaign: Campaign,
    *,
    at: Reference | None = None,
    as_recorded: bool = False,
    as_kingdom: str | None = None,
) -> DuckDBPyConnection:
    """A DuckDB database of your own, in memory, with a copy of every view as it now stands."""
    with History(campaign, at=at, as_recorded=as_recorded, as_kingdom=as_kingdom) as history:
        return notebook_connection(history)


def query(
    campaign: Campaign,
    sql: str,
    *,
    at: Reference | None = None,
    as_recorded: bool = False,
    as_kingdom: str | None = None,
    limit: int = DEFAULT_ROWS,
    timeout: float = DEFAULT_SECONDS,
) -> QueryResult:
    """Run one SELECT that can reach no file or setting, for at most `timeout` seconds."""
    with History(campaign, at=at, as_recorded=as_recorded, as_kingdom=as_kingdom) as history:
        return run_query(history, sql, limit=limit, timeout=timeout)
