"""Work on the whole log: `python benchmarks/replay.py [--events N]`.

The targets: a full replay runs at least 5 times as many events a second as the eventsourcing
library's stock aggregate and mapper; ten times the events take at most 12 times as long to replay,
verify, export and load into DuckDB.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from generate import events_wanted, generated
from measuring import Report, timed

from kronika import Campaign
from kronika.history.copies import export_log
from kronika.journal.replay import replay_everything
from kronika_projections import History

STOCK_AGGREGATES, STOCK_EVENTS_EACH = 100, 1000


class Treasury(Aggregate):
    """As plain as a stock aggregate gets: its events are far smaller than Kronika's."""

    def __init__(self) -> None:
        self.balance = 0

    @event("Changed")
    def change(self, amount: int, cause: str) -> None:
        self.balance += amount


def stock_events_a_second(folder: Path) -> float:
    env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "stock.db")}
    with Application(env) as application:
        treasuries = [Treasury() for _ in range(STOCK_AGGREGATES)]
        for treasury in treasuries:
            for amount in range(STOCK_EVENTS_EACH - 1):
                treasury.change(amount, "upkeep")
            application.save(treasury)
        seconds = min(
            timed(lambda: [application.repository.get(one.id) for one in treasuries])
            for _ in range(2)
        )
    return STOCK_AGGREGATES * STOCK_EVENTS_EACH / seconds


def rebuild(campaign: Campaign, folder: Path) -> None:
    with History(campaign) as history:
        history.rows("SELECT 1")


JOBS: dict[str, Callable[[Campaign, Path], object]] = {
    "replay": lambda campaign, folder: replay_everything(campaign.log, campaign.replay().moment),
    "verify": lambda campaign, folder: campaign.verify(),
    "export": lambda campaign, folder: export_log(campaign, folder / "log.jsonl"),
    "rebuild": rebuild,
}


def time_job(name: str, events: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = shutil.copy(generated(events), folder)
        with Campaign.open(path) as campaign:
            return timed(JOBS[name], campaign, Path(folder))


def time_stock() -> float:
    with tempfile.TemporaryDirectory() as folder:
        return stock_events_a_second(Path(folder))


def main() -> int:
    """A machine's speed drifts from minute to minute, so what is compared is timed side by side."""
    events, report = events_wanted(__doc__), Report()
    for name in JOBS:
        time_job(name, 2_000)  # so that no import is charged to the smaller campaign
        large, small, stock = [], [], []
        for _ in range(2):
            before = [time_job(name, events // 10) for _ in range(2)]
            large.append(time_job(name, events))
            if name == "replay":
                stock.append(time_stock())
            small.append(mean([*before, *(time_job(name, events // 10) for _ in range(2))]))
        if stock:
            ours, theirs = events / min(large), max(stock)
            figure = f"{ours:,.0f} events a second, {ours / theirs:.1f} times stock ({theirs:,.0f})"
            report.add("full replay", figure, ours >= 5 * theirs)
        growth = min(large) / min(small)
        figure = f"{min(large):.1f} s, {growth:.1f} times that of {events // 10:,} events"
        report.add(f"{name} of {events:,}", figure, growth <= 12)
    return report.status()


if __name__ == "__main__":
    sys.exit(main())
