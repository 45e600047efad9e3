"""How long the pages of `kronika serve` take to answer, over HTTP on loopback.

`python benchmarks/pages.py` times the sample four-crowns, and then the timeline of a long campaign.
Each page is visited again with nothing new played, first after play and a pause, and at once after
play. The pause lasts until the server has prepared statistics, SQL and the chronicle. Those three
are not held to the budget when visited at once. Any other miss exits with 1.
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
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session
from kronika_web.server import Server

SAMPLE = Path(__file__).parent.parent / "sample_campaigns" / "four-crowns"
BUDGET_MS = 100
TIMELINE_BUDGET_MS = 500  # a filter that finds nothing searches for half of this
REPEATS = 7
PLAYS = 3
PREPARED = ("statistics", "sql", "chronicle")
PAGES = (
    *("realm", "realm?at=turn:12", "realm?as=Arden", "kingdom?name=Arden"),
    *("army?name=White+Lances", "show?line=why+army+%22White+Lances%22+dv", "turn"),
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
    server = Server(campaign, port=0)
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


def wait_for_preparing(server: Server) -> float:
    started = time.perf_counter()
    while not server.preparer.rests:
        time.sleep(0.1)
    return time.perf_counter() - started


def misses(server: Server, session: Session, pages: Sequence[str], budget: int) -> list[str]:
    """Prints each page's medians, and returns those over the budget."""

    def play() -> None:
        session.run_line(["roll", "1d6"], None)

    def visit(page: str) -> float:
        return milliseconds(server.address + page)

    paused: dict[str, list[float]] = {page: [] for page in pages}
    waits, missed = [], []
    for _ in range(PLAYS):
        play()
        waits.append(wait_for_preparing(server))
        for page in pages:
            paused[page].append(visit(page))
    again = {page: median(visit(page) for _ in range(REPEATS)) for page in pages}
    print(f"Budget: {budget} ms. The pause after play lasted {median(waits):.1f} s.")
    print(f"{'page, ms':44}{'again':>8}{'after a pause':>15}{'of budget':>11}{'at once':>9}")
    for page in pages:
        at_once = []
        for _ in range(PLAYS):
            play()
            at_once.append(visit(page))
        first, hurried = median(paused[page]), median(at_once)
        worst = max(again[page], first, 0 if page.startswith(PREPARED) else hurried)
        print(f"{page:44}{again[page]:8.0f}{first:15.0f}{worst / budget:11.2f}{hurried:9.0f}")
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
