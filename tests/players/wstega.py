"""Random play of Wstęga."""

from kronika.core.world import World
from kronika.rulesets.wstega.state import Clash

SETUP = """
character add Wojownik --player --combat 4 --agility 2 --stamina 3
character add Łotrzyk --player --combat 2 --agility 3 --stamina 2
character add Troll --combat 3 --stamina 2 --regeneration 1
character add Matka --combat 3 --stamina 3
character add Synek --count 2 --minion-of Matka
character add Gob --count 4 --combat 1 --stamina 1
clash start Wojownik Łotrzyk vs Matka Gob1-2+
"""

HEROES = ["Wojownik", "Łotrzyk"]
FOES = ["Troll", "Matka", "Gob1", "Gob3", "Gob4", "Synek1"]
SWITCHES = ["push-back on", "minions-shielded off", "defender-bonus 2", "trait-dice 2"]


def next_line(rng, game):
    if rng.random() < 0.12:
        return _between_fights(rng)
    if not World(game.campaign.replay()).under_way(Clash):
        return _between_fights(rng)
    fight = rng.choice(game.run("clash show")["fights"])
    standing = [f["name"] for f in fight["fighters"] if f["status"] == "standing"]
    if len(standing) < 2:
        return f"clash end {fight['name']}"
    if rng.random() < 0.3:
        return _declaration(rng, fight["name"], *rng.sample(standing, 2))
    return _next_step(rng, fight)


def _between_fights(rng):
    hero, (foe, other) = rng.choice(HEROES), rng.sample(FOES, 2)
    return rng.choice(
        [
            f"clash start {hero} vs {foe} {other}",
            f"clash start {foe}+{other} vs {' '.join(HEROES)}",
            f"clash duel {hero} vs {foe}",
            f"clash join {foe} vs {hero}",
            f"clash fight-on {hero}",
            f"character heal {hero}",
            f"character status {foe} {other} standing",
            f"character status {rng.choice([hero, foe])} out",
            f"rules set wstega.{rng.choice(SWITCHES)}",
        ]
    )


def _declaration(rng, fight, one, other):
    return rng.choice(
        [
            f"clash trait {one} a trick",
            f"clash extend {one} bloodbath --difficulty {rng.randint(1, 10)}",
            f"clash extend {one} cover on {other} --difficulty 3",
            f"clash extend {one} a feat --against {other}",
            f"clash regroup {one}+{other}",
            f"clash regroup {one}",
            f"clash settle {one}: {rng.choice(['on', 'push'])} {other}",
            f"clash override {one}: on {other} --why fate",
            f"clash override --attacker {one} --why ambush",
            f"clash {rng.choice(['leave', 'flee', 'surrender', 'end'])} {one}",
            f"clash run {fight} {rng.choice(['', '--npc', '--rounds 1'])}",
        ]
    )


def _next_step(rng, fight):
    now, where = fight["standing"], f"--fight {fight['name']}"
    units = {unit["name"]: unit for unit in now["units"]}
    if fight["phase"] == "initiative":
        return f"clash initiative {where}"
    if now["exposed"] and rng.random() < 0.7:
        return f"clash strike {now['ranking'][0]} on {now['exposed'][0]}"
    if now["may_throw"] and (not now["ranking"] or rng.random() < 0.7):
        unit = units[rng.choice(now["may_throw"])]
        name = rng.choice([unit["name"], *unit["minions"]])
        return f"clash throw {name}: {rng.choice(['?', rng.randint(1, 10)])}"
    return f"clash settle {where}" if now["ranking"] else f"clash throw {where}"
