"""How long the pages of `kronika serve` take to answer, over HTTP on loopback.

`python benchmarks/pages.py` times the sample four-crowns, and then the timeline of a long campaign.
"""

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
from kronika_cli.options import Options
from kronika_cli.session import Session
from kronika_web.server import Server

SAMPLE = Path(__file__).parent.parent / "sample_campaigns" / "four-crowns"
BUDGET_MS = 100
REPEATS = 7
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
def served(campaign: Path) -> Iterator[str]:
    server = Server(campaign, port=0)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        yield server.address
    finally:
        server.stop()
        thread.join()


def milliseconds(address: str) -> float:
    opener = build_opener(ProxyHandler({}))
    started = time.perf_counter()
    with opener.open(address) as response:
        response.read()
    return 1000 * (time.perf_counter() - started)


def report(address: str, pages: Sequence[str], session: Session | None = None) -> None:
    """With a session, also the first answer after new play, when nothing is remembered."""
    print(f"{'page':44}{'again, ms':>10}{'of budget':>11}{'after play, ms' if session else '':>16}")
    for page in pages:
        milliseconds(address + page)
        again = median(milliseconds(address + page) for _ in range(REPEATS))
        fresh = []
        for _ in range(3):
            if session:
                session.run_line(["roll", "1d6"], None)
                fresh.append(milliseconds(address + page))
        after = f"{median(fresh):16.0f}" if fresh else ""
        print(f"{page:44}{again:10.0f}{again / BUDGET_MS:11.2f}{after}")


def main() -> None:
    events = events_wanted(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "four-crowns.kronika"
        with Campaign.create(path, seed="four-crowns") as campaign:
            session = Session(Options(), campaign)
            session.run_line(["play", "campaign.play"], SAMPLE)
            for line in OPEN_FIGHTS:
                session.run_line(line.split(), None)
            with served(path) as address:
                report(address, PAGES, session)
    print(f"\nA campaign of {events:,} events")
    with served(generated(events)) as address:
        report(address, TIMELINES)


if __name__ == "__main__":
    main()
