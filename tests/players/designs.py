"""Own designs: asked for, made, recruited, met in battle, given and withdrawn."""

SETUP = """
map set 5050..5053 --terrain plains
kingdom add Forge --treasury 300 --population 90000 --income 9
kingdom add Anvil --treasury 300 --population 90000 --income 9
kingdom claim Forge 5050 --free
kingdom claim Anvil 5053 --free
unit add Automata --cr 3 --kingdom Forge
army add Clockwork --kingdom Forge --unit Automata --soldiers 100 --hex 5050
army add Smiths --kingdom Anvil --cr 3 --soldiers 100 --hex 5053
"""


def next_line(rng, game):
    one, other = rng.sample(["Forge", "Anvil"], 2)
    unit = rng.choice(["Automata", "Golems"])
    order = rng.choice(
        [f"design {unit}: men of brass", f"give design {unit} to {other}", f"recruit 100 {unit}"]
    )
    return rng.choice(
        [
            f"unit add {unit} --cr 2 --kingdom {one}",
            f"unit give {unit} {one} {rng.choice(['', f'--from {other}'])}",
            f"unit decline {unit} --kingdom {one}",
            f"unit remove {unit}",
            f'orders submit --kingdom {one} --text "{order}"',
            f"army march {rng.choice(['Clockwork', 'Smiths'])} 505{rng.randint(1, 2)}",
            "turn end",
        ]
    )
