"""Work on the whole log: `python benchmarks/replay.py [--events N]`.

The targets: a full replay is at least 5 times as fast as the eventsourcing library is on the same
events, with its stock aggregate and mapper; and a campaign ten times as long takes at most 12 times
as long to replay, verify, export and load into DuckDB.
"""

import shutil
import sys
import tempfile
from collections import defaultdict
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
from kronika.journal import codec
from kronika.journal.codec import Row
from kronika.journal.replay import replay_everything
from kronika_projections import History


class Stock(Aggregate):
    """It only keeps the last event's fields, where Kronika's aggregates apply them."""

    @event("Happened")
    def happen(self, fields: dict[str, object]) -> None:
        self.fields = fields


def copy_for_stock(campaign: Campaign, application: Application) -> list[UUID]:
    """One aggregate for each stream, with the same events."""
    streams: defaultdict[str, Stock] = defaultdict(Stock)
    for entry in campaign.log.events(1, campaign.log.head()):
        streams[entry.stream].happen(msgspec.to_builtins(entry.body, str_keys=True))
    application.save(*streams.values())
    return [one.id for one in streams.values()]


def passed_over(campaign: Campaign) -> list[Row]:
    """The events that no state depends on. A replay only checks their hashes."""
    rows = campaign.log.rows(1, campaign.log.head())
    bodies = ((row, codec.to_entry(*row).body) for row in rows)
    return [row for row, body in bodies if is_mere_fact(body)]


def is_mere_fact(body: object) -> bool:
    return isinstance(body, Event) and type(body).evolve is Event.evolve and not body.creates()


def decode(rows: list[Row]) -> None:
    for _stream, _version, topic, state in rows:
        codec.reader(topic)(state)


def against_stock(original: Path, events: int, report: Report) -> None:
    """The stock mapper decodes every event, so Kronika is charged for decoding every one too."""
    with tempfile.TemporaryDirectory() as folder, Campaign.open(original) as campaign:
        env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/stock.db"}
        with Application(env) as application:
            ids, others = copy_for_stock(campaign, application), passed_over(campaign)
            pairs = [
                (
                    time_job("replay", original) + timed(decode, others),
                    timed(list, map(application.repository.get, ids)),
                )
                for _ in range(3)
            ]
    ours, theirs = (min(times) for times in zip(*pairs, strict=True))
    figure = f"{events / ours:,.0f} events a second, {theirs / ours:.1f} times stock"
    report.add("replay, all decoded", figure, theirs >= 5 * ours)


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
    against_stock(long, many, report)
    for name in JOBS:
        time_job(name, short)  # so that no import is charged to the smaller campaign
        pairs = [(time_job(name, long), time_job(name, short)) for _ in range(3)]
        large, small = (min(times) for times in zip(*pairs, strict=True))
        figure = f"{large:.1f} s, {large / small:.1f} times that of {few:,} events"
        report.add(f"{name} of {many:,}", figure, large <= 12 * small)
    return report.status()


if __name__ == "__main__":
    sys.exit(main())
