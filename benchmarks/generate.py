"""A campaign of many small commands in all three games. It is kept in the temporary folder.

`python benchmarks/generate.py --events 100000` prints the file's path. From another benchmark, call
`generated(events)`, and copy the file before writing to it.
"""

import argparse
import hashlib
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from kronika import Campaign, Refusal, __version__
from kronika.core.model import TOPICS
from kronika.core.ruleset import load_definitions
from kronika.core.words import split_line
from kronika.core.world import World
from kronika.journal.snapshots import AGGREGATE_SHAPES
from kronika.rulesets.characters.state import Character
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session

MILLION = 1_000_000
HOMES = {"Aldor": "0202", "Borvia": "0902", "Cesna": "0209", "Drava": "0909"}
ENEMIES = {"Aldor": "Borvia", "Borvia": "Aldor", "Cesna": "Drava", "Drava": "Cesna"}
FENCERS = ("Anna", "Bertrand", "Cecylia", "Łucjan")
WARRIORS = ("Warrior", "Rogue")
ARMIES_A_KINGDOM = 3
TURNS_A_SAVE = 20

SETUP = f"""
map set 0101..1010 --terrain plains
map set 0401..0410 0701..0710 --terrain forest
kingdom add Aldor --treasury 200 --population 90000 --income 22 --supply armour
kingdom add Borvia --treasury 200 --population 90000 --income 22 --supply armour
kingdom add Cesna --treasury 200 --population 90000 --economy 55 --loyalty 900 --stability 900
kingdom add Drava --treasury 200 --population 90000 --economy 55 --loyalty 900 --stability 900
kingdom war Aldor Borvia
kingdom war Cesna Drava
character add {FENCERS[0]} --player --fencing 15 --skill 4 --endurance 13 --has ambidexterity
character add {FENCERS[1]} --player --fencing 14 --skill 3 --endurance 15 --school cynazja
character add {FENCERS[2]} --player --fencing 15 --skill 2 --endurance 12 --school kord
character add {FENCERS[3]} --player --fencing 13 --skill 5 --endurance 12
character add {WARRIORS[0]} --player --combat 4 --stamina 3
character add {WARRIORS[1]} --player --combat 3 --stamina 3 --agility 3
"""


class Table:
    """Each turn has recruits, marches and battles, fights in both games, and a slip undone."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.session = Session(Options(), campaign)
        self.rng = random.Random(0)
        self.events = 0

    def play(self, line: str) -> None:
        log = self.campaign.log
        try:
            self.session.run_line(split_line(line), None)
        except Refusal:
            return  # an empty treasury, or a fight that is over: it happens at any table
        head = log.head()
        self.events += sum(not row[2].startswith("journal.") for row in log.rows(head, head))

    def turn(self, number: int) -> None:
        for lines in (self.realm(number), self._monastyr(number), self._wstega(number)):
            for line in lines:
                self.play(line)
        self.play(f"roll d20 {self.rng.randint(1, 20)} --by {self.rng.choice(FENCERS)}")
        self.play("roll 3d6")
        self.play("undo")
        self.play("turn end")

    def _world(self) -> World:
        return World(self.campaign.replay())

    def realm(self, number: int) -> Iterator[str]:
        rng = self.rng
        for kingdom, home in HOMES.items():
            troops = self._world().get(Kingdom, kingdom).armies
            if len(troops) < ARMIES_A_KINGDOM:
                name = f"{kingdom}{number}"
                gear = rng.choice(["", "--with ranged", "--with armour"])
                size = f"--cr {rng.randint(2, 3)} --soldiers {rng.choice([100, 200, 500])}"
                yield f"army recruit {name} --kingdom {kingdom} --hex {home} {size} {gear}"
                plan = rng.choice(["standard", "cautious", "aggressive", "reckless"])
                yield f'army orders {name} "{plan}"'
            for troop in troops:
                if not (army := self._world().get(Army, troop.army)).waypoints:
                    goal = home if army.hex != home else HOMES[ENEMIES[kingdom]]
                    yield f"army march {army.name} {goal}"

    def _monastyr(self, number: int) -> Iterator[str]:
        rng, band = self.rng, f"Band{number}-"
        yield f"character add {band} --count 3 --minor --fencing 10 --skill 1 --endurance 10"
        for hero in FENCERS:
            yield f"fence start {hero} vs {band}1 {band}2 {band}3"
            for _ in range(4):
                if self._world().get(Character, hero).fight:
                    typed = " ".join(str(rng.randint(1, 20)) for _ in range(3))
                    yield f"fence round {hero}: {rng.choice(['', typed, 'full-attack', 'hold'])}"
            yield from ("fence run", "fence end")
            yield f"character heal {hero} {band}1 {band}2 {band}3"

    def _wstega(self, number: int) -> Iterator[str]:
        pack = f"Goblin{number}-"
        yield f"character add {pack} --count 3 --combat 2 --stamina 2"
        yield f"clash start {' '.join(WARRIORS)} vs {pack}1 {pack}2+{pack}3"
        yield from ("clash run", "clash end", f"character heal {' '.join(WARRIORS)}")


def write(path: Path, events: int) -> None:
    with Campaign.drafted(path, seed="benchmark", author="gm") as campaign:
        table, turns = Table(campaign), count(1)
        for line in SETUP.strip().splitlines():
            table.session.run_line(split_line(line), None)
        while table.events < events:
            with campaign.batch():
                for _ in range(TURNS_A_SAVE):
                    if table.events < events:
                        table.turn(next(turns))
            if sys.stderr.isatty():
                print(f"\r{table.events:,} of {events:,} events", end="", file=sys.stderr)


def generated(events: int = MILLION) -> Path:
    """A campaign of at least this many events."""
    return cached(str(events), Path(__file__), lambda path: write(path, events))


def cached(name: str, generator: Path, make: Callable[[Path], None]) -> Path:
    """A campaign that is made again if a stored shape changes, or the script that plays it."""
    load_definitions()
    shapes = sorted((topic, kind.__struct_fields__) for topic, kind in TOPICS.items())
    recipe = f"{__version__} {AGGREGATE_SHAPES} {shapes}".encode() + generator.read_bytes()
    folder = Path(tempfile.gettempdir(), "kronika-benchmarks")
    folder.mkdir(exist_ok=True)
    path = folder / f"{name}-{hashlib.sha256(recipe).hexdigest()[:8]}.kronika"
    if not path.exists():
        make(path)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=MILLION, help="the campaign's size")
    print(generated(parser.parse_args().events))


if __name__ == "__main__":
    main()
