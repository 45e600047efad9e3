"""Checking a post of 200 lines of prose: `python benchmarks/posts.py`. The target is 0.5 s.

The first check in a process also loads the vocabularies and Morfeusz. That is timed apart.
"""

import gc
import sys
import tempfile
import time
import tomllib
from pathlib import Path

from measuring import Report

from kronika import Campaign
from kronika.core.words import split_line
from kronika.queries import CheckOrders
from kronika_cli.__main__ import OBJECTS_BETWEEN_COLLECTIONS
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session

POSTS = Path(__file__).parent.parent / "tests" / "prose" / "posts"
KINGDOM, LINES, TARGET = "Borowia", 200, 0.5


def long_post(skip: int) -> str:
    """One kingdom's posts end to end, but those that would hide the rest or head it otherwise."""
    files = sorted(POSTS.glob("*.toml"))
    posts = (post for file in files for post in tomllib.loads(file.read_text("utf-8"))["post"])
    hiding = ("wrote", "napisa", "pisze", "----", "quote", "aport", "ura 6")
    texts = [p["text"] for p in posts if p["kingdom"] == KINGDOM]
    plain = [text for text in texts if not any(word in text for word in hiding)]
    lines = "\n".join(plain[skip:]).splitlines()
    ends = [n for n, line in enumerate(lines, 1) if line.strip()]
    return "\n".join(lines[: ends[LINES - 1]])


def main() -> int:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as the program runs
    report = Report()
    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign.create(Path(folder) / "posts.kronika") as campaign,
    ):
        session = Session(Options(), campaign)
        for line in (POSTS / "world.play").read_text("utf-8").splitlines():
            if words := split_line(line):
                session.run_line(words, Path(folder))
        start = time.process_time()
        campaign.ask(CheckOrders("Wysyłam Drużynę do Lipnika.", KINGDOM))
        print(f"loading, and one line       {time.process_time() - start:.2f} CPU s")
        for name, skip in (("a post", 0), ("another post", 50)):
            text, start = long_post(skip), time.process_time()
            verdict = campaign.ask(CheckOrders(text, KINGDOM))
            seconds = time.process_time() - start
            tried = verdict.accepted + len(verdict.mistakes)
            report.add(name, f"{seconds:.2f} CPU s, with {tried} orders", seconds < TARGET)
    return report.status()


if __name__ == "__main__":
    sys.exit(main())
