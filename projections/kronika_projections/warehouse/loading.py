"""Appending a run of operations to the attached cache, in one transaction."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from duckdb import DuckDBPyConnection

from kronika.journal.log import Log
from kronika.journal.verifying import Progress
from kronika_projections.warehouse.batches import Batch, batches
from kronika_projections.warehouse.schema import definitions, feeds, fingerprint, statements
from kronika_projections.warehouse.sources import bind, files_of


def load(
    db: DuckDBPyConnection, log: Log, first: int, last: int, work: Path, progress: Progress | None
) -> None:
    """Load operations `first` to `last`, through files in `work`. Operation 0 makes the schema."""
    db.execute("BEGIN")
    if first == 0:
        for statement in definitions():
            db.execute(bind(statement, {}))
    [(first_move,)] = db.execute("SELECT coalesce(max(move), 0) + 1 FROM stored.moves").fetchall()
    earliest = Batch().earliest
    # DuckDB takes in one batch while Python prepares the next.
    with ThreadPoolExecutor(1) as worker:
        pending: Future[None] | None = None
        for batch in batches(log.sealed(first, last), first_move):
            earliest = min(earliest, batch.earliest)
            if pending:
                pending.result()
            pending = worker.submit(_append, db, batch, work)
            if progress:
                progress(batch.last_operation - first + 1, last - first + 1)
        if pending:
            pending.result()
    db.execute(f"SET VARIABLE first = {first}; SET VARIABLE earliest = {earliest}")
    for statement in statements("settle"):
        db.execute(statement)
    db.execute("DELETE FROM stored.head")
    db.execute(f"INSERT INTO stored.head VALUES ('{fingerprint()}', {last}, ?)", [log.hash(last)])
    db.execute("COMMIT")


def _append(db: DuckDBPyConnection, batch: Batch, work: Path) -> None:
    files = batch.write(work)
    for feed in feeds():
        if any(files_of(source, files) for source in feed.sources):
            db.execute(f"INSERT INTO {feed.table} {bind(feed.query, files)}")
