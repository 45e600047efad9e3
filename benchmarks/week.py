"""A game master's week with six kingdoms, at turns 30, 100 and 300: `python benchmarks/week.py`.

Each figure is the CPU seconds of a whole command, the median of three rounds on fresh copies.
The targets are ratios, against `turn end` with every kingdom's orders in, or against `verify`.
"""

import random
import shutil
import sqlite3
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from kingdoms import CAPITALS, orders_for, played_by_orders
from measuring import Report, command, compile_source

from kronika import Campaign
from kronika.commands import SubmitOrders

ROUNDS = 3
TURNS = (30, 100, 300)
ROWS = (1_000, 10_000)
AFTER_AN_UPGRADE = (("kingdom", "show", "Aldor"), ("turn", "show"))


def week(turns: int, folder: Path) -> Iterator[tuple[str, float]]:
    path, rng = Path(shutil.copy(played_by_orders(turns), folder)), random.Random(0)
    with Campaign.open(path) as campaign, campaign.batch():
        for name in CAPITALS:
            campaign.do(SubmitOrders("\n".join(orders_for(campaign.world(), name, rng))))
    yield "turn end", command(path, "turn", "end").seconds
    yield "report --all", command(path, "report", "--all", "--output", folder / "all").seconds
    yield "PNG", command(path, "map", "draw", "--output", folder / "map.png").seconds
    yield "first chronicle", command(path, "chronicle", "--output", folder / "1.html").seconds
    yield "chronicle", command(path, "chronicle", "--output", folder / "2.html").seconds
    yield "verify", command(path, "verify").seconds
    for words in AFTER_AN_UPGRADE:
        yield words[0], command(path, *words).seconds
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("UPDATE stored_snapshots SET topic = 'of an older version'")
        yield f"{words[0]}, upgraded", command(path, *words).seconds
        yield f"{words[0]}, second run", command(path, *words).seconds


def army_import(rows: int, folder: Path) -> float:
    path, roster = folder / f"{rows}.kronika", folder / f"{rows}.csv"
    Campaign.create(path).close()
    command(path, "kingdom", "add", "Aldor", "--income", 5)
    lines = (f"Army {number},Aldor,2,100\n" for number in range(rows))
    roster.write_text("name,kingdom,cr,soldiers\n" + "".join(lines), "utf-8")
    return command(path, "army", "import", roster).seconds


def measure() -> dict[tuple[str, int], float]:
    runs: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    for round in range(ROUNDS):
        for turns in TURNS:
            with tempfile.TemporaryDirectory() as folder:
                for name, seconds in week(turns, Path(folder)):
                    runs[name, turns].append(seconds)
            if round == 1:  # it is long enough to be timed once
                runs["audit", turns].append(command(played_by_orders(turns), "audit").seconds)
        for rows in ROWS:
            with tempfile.TemporaryDirectory() as folder:
                runs["army import", rows].append(army_import(rows, Path(folder)))
    return {key: median(times) for key, times in runs.items()}


def main() -> int:
    compile_source()
    seconds, report = measure(), Report()
    print(f"{'CPU seconds at turn':<28}" + "".join(f"{turns:8}" for turns in TURNS))
    for name in dict.fromkeys(name for name, size in seconds if size in TURNS):
        print(f"{name:<28}" + "".join(f"{seconds[name, turns]:8.2f}" for turns in TURNS))
    targets = [
        (("report --all", 300), ("turn end", 300), 4),
        (("PNG", 300), ("turn end", 300), 2),
        (("chronicle", 100), ("turn end", 100), 4),
        (("chronicle", 300), ("chronicle", 100), 3),
        (("audit", 300), ("verify", 300), 5),
        (("turn end", 300), ("turn end", 100), 1.25),
        *(((f"{one[0]}, second run", 300), (one[0], 300), 1.25) for one in AFTER_AN_UPGRADE),
        (("army import", ROWS[1]), ("army import", ROWS[0]), 10),
    ]
    for what, against, most in targets:
        ratio = seconds[what] / seconds[against]
        figure = "{:.2f} times {} at {} (target {})".format(ratio, *against, most)
        report.add("{} at {}".format(*what), figure, ratio <= most)
    return report.status()


if __name__ == "__main__":
    sys.exit(main())
