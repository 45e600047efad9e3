"""Random play with battles and standing orders."""

from kronika.core.world import World
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.state import Battle

SETUP = """
kingdom add Batavia --treasury 200 --population 20000 --economy 12 --loyalty 18 --stability 12
map set 7070..7171 --terrain plains
army add Bat1 --kingdom Batavia --cr 4 --soldiers 100 --with potions --with ranged --hex 7070
army add Bat2 --cr 4 --soldiers 100 --with siege-engines=2 --tactic shield-wall --hex 7171
army add Bat3 --cr 5 --soldiers 100 --tactic shield-wall --tactic false-retreat
"""

KITS = ("", "--with potions", "--with ranged", "--tactic shield-wall", "--with siege-engines")
ABILITIES = (
    *("", "", "--special rage", "--special fear", "--special poison --special breath-weapon"),
    *("--special disease", "--special paralysis", "--special fast-healing=2", "--tactic taunt"),
    "--special ferocity --special regeneration=1",
    "--kingdom Batavia --commander-name Bata --special challenge",
)
SWITCHES = ("commanders-fates", "boons-won", "rally", "capture", "routed-at-bay")
GROUNDS = ("", "", "--condition fog", "--condition sandstorm", "--fort {}=5", "--advantage {}")
ORDERS = (
    '"potions under half HP; withdraw under 5 HP"',
    '"agresywnie; obronnie poniżej 1/3 HP"',
    '"hold fire until the melee; reckless from round 3"',
    '"use rage from round 2"',
    "--clear",
)
CHOICES = ("", "", "", "aggressive", "defensive", "withdraw", "hold-fire", "potion", "shield-wall")


def next_line(rng, game):
    world = World(game.campaign.replay())
    armies = [army for army in world.every(Army) if army.name.startswith("Bat")]
    idle = [army.name for army in armies if army.status == "ready" and not army.battle]
    busy = [army for army in armies if army.battle]
    if busy and rng.random() < 0.8:
        army = rng.choice(busy)
        return _in_battle(rng, army.name, world.get(Battle, army.battle), idle)
    if captives := [army.name for army in armies if army.officer.fate == "captured"]:
        return f"army ransom {captives[0]} {rng.choice(('', '--free'))}"
    if rng.random() < 0.15:
        sick = (f"army cure {army.name}" for army in armies if army.disease is not None)
        return rng.choice([f"rules set realm.{rng.choice(SWITCHES)} true", *sick])
    if len(idle) < 2:
        name = f"Bat{max((int(army.name[3:]) for army in armies), default=0) + 1}"
        kit = f"{rng.choice(KITS)} {rng.choice(ABILITIES)}"
        return f"army add {name} --cr {rng.randint(2, 6)} --soldiers 100 {kit}"
    if rng.random() < 0.3:
        return f"army orders {rng.choice(idle)} {rng.choice(ORDERS)}"
    first, *rest = rng.sample(idle, rng.randint(2, min(3, len(idle))))
    ground = rng.choice((*GROUNDS, "--ambush {}")).format(first)
    return f"battle start {first} vs {' '.join(rest)} {ground}"


def _in_battle(rng, name, battle, idle):
    parts = [
        f"{entry.army}: {rng.choice(CHOICES)} {rng.choice(('', rng.randint(1, 20)))}"
        for entry in battle.entries
        if entry.fighting and (entry.army == name or rng.random() < 0.5)
    ]
    return rng.choice(
        [
            *[f"battle round {' '.join(parts)}"] * 6,
            f"battle run {name}",
            f"battle range 2 {name}",
            f"battle run {name} --rounds 2",
            f"battle set {name} --clear {rng.choice(GROUNDS).format(name)}",
            f"battle override {name} {rng.choice(('--hp 3', '--fate routed'))} --why test",
            f"battle end {name} {rng.choice(('', f'--winner {name}'))}",
            *(f"battle join {other} --with {name}" for other in idle[:1]),
        ]
    )
