"""Work on the whole log: `python benchmarks/replay.py [--events N]`.

The targets: a full replay is at least 5 times as fast as the eventsourcing library is on the same
events, with its stock aggregate and mapper; and on a log ten times as long, an event takes at most
1.2 times as long to replay, verify, export and load into DuckDB.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from uuid import UUID

import msgspec
from campaigns import events_in, long_and_short
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from measuring import Report, timed

from kronika import Campaign
from kronika.core import Event
from kronika.history.copies import export_log
from kronika.journal.replay import replay_everything
from kronika_projections import History


class Stock(Aggregate):
    """It only keeps the last event's fields, where Kronika's aggregates apply them."""

    @event("Happened")
    def happen(self, fields: dict[str, object]) -> None:
        self.fields = fields


def copy_for_stock(original: Path, application: Application) -> tuple[list[UUID], int]:
    """One aggregate a stream, with those events that Kronika's replay decodes, and their count.

    Kronika is timed on the whole log, in which it only checks the hashes of the others.
    """
    streams: dict[str, Stock] = {}
    with Campaign.open(original) as campaign:
        for entry in campaign.log.events(1, campaign.log.head()):
            if entry.stream not in streams:
                streams[entry.stream] = Stock()
            elif type(entry.body).evolve is Event.evolve:
                continue
            streams[entry.stream].happen(msgspec.to_builtins(entry.body, str_keys=True))
    application.save(*streams.values())
    return [one.id for one in streams.values()], sum(one.version - 1 for one in streams.values())


def against_stock(original: Path, report: Report) -> None:
    with tempfile.TemporaryDirectory() as folder:
        env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/stock.db"}
        with Application(env) as application:
            ids, events = copy_for_stock(original, application)
            pairs = [
                (time_job("replay", original), timed(list, map(application.repository.get, ids)))
                for _ in range(3)
            ]
    ours, theirs = (min(times) for times in zip(*pairs, strict=True))
    figure = f"{events / ours:,.0f} decoded events a second, {theirs / ours:.1f} times stock"
    report.add("full replay", figure, theirs >= 5 * ours)


def rebuild(campaign: Campaign, folder: Path) -> None:
    with History(campaign) as history:
        history.rows("SELECT 1")


JOBS: dict[str, Callable[[Campaign, Path], object]] = {
    "replay": lambda campaign, folder: replay_everything(campaign.log, campaign.replay().moment),
    "verify": lambda campaign, folder: campaign.verify(),
    "export": lambda campaign, folder: export_log(campaign, folder / "log.jsonl"),
    "rebuild": rebuild,
}


def time_job(name: str, original: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = shutil.copy(original, folder)
        with Campaign.open(path) as campaign:
            return timed(JOBS[name], campaign, Path(folder))


def main() -> int:
    """A machine's speed drifts from minute to minute, so what is compared is timed side by side."""
    (long, short), report = long_and_short(__doc__), Report()
    many, few = events_in(long), events_in(short)
    against_stock(long, report)
    for name in JOBS:
        time_job(name, short)  # so that no import is charged to the smaller campaign
        pairs = [(time_job(name, long), time_job(name, short)) for _ in range(3)]
        large, small = (min(times) for times in zip(*pairs, strict=True))
        growth = large / many / (small / few)
        figure = f"{large:.1f} s; an event takes {growth:.2f} times as long as among {few:,}"
        report.add(f"{name} of {many:,}", figure, growth <= 1.2)
    return report.status()


if __name__ == "__main__":
    sys.exit(main())
