"""Six full kingdoms on a 40 x 40 map, played by orders.

From another benchmark, call `played_by_orders(turns)`, and copy the file before writing to it.
Run alone, it prints that file's path. `preset.py` plays the same kingdoms under the preset.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

from generate import TURNS_A_SAVE, cached

from kronika import Campaign
from kronika.commands import EndTurn, EnterBP, ImportMap, MapHex, SubmitOrders
from kronika.core.words import split_line
from kronika.core.world import World
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.settlements import free_lots
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import label_at, neighbours
from kronika.rulesets.realm.land.state import Hex
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session

SIZE = 40
CAPITALS = {
    "Aldor": (9, 6),
    "Borvia": (29, 6),
    "Cesna": (9, 19),
    "Drava": (29, 19),
    "Elmark": (9, 32),
    "Faland": (29, 32),
}
TERRAIN = ["plains"] * 5 + ["hills", "hills", "forest", "forest", "marsh"]
WORKS = {"plains": "farm", "hills": "mine", "forest": "sawmill"}
BUILDINGS = ["house", "smithy", "library", "stable", "temple", "herbalist", "watchtower"]
ARMIES, MOST_HEXES, MOST_BUILDINGS = 5, 70, 60
RESERVE = 60  # BP that a ruler keeps for upkeep
GIFT = "gift"  # the label of the game master's entry in turn 3, for benchmarks to amend
GIFT_COMMAND = EnterBP("Aldor", 10, "a wreck")


def set_up(campaign: Campaign, rng: random.Random) -> None:
    places = ((column, row) for column in range(SIZE) for row in range(SIZE))
    terrain = {at: "plains" if at in CAPITALS.values() else rng.choice(TERRAIN) for at in places}
    campaign.do(ImportMap(tuple(MapHex(label_at(*at), kind) for at, kind in terrain.items())))
    lines = ["unit add Pikemen --cr 2", "unit add Knights --cr 3"]
    for name, capital in CAPITALS.items():
        lines += [
            f"kingdom add {name} --treasury 200 --population 200000 --supply armour"
            " --economy 150 --loyalty 400 --stability 400",
            f"kingdom claim {name} {label_at(*capital)} --free",
            f"kingdom settle {name} {name}ton {label_at(*capital)} --free",
        ]
    names = list(CAPITALS)
    lines += [f"kingdom war {names[n]} {names[n + 1]}" for n in range(0, len(names), 2)]
    session = Session(Options(), campaign)
    for line in lines:
        session.run_line(split_line(line), None)


def orders_for(world: World, name: str, rng: random.Random) -> Iterator[str]:
    kingdom = world.get(Kingdom, name)
    town, names = kingdom.settlements[0], list(CAPITALS)
    yield from (f"Kingdom: {name}", f"Turn: {world.turn}", "")
    for enlisted in kingdom.armies:
        if not (army := world.get(Army, enlisted.army)).waypoints:
            front = label_at(*CAPITALS[names[names.index(name) ^ 1]])
            yield f"{army.name}: march to {front if army.hex == town.hex else town.hex}"
    if kingdom.treasury < RESERVE:
        return
    if len(kingdom.armies) < ARMIES:
        unit, gear = rng.choice(["Pikemen", "Knights"]), rng.choice(["", " with armour"])
        yield f"recruit 100 {unit} as {name}{world.turn} in {town.name}{gear}"
        yield f"{name}{world.turn}: in battle: {rng.choice(['cautious', 'standard', 'aggressive'])}"
    around = (world.find(Hex, near) for held in kingdom.hexes for near in neighbours(world, held))
    if len(kingdom.hexes) < MOST_HEXES:
        yield f"claim {rng.choice([hex.name for hex in around if hex and not hex.owner])}"
    bare = (world.get(Hex, label) for label in kingdom.hexes if label != town.hex)
    if hex := next((h for h in bare if h.terrain in WORKS and not h.improvements), None):
        yield f"build {WORKS[hex.terrain]} {hex.name}"
    if len(town.buildings) < MOST_BUILDINGS and world.turn % 3 == 0:
        what = rng.choice(BUILDINGS) if free_lots(world, town) > 4 else "district"
        yield f"build a {what} in {town.name}"
    yield f"holidays {rng.randint(0, 2)}"


def write(path: Path, turns: int) -> None:
    rng = random.Random(0)
    with Campaign.drafted(path, seed="benchmark", author="gm") as campaign:
        set_up(campaign, rng)
        for first in range(1, turns + 1, TURNS_A_SAVE):
            with campaign.batch():
                for turn in range(first, min(first + TURNS_A_SAVE, turns + 1)):
                    if turn == 3:
                        campaign.do(GIFT_COMMAND, label=GIFT, line='kingdom bp Aldor 10 "a wreck"')
                    for name in CAPITALS:
                        text = "\n".join(orders_for(campaign.world(), name, rng))
                        campaign.do(SubmitOrders(text), line=f"orders submit {name.lower()}.txt")
                    campaign.do(EndTurn(turn), line=f"turn end {turn}")


def played_by_orders(turns: int) -> Path:
    return cached(f"kingdoms-{turns}", Path(__file__), lambda path: write(path, turns))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=300)
    print(played_by_orders(parser.parse_args().turns))
