"""Copies of the views that need no Kronika: Parquet, a DuckDB file, or a notebook's connection.

Only the public views are copied, and no secret is in any of them.
"""

from pathlib import Path
from typing import Literal

import duckdb
from duckdb import DuckDBPyConnection

from kronika.formats.scratch import scratch_folder
from kronika_projections.warehouse.engine import attach
from kronika_projections.warehouse.history import History
from kronika_projections.warehouse.queries import MAX_SECONDS, guarded
from kronika_projections.warehouse.schema import literal, public_views
from kronika_projections.warehouse.trial import try_apart

_FOR_OLDER_READERS = "STORAGE_VERSION 'v1.2.0'"

FileFormat = Literal["parquet", "duckdb"]


def export_query(
    history: History, sql: str, format: FileFormat, limit: int | None, timeout: float
) -> bytes:
    """A query's rows as a file. In a DuckDB file, the table is named `result`."""
    try_apart(history, sql, timeout)
    with scratch_folder() as folder:
        path = _write(history, folder / "export", {"result": sql}, format, timeout, limit)
        return path.read_bytes()


def export_views(history: History) -> bytes:
    """A DuckDB file with a table for each view."""
    with scratch_folder() as folder:
        return _write_views(history, folder).read_bytes()


def notebook_connection(history: History) -> DuckDBPyConnection:
    """A database in memory with a table for each view. It holds no file, so it locks nobody out."""
    db = duckdb.connect(":memory:")
    with scratch_folder() as folder:
        attach(db, _write_views(history, folder), "export", "READ_ONLY")
        db.execute("COPY FROM DATABASE export TO memory; DETACH export")
    return db


def _write_views(history: History, folder: Path) -> Path:
    return _write(history, folder / "export", {v: v for v in public_views()}, "duckdb", MAX_SECONDS)


def _write(
    history: History,
    path: Path,
    queries: dict[str, str],
    format: FileFormat,
    timeout: float,
    limit: int | None = None,
) -> Path:
    def write(db: DuckDBPyConnection) -> None:
        path.unlink(missing_ok=True)
        if format == "duckdb":
            attach(db, path, "export", "BLOCK_SIZE 16384", _FOR_OLDER_READERS)
        for table, sql in queries.items():
            with guarded(db, sql, timeout) as every_row:
                relation = every_row if limit is None else every_row.limit(max(limit, 0))
                if format == "duckdb":
                    relation.create(f"export.main.{table}")
                else:
                    relation.query("result", f"COPY result TO {literal(path)} (FORMAT parquet)")

    history.use(write, path.parent)
    return path
