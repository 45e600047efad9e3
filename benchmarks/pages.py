"""Every page of a 300-turn campaign, over HTTP on loopback: `python benchmarks/pages.py`.

The target: each but the chronicle answers in under 300 ms, both straight after a whole turn has
been played and with nothing new. Each page gets a fresh copy of the campaign and a server of its
own, is opened once as that server warms up, and is then timed; a cell is the median of three.
A miss exits with 1, and so does a page that `VISITS` lacks. The `DOWNLOADS` are timed only once,
and cannot miss.
"""

import argparse
import gc
import random
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from kingdoms import CAPITALS, orders_for, played_by_orders

from kronika import Campaign
from kronika.commands import EndTurn, SubmitOrders
from kronika.core.words import split_line
from kronika_cli import page_language
from kronika_cli.__main__ import OBJECTS_BETWEEN_COLLECTIONS
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session
from kronika_projections import query
from kronika_projections.statistics.meanings import TOPICS
from kronika_projections.warehouse.cache import cache_path
from kronika_web.routes.pages import PAGES
from kronika_web.server import Server

BUDGET_MS = 300
REPEATS = 3
UNTIMED = ("chronicle",)
# Files to save, which are timed but are no pages. week.py has targets for the maps and reports.
DOWNLOADS = ("map.png", "reports.zip", "handout")
# What the long campaign lacks, and some page needs. The {names} are filled in by `prepare`.
EXTRAS = (
    "character add Anna --player --fencing 16 --skill 4 --endurance 13 --dice 4",
    "character add M --count 20 --minor --fencing 9 --skill 1 --endurance 10",
    "fence start Anna vs M1-20 --reserve M5-20",
    "army add Guard --kingdom Aldor --cr 5 --soldiers 100 --hex 0101",
    'dispute open ford "We withdrew." --about {battle} --party Aldor --party Borvia',
    "kingdom bp Aldor 7 slip --label slip",
    "amend slip --apply --label mended -- kingdom bp Aldor 9 slip",
    "receipt {ended} --as Aldor",
)
# Each page of routes/pages.py, with the queries that it is visited with.
VISITS: dict[str, tuple[str, ...]] = {
    "": ("",),
    "realm": ("", "at=turn:150", "as=Aldor"),
    "kingdom": ("name=Aldor",),
    "army": ("name=Guard",),
    "character": ("name=Anna",),
    "kingdoms": ("",),
    "armies": ("",),
    "characters": ("",),
    "units": ("",),
    "rules": ("",),
    "hex": ("hex=1007",),
    "map.png": ("",),
    "turn": ("",),
    "reports": ("", "as=Aldor"),
    "report.html": ("as=Aldor",),
    "report.png": ("as=Aldor",),
    "reports.zip": ("",),
    "receipt.html": ("turn={ended}&as=Aldor",),
    "handout": ("as=Aldor",),
    "players": ("",),
    "setup": ("",),
    "import": ("",),
    "export": ("",),
    "download": ("what=roster-csv",),
    "fights": ("",),
    "figures": ("command=fence+round&Anna:action=full-attack",),
    "history": ("", "turns=140-160", "kingdom=Aldor", "q=Aldorton", "q=no+such+words"),
    "operation": ("n=turn:150", "n={orders}", "n=gift", "n=mended"),
    "disputes": ("", "about={battle}", "name=ford"),
    "statistics": (
        *(f"topic={topic}" for topic in TOPICS if topic != "land"),
        *("topic=land&name=Aldorton", "topic=armies&all=on", "topic=luck&all=on", "as=Aldor"),
    ),
    "biography": ("army={army}", "character=Anna"),
    "sql": ("", "query=ledger", "query=ledger&as=Aldor"),
    "view": ("of=why-army&name=Guard&part=dv", "of=hex&name=1007"),
    "show": ("line=kingdom+list",),
    "commands": ("",),
    "complete": ("line=army+",),
    "news": ("",),
}


def prepare(path: Path) -> dict[str, object]:
    """Returns what the addresses name."""
    with Campaign.open(path) as campaign:
        latest = "select battle, army from battle_armies where kingdom = 'Aldor' order by -seq"
        battle, army = query(campaign, latest, limit=1).rows[0]
        names = {"battle": battle, "army": army, "ended": campaign.world().turn - 1}
        names["orders"] = campaign.log.head() - 1
        session = Session(Options(), campaign)
        for line in EXTRAS:
            session.run_line(split_line(line.format(**names)), None)
        query(campaign, "turns")  # so that each copy starts with its statistics' cache
    return names


def play_turn(campaign: Campaign, rng: random.Random) -> None:
    with campaign.batch():
        for name in CAPITALS:
            campaign.do(SubmitOrders("\n".join(orders_for(campaign.world(), name, rng))))
        campaign.do(EndTurn())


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


def milliseconds(address: str, clock: Callable[[], float]) -> float:
    opener = build_opener(ProxyHandler({}))
    started = clock()
    with opener.open(address) as response:
        page = response.read()
    elapsed = 1000 * (clock() - started)
    if b'class="feedback refused"' in page:
        sys.exit(f"{address.rpartition('/')[2]} shows a refusal, and not its page.")
    return elapsed


def timed(original: Path, page: str, clock: Callable[[], float]) -> tuple[float, float]:
    """After play, and again."""
    with tempfile.TemporaryDirectory() as folder:
        path, rng = Path(shutil.copy(original, folder)), random.Random(0)
        shutil.copy(cache_path(original), folder)
        with Campaign.open(path) as campaign, served(path) as server:
            milliseconds(address := server.address + page, clock)
            after_play = []
            for _ in range(repeats := 1 if page.startswith(DOWNLOADS) else REPEATS):
                play_turn(campaign, rng)
                after_play.append(milliseconds(address, clock))
            return median(after_play), median(milliseconds(address, clock) for _ in range(repeats))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", help="only these pages")
    parser.add_argument("--turns", type=int, default=300)
    parser.add_argument("--campaign", type=Path, help="one that kingdoms.py has played")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    options = parser.parse_args()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as the program runs
    if unknown := sorted(PAGES.keys() - VISITS.keys() - set(UNTIMED)):
        sys.exit(f"Add to VISITS how to visit: {', '.join(unknown)}")
    clock, missed = time.process_time if options.cpu else time.perf_counter, []
    with tempfile.TemporaryDirectory() as folder:
        original = options.campaign or played_by_orders(options.turns)
        path = Path(shutil.copy(original, Path(folder, "long.kronika")))
        names = prepare(path)
        print(f"{'page, ms':48}{'after play':>12}{'again':>8}{'of budget':>11}")
        for name in options.pages or VISITS:
            for page in (f"{name}?{one.format(**names)}".rstrip("?") for one in VISITS[name]):
                try:
                    first, again = timed(path, page, clock)
                except HTTPError as error:
                    sys.exit(f"{page} answers with {error.code}.")
                worst = max(first, again) / BUDGET_MS
                print(f"{page or '/':48}{first:12.0f}{again:8.0f}{worst:11.2f}", flush=True)
                missed += [page or "/"] * (worst >= 1 and name not in DOWNLOADS)
    if missed:
        sys.exit(f"Over {BUDGET_MS} ms: {', '.join(missed)}")


if __name__ == "__main__":
    main()
