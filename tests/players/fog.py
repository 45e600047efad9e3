"""Revealing and sharing, between kingdoms whose scouts wander past each other."""

SETUP = """
kingdom add Mist --treasury 20 --income 2
kingdom add Haze --treasury 20 --income 2
map set 6001..6006 --terrain plains
army add Scouts --cr 2 --soldiers 100 --kingdom Mist --hex 6001
army add Rangers --cr 2 --soldiers 100 --kingdom Haze --hex 6006
"""


def next_line(rng, game):
    one, other = rng.sample(["Mist", "Haze"], 2)
    army, hex = rng.choice(["Scouts", "Rangers"]), f"600{rng.randint(1, 6)}"
    return rng.choice(
        [
            f"fog reveal {hex} --to {one}",
            f"fog reveal 6001..{hex} --to {one} --to {other} --terrain-only",
            f"fog reveal --army {army} --to {one}",
            f"fog share {one} {other}",
            f"fog share {one} {other} --map-only",
            f"map explore {hex} --kingdom {one}",
            f"army march {army} {hex}",
            f"rules set realm.sight-range {rng.randint(0, 2)}",
            "turn end",
        ]
    )
