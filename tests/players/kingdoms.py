"""Random play with kingdoms, their land and their orders."""

from kronika.core.world import World
from kronika.rulesets.realm.kingdoms.state import Kingdom

SETUP = """
map set 7070..7373 --terrain plains
kingdom add Kingsmark --treasury 200 --population 9000 --economy 14 --loyalty 12 --stability 14
kingdom add Kingsvale --treasury 90 --population 9000 --income 9 --supply armour --supply weapons
kingdom claim Kingsmark 7070 7071 --free
kingdom claim Kingsvale 7270 7271 --free
kingdom settle Kingsmark Markton 7070 --free
kingdom settle Kingsvale Valeton 7270 --free
unit add Kingsmen --cr 2
army add Kingsguard --kingdom Kingsvale --cr 3 --soldiers 100 --hex 7071
"""

KINGDOMS = ("Kingsmark", "Kingsvale")
HEXES = [f"{column}{row}" for column in range(70, 74) for row in range(70, 74)]
WORKS = ("road", "farm", "fort", "mine", "house", "smithy", "city-wall", "district")
WORKS += ("shrine", "tavern", "watchtower", "granary", "cistern", "canal")
ROLES = ("ruler", "heir", "treasurer", "royal-enforcer")
FEATURES = ("river", "resource", "ruin", "free-city", "lair", "building --is shrine")


def next_line(rng, game):
    name, other = rng.sample(KINGDOMS, 2)
    kingdom = World(game.campaign.replay()).find(Kingdom, name)
    if kingdom is None:
        return f"kingdom add {name} --treasury 80 --population 5000"
    own, anywhere = rng.choice(kingdom.hexes or HEXES), rng.choice(HEXES[:12])
    if rng.random() < 0.3:
        texts = (f'--text "{order(rng, kingdom, other)}"' for _ in range(rng.randint(1, 4)))
        return f"orders submit --kingdom {name} {' '.join(texts)}"
    if rng.random() < 0.3:
        return by_the_book(rng, name, own, anywhere)
    return rng.choice(
        [
            "turn end",
            "turn end",
            f"orders withdraw {name}",
            f"orders interpret {name} {rng.randint(1, 2)} --{rng.choice(('ignore', 'reset'))}",
            f"kingdom bp {name} {rng.randint(-30, 40)} windfall",
            f"kingdom set {name} --unrest {rng.choice((0, 3, 12))}",
            f"kingdom set {name} {rng.choice(('--full', '--income 7', '--economy 9'))}",
            f"kingdom override {name} loyalty {rng.choice(('4', '-2', '--clear'))}",
            f"kingdom edict {name} {rng.choice(('taxes', 'holidays'))} {rng.randint(0, 4)}",
            f"kingdom check {name} stability {rng.choice(('', '1', '17'))}",
            f"kingdom send {name} {other} {rng.randint(1, 9)}",
            f"kingdom supply {name} armour {rng.choice(('', '--stop', f'--from {other}'))}",
            f"kingdom {rng.choice(('war', 'war', 'peace', 'ally', 'annex'))} {name} {other}",
            f"kingdom claim {name} {anywhere} {rng.choice(('', '--free'))}",
            f"kingdom mode {name} {rng.choice(('player', 'player', 'game-master', 'dormant'))}",
            f"kingdom release {name} {own}",
            f"kingdom conquer {name} 7071",
            f"kingdom settle {name} Town{own} {own}",
            f"kingdom build {name} {rng.choice(WORKS)} {own} {rng.choice(('', '--free'))}",
            f"kingdom demolish {name} {rng.choice((*WORKS, 'settlement'))} {own}",
            f"kingdom effect {name} Omen {rng.choice(('--lift', 'economy=2 income=1 --turns 2'))}",
            f"kingdom effect {name} Thieves crime=2 defence=-1 --in {own}",
            f"army effect Kingsguard Zeal {rng.choice(('--lift', 'om=1 upkeep=1 --turns 1'))}",
            f"kingdom note rumours {rng.choice(('', '--public', f'--to {name}'))}",
        ]
    )


def by_the_book(rng, name, own, anywhere):
    role, free = rng.choice(ROLES), rng.choice(("", "--free"))
    return rng.choice(
        [
            "rules preset ultimate-campaign",
            f"kingdom set {name} --alignment lawful-good --government republic",
            f"kingdom leader {name} {role} {rng.choice(('Ada', 'Bede'))} --bonus 2 {free}",
            f"kingdom leader {name} {role} Cora --ability cha=3 --hex {own}",
            f"kingdom dismiss {name} {role} {rng.choice(('', '--died'))}",
            f"kingdom policy {name} {rng.choice(('enforcer on', 'renown infamy'))}",
            f"kingdom policy {name} forfeit {own}",
            f"kingdom build {name} shrine {free}",
            f"kingdom upgrade {name} shrine {free}",
            f"kingdom damage {name} shrine {rng.choice(('', '--destroy'))}",
            f"kingdom repair {name} shrine",
            f"kingdom describe {name} {own} --water 1",
            f"kingdom capital {name} {own}",
            f"map feature {rng.choice(FEATURES)} {anywhere} {rng.choice(('', '', '--remove'))}",
        ]
    )


def order(rng, kingdom, other):
    """One line of a kingdom's orders, often legal."""
    army = rng.choice([troop.army for troop in kingdom.armies] or ["Nobody"])
    own, anywhere = rng.choice(kingdom.hexes or HEXES), rng.choice(HEXES[:12])
    return rng.choice(
        [
            f"{army}: march to {anywhere}",
            f"{army}: {rng.choice(('halt', 'disband', 'equip ranged', 'in battle: cautious'))}",
            f"recruit 100 Kingsmen as Kingshost{rng.randint(1, 2)}",
            f"claim {rng.choice(('7170', '7171'))}",
            f"claim {anywhere}",
            f"explore {anywhere}",
            "conquer 7071",
            f"build {rng.choice(WORKS)} in {own}",
            f"taxes {rng.randint(0, 4)}",
            f"send {rng.randint(1, 60)} BP to {other}",
            f"send armour to {other}",
            f"{rng.choice(('war', 'peace', 'alliance'))} with {other}",
            "message: greetings",
            rng.choice(
                [
                    f"demolish {rng.choice(WORKS)} in {own}",
                    f"cede {own} to {other}",
                    f"{army}: appoint Orla",
                    f"letter to {other}: greetings",
                    f"send 1 BP to {other}, every turn, if there is BP enough",
                    "stop repeating",
                    f"leader {rng.choice(ROLES)}: Dov",
                    f"dismiss leader {rng.choice(ROLES)}",
                    f"abandon {own}",
                    "upgrade shrine",
                    f"{army}: {rng.choice(('patrol', 'stand guard at'))} {anywhere}",
                ]
            ),
        ]
    )
