"""Events: drawn, played, settled and answered."""

from kronika.rulesets.realm.incidents.rows import ROWS

SETUP = """
map set 9020..9222 --terrain plains
kingdom add Omen --treasury 200 --economy 18 --loyalty 18 --stability 18
kingdom claim Omen 9020..9121 --free
kingdom settle Omen Portent 9020 --free
kingdom build Omen house Portent --count 4 --free
kingdom build Omen farm 9021 --free
rules set realm.draw-events true
"""


def next_line(rng, game):
    event = rng.choice(sorted(ROWS))
    order = rng.choice(["accept invitation", "suppress demand", "build house"])
    return rng.choice(
        [
            *[f"kingdom event Omen {event}"] * 3,
            "kingdom event Omen",
            f"kingdom event Omen --{rng.choice(['accept', 'dismiss', 'solved'])}",
            f"kingdom answer Omen {rng.choice(['accept', 'suppress'])}",
            f'orders submit --kingdom Omen --text "{order}"',
            "turn end",
        ]
    )
