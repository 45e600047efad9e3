"""Random play with armies, unit types and the turn."""

from kronika.core.world import World
from kronika.rulesets.realm.armies.state import Army

SETUP = """
kingdom add Armara --treasury 150 --population 20000 --income 12 --supply armour --supply potions
kingdom add Armont --treasury 12 --population 8000 --economy 14 --loyalty 12 --stability 14
kingdom supply Armont mounts weapons magic-armour
map set 6060..6161 --terrain plains
kingdom claim Armara 6060 --free
kingdom settle Armara Armburg 6060 --free
kingdom build Armara barracks --free
unit add Armsmen --cr 2 --hit-die 8
army add Arm1 --kingdom Armara --cr 4 --soldiers 100 --hp 3 --with armour --hex 6060
army add Arm2 --kingdom Armont --cr 6 --soldiers 100 --hp 5 --with ranged --hex 6161
"""

KINGDOMS = ("Armara", "Armont")
RESOURCES = ("armour", "potions", "ranged", "mounts", "weapons", "magic-armour")
TACTICS = ("shield-wall", "expert-flankers", "spellbreaker")
BOONS = ("live-off-the-land", "defensive", "bonus-tactic=taunt")
OVERRIDES = (
    *("--om 7", "--acr 5", "--max-hp 9", "--upkeep 30", "--clear om", "--hp 1", "--morale -4"),
    *("--speed 2", "--hex 6061", "--status ready", "--status routed", "--status destroyed"),
)


def next_line(rng, game):
    armies = [a for a in World(game.campaign.replay()).every(Army) if a.name.startswith("Arm")]
    serving = [army for army in armies if not army.gone]
    if not serving or rng.random() < 0.2:
        return _raising(rng, f"Arm{max((int(a.name[3:]) for a in armies), default=0) + 1}")
    if rng.random() < 0.3:
        return "turn end"
    army, other = rng.choice(serving), rng.choice(serving)
    name = army.name
    held = rng.choice([id for id, _count in army.troops.resources] or RESOURCES)
    return rng.choice(
        [
            f"army equip {name} {rng.choice(RESOURCES)}",
            f"army equip {name} {rng.choice(RESOURCES)} --from {rng.choice(KINGDOMS)} --fee 2",
            f"army equip {name} mounts --mount-cr 7 --free",
            f"army give {name} {held} --to {other.name}",
            f"army discard {name} {held}",
            f"army appoint {name} {rng.randint(0, 3)} Orla",
            f"army teach {name} {rng.choice(TACTICS)}",
            f"army forget {name} {rng.choice(army.tactics or TACTICS)}",
            f"army special {name} {rng.choice(['flying', '--move-cost forest=1', ''])}",
            f"army pay {name}" if army.arrears else f"army recovery {name} {rng.randint(0, 3)}",
            f"army recovery {name} normal",
            f"army override {rng.choice(armies).name} {rng.choice(OVERRIDES)} --why whim",
            f"army {rng.choice(['disband', 'sell-off'])} {name}",
            f"army commander {name} {rng.choice(['Orla', ''])} --ranks {rng.randint(0, 10)}",
            f"army boon {name} {rng.choice(BOONS)} {rng.choice(['', '--free', '--next'])}",
            f"army boon {name} {rng.choice(army.boons or BOONS)} --remove",
            f"army dismiss {name} {rng.choice(['', '--double-pay'])}",
            f"army transfer {rng.choice(armies).name} --to {name}",
            f"army forage {name}",
            f"army reserve {name} {'--leave' * bool(army.reserve)}",
            f"army split {name} Arm{max(int(a.name[3:]) for a in armies) + 1}",
            f"army merge {name} {other.name}",
            f"army reform {name}",
            rng.choice(["unit remove Armsmen", "unit add Armsmen --cr 3", "turn set 20"]),
        ]
    )


def _raising(rng, name):
    kind = rng.choice(["--unit Armsmen", "--cr 1/2", "--cr 3", "--cr 4 --mercenary"])
    soldiers = rng.choice([50, 100, 200])
    return (
        f"army {rng.choice(['add', 'recruit'])} {name} --kingdom {rng.choice(KINGDOMS)} {kind} "
        f"--soldiers {soldiers} {rng.choice(['', '--with ranged', '--hex 6160'])}"
    )
