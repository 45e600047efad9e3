"""A copy of the cache that a long-running program keeps open, and catches up in place.

Opening, saving and closing the shared file cost more than loading a turn does. That file cannot
stay open itself, since other programs must be able to catch it up.
"""

import shutil
import weakref
from contextlib import ExitStack, closing
from threading import Lock

import duckdb
from duckdb import DuckDBPyConnection

from kronika.formats.scratch import new_scratch_folder
from kronika.journal.log import Log
from kronika_projections.warehouse import players
from kronika_projections.warehouse.cache import no_room, open_cache
from kronika_projections.warehouse.engine import attach, confine, new_session
from kronika_projections.warehouse.loader import load

_FOR_SIZE = (
    "statistics_propagation,compressed_materialization,join_filter_pushdown,"
    "projection_pullup,common_subplan,self_join_aggregate"
)


class _Copy:
    """It is closed and deleted once nobody holds it."""

    def __init__(self, log: Log, last: int, *, rebuild: bool) -> None:
        leftovers = ExitStack()
        weakref.finalize(self, leftovers.close)
        folder = new_scratch_folder()
        leftovers.callback(shutil.rmtree, folder, ignore_errors=True)
        with closing(open_cache(log, last, rebuild=rebuild)) as shared:  # it keeps writers out
            where = "SELECT path FROM duckdb_databases() WHERE database_name = 'cache'"
            shutil.copyfile(shared.execute(where).fetchall()[0][0], folder / "cache")
        self._work = folder / "work"
        self._work.mkdir()
        self._db = leftovers.enter_context(closing(new_session()))
        attach(self._db, folder / "cache", "cache", "RECOVERY_MODE no_wal_writes")
        # Its queries are small, so starting threads and planning for size cost more than they save.
        self._db.execute(f"USE cache; SET threads = 1; SET disabled_optimizers = '{_FOR_SIZE}'")
        confine(self._db, self._work)
        self.last, self.hash = last, log.hash(last)
        self._defining = Lock()
        self.known_views: players.Columns = {}

    def extend(self, log: Log, last: int) -> None:
        load(self._db, log, self.last + 1, last, self._work, None)
        self.last, self.hash = last, log.hash(last)
        for file in self._work.iterdir():
            file.unlink()

    def session(self) -> DuckDBPyConnection:
        return self._db.cursor()

    def look_as(self, db: DuckDBPyConnection, viewer: str) -> None:
        """Turn one of its sessions to a kingdom's views, which are defined once for all."""
        players.look_as(db, viewer)
        with self._defining:
            if not self.known_views:
                players.define_known(db, "VIEW")
                self.known_views = players.columns_in(db, "main")


class ResidentCache:
    """For one campaign, and any number of threads. Give it to each `History`."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._copy: _Copy | None = None

    def session(
        self, log: Log, last: int, *, rebuild: bool = False
    ) -> tuple[DuckDBPyConnection, _Copy]:
        """A confined session with operations up to `last` or later, and what keeps it alive."""
        with self._lock:
            copy, self._copy = self._copy, None  # one that fails halfway is not used again
            try:
                if (
                    rebuild
                    or not copy
                    or copy.last > log.head()
                    or copy.hash != log.hash(copy.last)
                ):
                    copy = _Copy(log, last, rebuild=rebuild)
                elif copy.last < last:
                    copy = _extended(copy, log, last)
            except OSError as problem:
                raise no_room(problem) from problem
            self._copy = copy
            return copy.session(), copy


def _extended(copy: _Copy, log: Log, last: int) -> _Copy:
    try:
        copy.extend(log, last)
    except duckdb.Error:
        return _Copy(log, last, rebuild=True)  # which tells a damaged copy from a damaged log
    return copy
