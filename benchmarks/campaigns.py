"""The long campaign that a benchmark of the whole log runs on, and one a tenth as long."""

import argparse
from pathlib import Path

from generate import generated
from kingdoms import played_by_orders

from kronika import Campaign


def long_and_short(description: str | None) -> tuple[Path, Path]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--events", type=int, help="so many of small commands, not six kingdoms")
    if events := parser.parse_args().events:
        return generated(events), generated(events // 10)
    return played_by_orders(300), played_by_orders(30)


def events_in(path: Path) -> int:
    with Campaign.open(path) as campaign:
        return campaign.verify().events
