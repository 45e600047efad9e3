"""How long the pages of `kronika serve` take to answer, over HTTP on loopback.

`python benchmarks/pages.py` times the sample four-crowns, and then the timeline of a long campaign.
Each page is visited straight after play, and again with nothing new played. Statistics, SQL and the
chronicle are not held to the budget straight after play. Any other miss exits with 1.
"""

import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

from generate import events_wanted, generated

from kronika import Campaign
from kronika_cli import page_language
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session
from kronika_web.server import Server

SAMPLE = Path(__file__).parent.parent / "sample_campaigns" / "four-crowns"
BUDGET_MS = 100
TIMELINE_BUDGET_MS = 500  # a filter that finds nothing searches for half of this
REPEATS = 7
PLAYS = 3
FROM_ALL_HISTORY = ("statistics", "sql", "chronicle")
PAGES = (
    *("realm", "realm?at=turn:12", "realm?as=Arden", "kingdom?name=Arden"),
    *("army?name=White+Lances", "view?of=why-army&name=White+Lances&part=dv", "turn"),
    *("reports?turn=18", "reports?turn=18&as=Arden", "fights", "history", "history?kingdom=Arden"),
    *("operation?n=crow-pass", "disputes", "commands", "sql?query=ledger", "statistics"),
    *("statistics?topic=kingdoms", "statistics?topic=luck", "chronicle"),
)
OPEN_FIGHTS = (
    "character add M --count 20 --minor --fencing 9 --skill 1 --endurance 10",
    "fence start Edmund Isolde Jagna Mściwój vs M1-20 --reserve M17-20",
    "army add Orcs --cr 4 --soldiers 200 --hex 1004",
    "battle start Zagończycy vs Orcs",
)
TIMELINES = ("history", "history?before=1000", "history?turn=2", "history?kind=no-such-command")


@contextmanager
def served(campaign: Path) -> Iterator[Server]:
    server = Server(campaign, page_language, port=0)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join()


def milliseconds(address: str) -> float:
    opener = build_opener(ProxyHandler({}))
    started = time.perf_counter()
    with opener.open(address) as response:
        response.read()
    return 1000 * (time.perf_counter() - started)


def misses(server: Server, session: Session, pages: Sequence[str], budget: int) -> list[str]:
    """Prints each page's medians, and returns those over the budget."""
    missed = []
    print(f"Budget: {budget} ms.")
    print(f"{'page, ms':44}{'again':>8}{'after play':>12}{'of budget':>11}")
    for page in pages:
        visits = []
        for _ in range(PLAYS):
            session.run_line(["roll", "1d6"], None)
            visits.append(milliseconds(server.address + page))
        first = median(visits)
        again = median(milliseconds(server.address + page) for _ in range(REPEATS))
        worst = max(again, 0 if page.startswith(FROM_ALL_HISTORY) else first)
        print(f"{page:44}{again:8.0f}{first:12.0f}{worst / budget:11.2f}")
        if worst >= budget:
            missed.append(page)
    return missed


def main() -> None:
    events = events_wanted(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "four-crowns.kronika"
        with Campaign.create(path, seed="four-crowns") as campaign:
            session = Session(Options(), campaign)
            session.run_line(["play", "campaign.play"], SAMPLE)
            for line in OPEN_FIGHTS:
                session.run_line(line.split(), None)
            with served(path) as server:
                missed = misses(server, session, PAGES, BUDGET_MS)
        print(f"\nA campaign of {events:,} events")
        path = Path(shutil.copyfile(generated(events), Path(folder) / "long.kronika"))
        with Campaign.open(path) as campaign, served(path) as server:
            missed += misses(server, Session(Options(), campaign), TIMELINES, TIMELINE_BUDGET_MS)
    if missed:
        sys.exit(f"Over the budget: {', '.join(missed)}")


if __name__ == "__main__":
    main()
