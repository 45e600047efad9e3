"""Views of a campaign's history: SQL, statistics, narration and reports.

The names below are public. Each is imported on first use, so that playing never loads DuckDB.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from kronika.core import ERROR_TABLES

if TYPE_CHECKING:
    from kronika_projections import stats, why
    from kronika_projections.chronicle.book import write_chronicle
    from kronika_projections.receipts import receipt_page
    from kronika_projections.rendering.formats import render
    from kronika_projections.reports.digest import turn_digest
    from kronika_projections.reports.incidents import kingdom_events
    from kronika_projections.reports.turn import record_sent, turn_report
    from kronika_projections.sql import as_csv, connect, list_views, query
    from kronika_projections.statistics.topics import statistic
    from kronika_projections.warehouse.history import History
    from kronika_projections.warehouse.queries import QueryResult

ERROR_TABLES.append(__name__)
__all__ = [
    "History",
    "QueryResult",
    "as_csv",
    "connect",
    "kingdom_events",
    "list_views",
    "query",
    "receipt_page",
    "record_sent",
    "render",
    "statistic",
    "stats",
    "turn_digest",
    "turn_report",
    "why",
    "write_chronicle",
]

_HOMES = {
    "History": "warehouse.history",
    "QueryResult": "warehouse.queries",
    **dict.fromkeys(("as_csv", "connect", "list_views", "query"), "sql"),
    **dict.fromkeys(("record_sent", "turn_report"), "reports.turn"),
    "kingdom_events": "reports.incidents",
    "receipt_page": "receipts",
    "render": "rendering.formats",
    "statistic": "statistics.topics",
    "turn_digest": "reports.digest",
    "write_chronicle": "chronicle.book",
}


def __getattr__(name: str) -> object:
    if name in ("stats", "why"):
        return import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
