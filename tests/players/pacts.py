"""Pacts that are offered, paid and broken, and spies."""

SETUP = """
kingdom add Oath --treasury 12 --income 2
kingdom add Vow --treasury 12 --income 2
kingdom add Troth --treasury 40 --economy 15 --loyalty 15 --stability 15
pact add Oath Vow --name Concord --non-aggression --tribute Oath=4
"""


def next_line(rng, game):
    one, other = rng.sample(["Oath", "Vow", "Troth"], 2)
    pact = rng.choice(["Concord", *(one["name"] for one in game.run("pact list")["pacts"])])
    order = rng.choice(
        [
            f"pact with {other}, non-aggression",
            f"pact with {other}, secret, we pay 3 BP",
            f"accept pact with {other}",
            f"break pact with {other}",
            f"war with {other}",
            f"spy on {other}",
        ]
    )
    terms = rng.choice(
        ["--non-aggression", f"--secret --tribute {one}=5 --until {rng.randint(1, 6)}"]
    )
    return rng.choice(
        [
            f"pact add {one} {other} {terms}",
            f"pact {rng.choice([f'end {pact}', f'break {pact} {one}'])}",
            f"kingdom {rng.choice(['war', 'peace'])} {one} {other}",
            f"spy check {one} economy {rng.choice(['', '7', f'--against {other}'])}",
            f"spy show {one} {other} {rng.choice(['sheet treasury', 'orders', 'nothing'])}",
            *[f'orders submit --kingdom {one} --text "{order}"'] * 3,
            *["turn end"] * 3,
        ]
    )
