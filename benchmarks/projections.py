"""The DuckDB cache and `stats` on a long campaign: `python benchmarks/projections.py [--events N]`.

The targets: a rebuild takes at most 3 times a bare `read_json` of the same events, in under 1 GB;
catching up costs what was added, not the whole log; any `stats` query takes under 100 ms.
It exits with 1 if it misses one.
"""

import multiprocessing
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb
from campaigns import events_in, long_and_short
from measuring import Report, timed

from kronika import Campaign
from kronika.rulesets.common.dice import RollDice
from kronika_projections import History, stats

QUERIES = [getattr(stats, name) for name in stats.__all__ if name.islower()]
# The command asks for the first of these only.
RANKINGS = (stats.armies, stats.characters, stats.damage, stats.marches)
TOP = 26


def catch_up(campaign: Campaign) -> None:
    with History(campaign) as history:
        history.rows("SELECT 1")


def rebuild(path: Path) -> tuple[float, float | None]:
    """Seconds, and the peak memory in MB where the system tells it. Run it in a new process."""
    with Campaign.open(path) as campaign:
        seconds = timed(catch_up, campaign)
    if sys.platform != "linux":
        return seconds, None
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return seconds, int(peak) / 1024


def bare_read_json(campaign: Campaign, folder: Path) -> float:
    """The same rows, already written out as NDJSON, into one table of a new file."""
    lines = folder / "events.json"
    with lines.open("wb") as file:
        for stream, version, topic, state in campaign.log.store.rows():
            fields = stream.encode(), version, topic.encode(), state
            file.write(b'{"stream":"%b","version":%d,"topic":"%b","state":%b}\n' % fields)
    columns = "{stream: 'VARCHAR', version: 'BIGINT', topic: 'VARCHAR', state: 'JSON'}"

    def read() -> None:
        with duckdb.connect(folder / "bare.duckdb") as db:
            db.execute(f"CREATE TABLE t AS FROM read_json(?, columns = {columns})", [str(lines)])

    return timed(read)


def catching_up(campaign: Campaign) -> float:
    """The best of three times, each after ten more rolls and an undo."""
    times = []
    for _ in range(4):
        with campaign.batch():
            for _ in range(10):
                campaign.do(RollDice("3d20", roller="Anna"))
            campaign.undo()
        times.append(timed(catch_up, campaign))
    return min(times[1:])


def main() -> int:
    originals, report = long_and_short(__doc__), Report()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        path, small = (shutil.copy(original, folder) for original in originals)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            seconds, memory = fresh.submit(rebuild, Path(path)).result()
        with Campaign.open(path) as campaign, Campaign.open(small) as young:
            print(f"{events_in(originals[0]):,} events in {campaign.log.head():,} operations")
            bare = bare_read_json(campaign, folder)
            figure = f"{seconds:.2f} s, {seconds / bare:.2f} times read_json ({bare:.2f} s)"
            report.add("rebuild", figure, seconds <= 3 * bare)
            if memory is not None:
                report.add("its peak memory", f"{memory:.0f} MB", memory < 1000)
            late, early = catching_up(campaign), catching_up(young)
            figure = f"{late * 1000:.0f} ms, {late / early:.2f} times that on a tenth of the log"
            report.add("catching up", figure, late <= 2 * early)
            print(f"{'opening the cache':<28}{timed(catch_up, campaign) * 1000:.0f} ms")
            for query in QUERIES:
                times = []
                for _ in range(3):
                    # A new session each time, so that no block is already in DuckDB's memory.
                    with History(campaign) as history:
                        history.rows("SELECT 1")
                        times.append(
                            timed(query, history, stats.Turns(), *[TOP] * (query in RANKINGS))
                        )
                report.add(query.__name__, f"{min(times) * 1000:.0f} ms", min(times) < 0.1)
    return report.status()


if __name__ == "__main__":
    sys.exit(main())
