"""DuckDB sessions that download nothing, and can be shut off from the rest of the machine."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from pathlib import Path
from typing import TypeVar

import duckdb
from duckdb import DuckDBPyConnection

from kronika_projections.warehouse.schema import literal

MEMORY_LIMIT_MB = 600
_POLL_SECONDS = 0.05

T = TypeVar("T")


def new_session() -> DuckDBPyConnection:
    """An empty database in memory, which shares no setting with any other."""
    db = duckdb.connect(
        ":memory:",
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "memory_limit": f"{MEMORY_LIMIT_MB}MB",
            "temp_directory": "",
        },
    )
    db.execute("SET enable_progress_bar = false; SET python_enable_replacements = false")
    return db


def confine(db: DuckDBPyConnection, folder: Path | None = None) -> None:
    """For good: no file outside `folder` and what is attached, no extension, no new setting."""
    if folder is not None:
        db.execute(f"SET allowed_directories = [{literal(folder.as_posix())}]")
    db.execute("SET enable_external_access = false; SET lock_configuration = true")


def interruptibly(work: Callable[[DuckDBPyConnection], T], db: DuckDBPyConnection) -> T:
    """Work on another thread, because a thread that is inside DuckDB does not hear Ctrl-C."""
    with ThreadPoolExecutor(1) as worker:
        running = worker.submit(copy_context().run, work, db)
        try:
            while wait([running], _POLL_SECONDS).not_done:
                pass  # on Windows, an endless wait would not hear it either
        finally:
            while not running.done():
                db.interrupt()
                wait([running], _POLL_SECONDS)
    return running.result()


def is_damage(error: Exception) -> bool:
    """Whether a file is at fault, and not the query. A bad block shows only when it is read."""
    kinds = (duckdb.IOException, duckdb.SerializationException, duckdb.FatalException)
    return isinstance(error, kinds) or str(error).startswith("Corrupt database")


def attach(db: DuckDBPyConnection, path: Path, name: str, *options: str) -> None:
    # Without a type, DuckDB would pick an extension by the file's first bytes.
    settings = ", ".join(["TYPE duckdb", *options])
    db.execute(f"ATTACH {literal(path.absolute())} AS {name} ({settings})")
