"""How long `turn end` takes with many armies marching on a 100 x 100 map.

The targets: 200 armies in under 2 s, and ten times as many in at most 15 times as long.
Run it with `python benchmarks/turn_end.py`; it exits with 1 if it misses either.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from kronika import Campaign
from kronika.rulesets.realm.land.commands import ImportMap, MapHex
from kronika.rulesets.realm.land.labels import label_at
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session

SIZE = 100
KINGDOMS = [f"Kingdom{n}" for n in range(6)]
TERRAIN = ["plains"] * 4 + ["hills", "forest", "forest", "marsh", "mountains", "sea"]
REACH = 12  # how many columns and rows away an army's goal may be
TURNS = 3


def prepare(path: Path, armies: int) -> None:
    """Three pairs of kingdoms are at war, so some marches end in battles."""
    rng = random.Random(armies)
    hexes = tuple(
        MapHex(label_at(column, row), rng.choice(TERRAIN), road=row % 10 == 0)
        for column in range(SIZE)
        for row in range(SIZE)
    )
    lines = [f"kingdom add {name} --treasury 100000 --income 100" for name in KINGDOMS]
    lines += [f"kingdom war {KINGDOMS[n]} {KINGDOMS[n + 1]}" for n in (0, 2, 4)]
    for number in range(armies):
        start = rng.randrange(SIZE), rng.randrange(SIZE)
        goal = [(n + REACH if n + REACH < SIZE else n - REACH) for n in start]
        lines += [
            f"army add A{number} --cr 3 --soldiers 100 --kingdom {rng.choice(KINGDOMS)}"
            f" --hex {label_at(*start)}",
            f"army march A{number} {label_at(*goal)}",
        ]
    campaign = Campaign.create(path, seed="benchmark")
    session = Session(Options(), campaign)
    with campaign.batch():
        campaign.do(ImportMap(hexes))
        for line in lines:
            session.run_line(line.split(), None)
    session.close()


def slowest_turn(armies: int) -> float:
    """Seconds for the whole command in a new process, start-up and narration included."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "benchmark.kronika"
        prepare(path, armies)
        times = []
        for turn in range(1, TURNS + 1):
            command = [sys.executable, "-m", "kronika_cli", "-c", path, "turn", "end", str(turn)]
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            times.append(time.perf_counter() - start)
    print(f"{armies:5} armies: " + ", ".join(f"{seconds:.2f} s" for seconds in times))
    return max(times)


def main() -> int:
    few, many = slowest_turn(200), slowest_turn(2000)
    print(f"Ten times the armies take {many / few:.1f} times as long.")
    return int(few >= 2 or many > 15 * few)


if __name__ == "__main__":
    sys.exit(main())
