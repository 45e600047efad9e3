"""Events: drawn, played, settled and answered."""

from kronika.rulesets.realm.incidents.rows import ROWS

SETUP = """
map set 8080..8282 --terrain plains
kingdom add Omen --treasury 200 --economy 18 --loyalty 18 --stability 18
kingdom claim Omen 8080..8181 --free
kingdom settle Omen Portent 8080 --free
kingdom build Omen house Portent --count 4 --free
kingdom build Omen farm 8081 --free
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
