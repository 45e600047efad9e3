"""The six kingdoms with and without the preset, turn about: `python benchmarks/preset.py`.

The target: in CPU seconds, `turn end` takes at most twice as long under the preset and its events.
"""

import argparse
import random
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from kingdoms import CAPITALS, orders_for, set_up
from measuring import Report

from kronika import Campaign
from kronika.commands import EndTurn, SetRules, SubmitOrders
from kronika.core.words import split_line
from kronika.rulesets.realm.council.rules import ROLES
from kronika.rulesets.realm.incidents.events import IncidentStruck
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import label_at
from kronika.rulesets.realm.preset import ULTIMATE_CAMPAIGN
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session


def _prepare_both(campaign: Campaign, rng: random.Random) -> None:
    """With a council, explored land and water for farms, the same orders serve either way."""
    set_up(campaign, rng)
    session = Session(Options(), campaign)
    for name, (column, row) in CAPITALS.items():
        near = f"{label_at(column - 6, row - 6)}..{label_at(column + 6, row + 6)}"
        lines = [f"fog reveal {near} --to {name}", f"map feature river {near}"]
        lines += [f"kingdom build {name} house --count 12 --free"]
        lines += [f"kingdom leader {name} {id} {id} --bonus 2 --free" for id in ROLES.default]
        for line in lines:
            session.run_line(split_line(line), None)


def compare_presets(turns: int) -> int:
    seconds, events, struck = [0.0, 0.0], [0, 0], 0
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        games = []
        for preset in (False, True):
            path = Path(folder, f"{preset}.kronika")
            campaign = stack.enter_context(Campaign.create(path, seed="benchmark", author="gm"))
            with campaign.batch():
                if preset:
                    campaign.do(SetRules.of_preset(ULTIMATE_CAMPAIGN))
                _prepare_both(campaign, rng := random.Random(0))
            games.append((campaign, rng))
        for turn in range(1, turns + 1):
            for preset, (campaign, rng) in enumerate(games):
                with campaign.batch():
                    for name in CAPITALS:
                        campaign.do(
                            SubmitOrders("\n".join(orders_for(campaign.world(), name, rng)))
                        )
                # Opened afresh, as a command at the shell finds it.
                with Campaign.open(campaign.path) as fresh:
                    started = time.process_time()
                    done = fresh.do(EndTurn(turn)).events
                    seconds[preset] += time.process_time() - started
                events[preset] += len(done)
                struck += sum(isinstance(event, IncidentStruck) for event in done)
        hexes = [sum(len(k.hexes) for k in one.world().every(Kingdom)) for one, _rng in games]
    for at, title in enumerate(("Without the preset", "Under the preset")):
        each = f"{seconds[at] / turns * 1000:.0f} ms and {events[at] // turns} events a turn"
        print(f"{title}: {each}; {hexes[at]} hexes held at the end")
    report, ratio = Report(), seconds[1] / seconds[0]
    report.add("turn end, under the preset", f"{ratio:.2f} times as long", ratio <= 2)
    report.add("kingdom events played", str(struck), struck > 0)
    return report.status()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=60)
    sys.exit(compare_presets(parser.parse_args().turns))
