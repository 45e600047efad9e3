"""Random play with the map and marches."""

from kronika.core.world import World
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.state import Kingdom

SETUP = """
map set 2101..2404 --terrain plains
map set 2202 2303 --terrain forest
kingdom add Marchland --treasury 500 --income 20
army add Wayfarers --kingdom Marchland --cr 3 --soldiers 100 --hex 2101
army add Wanderers --kingdom Marchland --cr 2 --soldiers 100 --hex 2104 --speed 2
army add Prowlers --cr 2 --soldiers 100 --hex 2404
"""

TERRAIN = ["plains", "las", "hills", "mountains", "sea", "marsh"]
WAYS = ["", "", "--road", "--highway", "--waterfront"]


def next_line(rng, game):
    world = World(game.campaign.replay())
    armies = [a.name for a in world.every(Army) if not a.gone and (a.hex or "").startswith("2")]
    kingdoms = [kingdom.name for kingdom in world.every(Kingdom)]

    def label():
        return f"{rng.randint(21, 24)}{rng.randint(1, 4):02}"

    lines = [
        f"map set {label()} --terrain {rng.choice(TERRAIN)} {rng.choice(WAYS)}",
        f"map set {label()}..{label()} --terrain plains {rng.choice(WAYS)}",
        f"map name {label()} {rng.choice(['Ford', 'Bród', ''])}",
    ]
    if kingdoms:
        lines.append(f'map explore {label()} --kingdom "{rng.choice(kingdoms)}"')
    if armies:
        army = f'"{rng.choice(armies)}"'
        lines += [f"army march {army} {label()}"] * 3
        lines += [f"army march {army} {label()} {label()}", f"army halt {army}", "turn end"]
    return rng.choice(lines)
