"""Passages and layers that come and go, under armies that patrol, guard and follow."""

SETUP = """
map set 4040..4142 --terrain plains
map set 4440..4542 --terrain tunnels
map layer Deeps 4440..4542
map link 4040 4440
kingdom add Delve --treasury 500 --income 20
kingdom claim Delve 4040 --free
army add Sappers --kingdom Delve --cr 3 --soldiers 100 --hex 4040
army add Porters --kingdom Delve --cr 2 --soldiers 100 --hex 4142
army add Grubs --cr 2 --soldiers 100 --hex 4542 --special layer-bound
"""


def next_line(rng, game):
    army, other = rng.sample(["Sappers", "Porters", "Grubs"], 2)
    above, below = (f"{column + rng.randint(0, 1)}{rng.randint(40, 42)}" for column in (40, 44))
    hex = rng.choice([above, below])
    order = rng.choice([f"march to {hex}", f"patrol {above}, {below}", f"follow {other}"])
    return rng.choice(
        [
            f"map link {above} {below} {rng.choice(['', '--hidden'])}",
            f"map {rng.choice(['link', 'unlink'])} 4040 4440",
            f"map layer {rng.choice(['Deeps', 'surface'])} {hex}",
            f"map explore {hex} --kingdom Delve",
            f"kingdom claim Delve {hex}",
            f"army {rng.choice(['march', 'patrol', 'guard'])} {army} {hex}",
            f"army follow {army} {other}",
            f'orders submit --kingdom Delve --text "{army}: {order}"',
            "turn end",
            "turn end",
        ]
    )
