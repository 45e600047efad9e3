"""Fifty campaigns of six players on one server and two cores. It needs Linux.

All send orders within a minute of its start. Then each opens his page and has a draft checked,
which is what fills the server's memory, and all send again within a minute. Last, the server is
killed again and again while their deadlines pass.
"""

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
from contextlib import closing, contextmanager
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
STORY = (
    "The winter was long, and the old king spent most of it by the fire. His daughter heard the "
    "petitions in his stead, and the court was glad of it. Nobody speaks of the ford any more."
)


class Player(NamedTuple):
    campaign: Path
    kingdom: str
    token: str
    text: str
    orders: int  # how many the text holds

    def post(self, version: int) -> str:
        return f"{self.text}\n\nmessage: This is draft number {version}."


def invite(folder: Path, count: int) -> Iterator[Player]:
    """Each has a post of his own: a paragraph of story, a turn's orders, and a letter."""
    source, rng = played_by_orders(TURNS), random.Random(0)
    for number in range(count):
        with Campaign.open(path := shutil.copy(source, folder / f"{number}.kronika")) as campaign:
            for name in CAPITALS:
                kingdom, turn, _blank, *orders = orders_for(campaign.world(), name, rng)
                other = rng.choice([one for one in CAPITALS if one != name])
                letter = f"letter to {other}: Keep to your side of the river, and we will too."
                text = "\n".join([kingdom, turn, "", STORY, "", *orders, "", letter])
                yield Player(path, name, links.invite(campaign, name), text, len(orders) + 1)


@contextmanager
def server(folder: Path) -> Iterator[tuple[int, int]]:
    """Its process and its port. It is killed without warning."""
    command = [sys.executable, "-m", "kronika_cli", "serve", str(folder), "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield process.pid, json.loads(process.stdout.readline())["port"]
        finally:
            process.kill()


def ask(port: int, path: str, text: str | None = None) -> tuple[int, str]:
    """With a `text`, it is a form. A request that gets no answer has the status 0."""
    form = text and urlencode({"turn": TURNS + 1, "text": text})
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        try:
            connection.request("POST" if form else "GET", path, form)
            response = connection.getresponse()
            return response.status, response.read().decode()
        except OSError:
            return 0, ""


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def counting_cpu(what: str, pid: int, players: list[Player]) -> Iterator[None]:
    before = cpu_seconds(pid)
    yield
    print(f"{f'CPU for {what}':<28}{(cpu_seconds(pid) - before) / len(players) * 1000:.0f} ms")


def send_orders(report: Report, port: int, players: list[Player], version: int) -> None:
    """At random moments, which bunch. A time runs from then until the page can tell him so."""
    rng, began = random.Random(version), time.perf_counter()

    def send(player: Player, moment: float) -> tuple[bool, bool, float]:
        status, said = ask(port, f"/{player.token}/orders", player.post(version))
        refused = (status, ask(port, f"/{player.token}/news")[0]) != (200, 200)
        misread = f"Orders: {player.orders}; mistakes: 0." not in said
        return refused, misread, time.perf_counter() - moment

    with ThreadPoolExecutor(len(players)) as pool:
        sent = []
        for moment, player in sorted((began + rng.uniform(0, SECONDS), one) for one in players):
            time.sleep(max(0, moment - time.perf_counter()))
            sent.append(pool.submit(send, player, moment))
    refused, misread, seconds = zip(*(one.result() for one in sent), strict=True)
    figure = f"{len(sent)} sent, {sum(refused)} refused, {sum(misread)} misread"
    report.add(f"orders, minute {version}", figure, not any(refused + misread))
    times = sorted(seconds)
    middle, slow = times[len(times) // 2], times[len(times) * 95 // 100]
    figure = f"{slow:.2f} s (median {middle:.2f} s, slowest {times[-1]:.2f} s)"
    report.add("95% answered in", figure, slow < 0.5)


def play(report: Report, folder: Path, players: list[Player]) -> None:
    with server(folder) as (pid, port), ThreadPoolExecutor(4) as pool:
        ask(port, "/")
        with counting_cpu("a sending", pid, players):
            send_orders(report, port, players, 1)
        with counting_cpu("a page", pid, players):
            shown = list(pool.map(lambda one: ask(port, f"/{one.token}/")[0], players))
        with counting_cpu("a draft's check", pid, players):
            shown += pool.map(lambda one: ask(port, f"/{one.token}/check", one.text)[0], players)
        refused = sum(status != 200 for status in shown)
        report.add("pages and checks", f"{len(shown)} asked for, {refused} refused", not refused)
        with counting_cpu("a sending", pid, players):
            send_orders(report, port, players, 2)
        peak = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    report.add("memory at its peak", f"{peak:.0f} MB", peak < 1000)
    lost = 0
    for player in players:
        with Campaign.open(player.campaign) as campaign:
            kept = orders_of(campaign.world(), player.kingdom).versions
            lost += kept != (player.post(1), player.post(2))
    report.add("orders after a kill", f"{lost} lost or kept twice", not lost)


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
    with server(folder) as (_pid, port):  # the last to end must outlast a start too
        limit = time.monotonic() + 120
        while time.monotonic() < limit and not all(
            HostFile(path).read().address.endswith(f":{port}") for path in paths
        ):
            time.sleep(0.2)
    ends = Counter[int]()
    for path in paths:
        with Campaign.open(path) as campaign:
            ends[min(2, campaign.world().turn - TURNS - 1)] += 1
    figure = f"{ends[1]} once, {ends[2]} more often, {ends[0]} never, through {kills} kills"
    report.add("turns ended", figure, ends[1] == len(paths))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=50)
    options, report = parser.parse_args(), Report()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])  # the server inherits it
    with tempfile.TemporaryDirectory() as name:
        players = list(invite(folder := Path(name), options.campaigns))
        play(report, folder, players)
        kill_at_deadlines(report, folder)
    return report.status()


if __name__ == "__main__":
    sys.exit(main())
