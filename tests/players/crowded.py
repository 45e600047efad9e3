"""A few names used over and over, so that nearly every command bears on some other."""

SETUP = """
kingdom add Ur --treasury 12 --population 10000 --income 2
map set 4001 4002 4003 --terrain plains
"""


def next_line(rng, game):
    kingdom, army = rng.choice(["Ur", "Uruk"]), rng.choice(["Axes", "Maces", "Slings"])
    hex = rng.choice(["4001", "4002", "4003"])
    return rng.choice(
        [
            f"kingdom add {kingdom} --treasury {rng.randint(0, 12)} --population 9000 --income 2",
            f"kingdom bp {kingdom} {rng.choice([-3, -1, 1, 3])} --why gift",
            f"kingdom send {kingdom} {rng.choice(['Ur', 'Uruk'])} {rng.randint(1, 5)}",
            f"army recruit {army} --kingdom {kingdom} --cr {rng.randint(1, 3)} --soldiers 100",
            f"army add {army} --cr 3 --soldiers 100 --hex {hex} --kingdom {kingdom}",
            f"army add Wild{army} --cr 3 --soldiers 100 --hex {hex}",
            f"army march {army} {hex}",
            f"army disband {army}",
            f"map set {hex} --terrain {rng.choice(['plains', 'forest'])}",
            f"rules set realm.terrain.forest.cost {rng.randint(1, 3)}",
            f"dice nonce word{rng.randint(1, 3)}",
            "roll 2d6",
            "turn end",
            "turn end",
        ]
    )
