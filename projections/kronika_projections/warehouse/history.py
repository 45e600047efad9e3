"""A campaign's history as tables, at one moment and for one pair of eyes."""

from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import duckdb
from duckdb import DuckDBPyConnection

from kronika.campaign import Campaign
from kronika.core.names import fold
from kronika.history.names import present_names
from kronika.journal.references import Reference
from kronika.journal.replay import END_OF_TIME, Progress
from kronika_projections.warehouse.cache import no_room, open_cache
from kronika_projections.warehouse.engine import confine, interruptibly, is_damage
from kronika_projections.warehouse.names import set_names
from kronika_projections.warehouse.schema import packed

if TYPE_CHECKING:
    from kronika_projections.warehouse.resident import ResidentCache

T = TypeVar("T")


class History:
    """The views of a campaign, caught up with its log. Close it soon: it holds the cache file.

    `at` and `as_recorded` are as in `Campaign.ask`. With `as_kingdom`, or a player's campaign, the
    views hold only what that kingdom knows.
    """

    def __init__(
        self,
        campaign: Campaign,
        *,
        at: Reference | None = None,
        as_recorded: bool = False,
        as_kingdom: str | None = None,
        progress: Progress | None = None,
        resident: "ResidentCache | None" = None,
    ) -> None:
        self.path, self._progress = campaign.path, progress
        self.viewer = campaign.world(at, as_recorded=as_recorded, as_kingdom=as_kingdom).viewer
        timeline = campaign.timeline(at, as_recorded=as_recorded)
        self._log, self._moment = timeline.log, timeline.moment
        self._names = present_names(timeline.replay(), self.viewer)
        self._db: DuckDBPyConnection | None = None
        self._resident = None if as_recorded or self._log.writing else resident
        self._lender: Any = None

    def present_names(self, names: Iterable[str], known: Iterable[str]) -> list[str]:
        """The names as the views have them, where `known` has a thing that was once called so."""
        here = set(known)
        now = {fold(old): new for (_kind, old), new in self._names.items() if new in here}
        keys = set(map(fold, here))
        return [name if fold(name) in keys else now.get(fold(name), name) for name in names]

    def close(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = self._lender = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def rows(self, query: str, parameters: dict[str, object] | None = None) -> list[Any]:
        """Run a query of Kronika's own. Users' SQL goes through `run_query`."""
        return self._use(lambda db: db.execute(query, parameters).fetchall())

    def meanwhile(self, work: Callable[[Self], T]) -> Callable[[], T]:
        """Begin Kronika's own queries on another core, and return what waits for their result.

        This history may be closed before that is called.
        """
        if not self._resident:
            done = work(self)
            return lambda: done
        self.rows("SELECT 1")  # only this thread may read the log
        other = copy(self)
        other._db = db = self._lender.session()

        def on_its_own() -> T:
            with other:
                other._look(db)
                return work(other)

        worker = ThreadPoolExecutor(1)
        running = worker.submit(copy_context().run, on_its_own)
        worker.shutdown(wait=False)
        return running.result

    def use(self, work: Callable[[DuckDBPyConnection], T], folder: Path | None = None) -> T:
        """Do something with the views, which may write files in `folder` and nowhere else."""
        if self._resident and (folder or self.viewer is not None):
            self.close()  # a kingdom's own SQL gets a database from which the rest is gone
            self._resident = None
        return self._use(work, folder)

    def use_only(self, views: Collection[str], work: Callable[[DuckDBPyConnection], T]) -> T:
        """As `use`, where it `lends_known_views`, for work that is known to name no other table."""
        from kronika_projections.warehouse.players import copy_known, numbered, places_in

        self.rows("SELECT 1")
        tables, places = self._lender.known_views, ""
        if any("seq" in tables[f"main.{view}"] for view in views):
            some, others = (places_in(numbered(tables)[half::2]) for half in (0, 1))
            listed = "SELECT coalesce(string_agg(seq, ' '), '') FROM ({})"
            first = self.meanwhile(lambda other: other.rows(listed.format(some)))
            places = " ".join(self.rows(listed.format(others))[0] + first()[0])

        def on_copies(db: DuckDBPyConnection) -> T:
            copy_known(db, tables, views, places)
            return work(db)

        try:
            return self._use(on_copies)
        finally:
            self.close()

    @property
    def lends_known_views(self) -> bool:
        return self._resident is not None and self.viewer is not None

    def _use(self, work: Callable[[DuckDBPyConnection], T], folder: Path | None = None) -> T:
        for rebuild in (False, True):
            if folder or rebuild:
                self.close()
            try:
                return interruptibly(work, self._db or self._connect(folder, rebuild=rebuild))
            except duckdb.Error as error:
                if not is_damage(error):
                    raise
                fault = error
            finally:
                if folder:
                    self.close()
        raise no_room(fault) from fault

    def _connect(self, folder: Path | None, *, rebuild: bool) -> DuckDBPyConnection:
        last, resident = self._moment.recorded, self._resident
        if resident:
            db, self._lender = resident.session(self._log, last, rebuild=rebuild)
        else:
            db = open_cache(self._log, last, self._progress, rebuild=rebuild)
        self._db = db
        try:
            self._look(db)
            if not resident:
                confine(db, folder)
        except BaseException:
            self.close()  # never leave a session that is unfiltered or unconfined
            raise
        return db

    def _look(self, db: DuckDBPyConnection) -> None:
        db.execute("USE cache")
        set_names(db, self._names)
        if self._moment.position != END_OF_TIME:
            db.execute(f"SET VARIABLE until = {packed(self._moment.position)}::BIGINT")
        if self.viewer is not None and self._resident:
            self._lender.look_as(db, self.viewer)
        elif self.viewer is not None:
            from kronika_projections.warehouse.players import keep_only_known

            keep_only_known(db, self.viewer)
