"""Ties, trade routes and paid exploration."""

SETUP = """
map set 8080..8185 --terrain plains
kingdom add Silk --treasury 300 --economy 25 --loyalty 18 --stability 18
kingdom add Salt --treasury 300 --economy 25 --loyalty 18 --stability 18
kingdom claim Silk 8080 --free
kingdom claim Salt 8083 --free
kingdom settle Silk Loom 8080 --free
kingdom settle Salt Pan 8083 --free
fog reveal 8080..8084 --to Silk --to Salt
rules set realm.paid-exploration true
"""
MARKETS = {"Silk": "Loom", "Salt": "Pan"}


def next_line(rng, game):
    one, other = rng.sample(sorted(MARKETS), 2)
    verb = rng.choice(["embassy", "treaty", "alliance", "leave treaty", "close embassy", "war"])
    order = rng.choice([f"{verb} with {other}"] * 3 + [f"explore 81{rng.randint(80, 84)}"])
    return rng.choice(
        [
            f"kingdom tie {one} {other} {rng.choice(['embassy', 'treaty', 'alliance', 'none'])}",
            f"kingdom embassy {one} {other}",
            f"kingdom trade {one} raw-materials {MARKETS[other]} --bp {rng.randint(5, 20)}",
            f"kingdom {rng.choice(['war', 'peace', 'peace'])} {one} {other}",
            f"map explore 8185 --kingdom {one} --paid",
            *[f'orders submit --kingdom {one} --text "{order}"'] * 2,
            *["turn end"] * 2,
        ]
    )
