"""Views of a campaign's history: SQL, statistics, narration and reports.

The names below are public. Each is imported on first use, so that playing never loads DuckDB.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from kronika.core import ERROR_TABLES

if TYPE_CHECKING:
    from kronika_projections import stats
    from kronika_projections.chronicle.book import write_chronicle
    from kronika_projections.library import connect, query
    from kronika_projections.warehouse.history import History
    from kronika_projections.warehouse.queries import QueryResult

ERROR_TABLES.append(__name__)
__all__ = ["History", "QueryResult", "connect", "query", "stats", "write_chronicle"]

_HOMES = {
    "History": "warehouse.history",
    "QueryResult": "warehouse.queries",
    "connect": "library",
    "query": "library",
    "write_chronicle": "chronicle.book",
}


def __getattr__(name: str) -> object:
    if name == "stats":
        return import_module(f"{__name__}.stats")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
