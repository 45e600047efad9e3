"""Fifty campaigns of six players on one server: all send orders within a minute, and then the
server is killed again and again while their deadlines pass. It needs Linux."""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from kingdoms import CAPITALS, orders_for, played_by_orders
from measuring import Report

from kronika import Campaign
from kronika.rulesets.realm.orders.state import orders_of
from kronika_web.hosting import links
from kronika_web.hosting.host_file import HostFile
from kronika_web.hosting.schedule import Schedule, now

TURNS, SECONDS = 30, 60


class Player(NamedTuple):
    campaign: Path
    kingdom: str
    token: str
    text: str


def invite(folder: Path, count: int) -> Iterator[Player]:
    source, rng = played_by_orders(TURNS), random.Random(0)
    for number in range(count):
        with Campaign.open(path := shutil.copy(source, folder / f"{number}.kronika")) as campaign:
            for name in CAPITALS:
                text = "\n".join(orders_for(campaign.world(), name, rng))
                yield Player(path, name, links.invite(campaign, name), text)


@contextmanager
def server(folder: Path) -> Iterator[tuple[int, int]]:
    """Its process and its port. It is killed without warning."""
    command = [sys.executable, "-m", "kronika_cli", "serve", str(folder), "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield process.pid, json.loads(process.stdout.readline())["port"]
        finally:
            process.kill()


def ask(port: int, path: str, body: str | None = None) -> tuple[int, float]:
    connection, began = HTTPConnection("127.0.0.1", port, timeout=120), time.perf_counter()
    connection.request("GET" if body is None else "POST", path, body)
    response = connection.getresponse()
    response.read()
    connection.close()
    return response.status, time.perf_counter() - began


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def send_orders(report: Report, folder: Path, players: list[Player], pages: bool) -> None:
    rng = random.Random(1)
    moments = sorted((rng.uniform(0, SECONDS), player) for player in players)

    def visit(player: Player) -> tuple[int, float]:
        if pages:
            ask(port, f"/{player.token}/")
        form = urlencode({"turn": TURNS + 1, "text": player.text})
        return ask(port, f"/{player.token}/orders", form)

    with server(folder) as (pid, port), ThreadPoolExecutor(len(players)) as pool:
        ask(port, "/")
        began, cpu, sent = time.perf_counter(), cpu_seconds(pid), []
        for moment, player in moments:
            time.sleep(max(0, began + moment - time.perf_counter()))
            sent.append(pool.submit(visit, player))
        answers = [one.result() for one in sent]
        cpu = cpu_seconds(pid) - cpu
        peak = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    refused, lost = sum(status != 200 for status, _seconds in answers), 0
    for player in players:
        with Campaign.open(player.campaign) as campaign:
            lost += orders_of(campaign.world(), player.kingdom).text != player.text
    times = sorted(seconds for _status, seconds in answers)
    middle, slow = times[len(times) // 2], times[len(times) * 95 // 100]
    report.add("orders", f"{len(times)} sent, {refused} refused, {lost} lost", not refused + lost)
    report.add("95% answered in", f"{slow:.2f} s (median {middle:.2f} s)", slow < 0.5)
    report.add("memory", f"{peak:.0f} MB", peak < 1000)
    print(f"{'CPU for each player':<28}{cpu / len(players) * 1000:.0f} ms")


def kill_at_deadlines(report: Report, folder: Path) -> None:
    paths, rng, kills = sorted(folder.glob("*.kronika")), random.Random(2), 0
    for path in paths:
        with Campaign.open(path) as campaign, Schedule(campaign).change() as record:
            record.choices.ends_at_deadline, record.choices.holds_reports = True, False
            record.choices.waits_for_chores, record.choices.every = False, 7
            record.deadline = record.rhythm = now() - timedelta(seconds=1)

    def ended() -> int:
        return sum(HostFile(path).read().reported > TURNS for path in paths)

    before = -1
    while before < (before := ended()) < len(paths):
        with server(folder):
            limit, enough = time.monotonic() + 120, min(before + 3, len(paths))
            while ended() < enough and time.monotonic() < limit:
                time.sleep(0.2)
            time.sleep(rng.uniform(0, 0.3))
        kills += 1
    ends = Counter[int]()
    for path in paths:
        with Campaign.open(path) as campaign:
            ends[min(2, campaign.world().turn - TURNS - 1)] += 1
    figure = f"{ends[1]} once, {ends[2]} more often, {ends[0]} never, through {kills} kills"
    report.add("turns ended", figure, ends[1] == len(paths))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=50)
    parser.add_argument("--pages", action="store_true", help="each player opens his page first")
    options, report = parser.parse_args(), Report()
    with tempfile.TemporaryDirectory() as name:
        players = list(invite(folder := Path(name), options.campaigns))
        send_orders(report, folder, players, options.pages)
        kill_at_deadlines(report, folder)
    return report.status()


if __name__ == "__main__":
    sys.exit(main())
