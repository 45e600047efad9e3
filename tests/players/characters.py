"""Random entries about characters."""

SETUP = """
character add Kapitan --player --fencing 14 --skill 3 --endurance 12 --shooting 11
character add Majtek --count 3 --minor --fencing 9 --skill 1 --endurance 9 --combat 1 --stamina 2
"""


def next_line(rng, game):
    name = rng.choice(["Kapitan", "Kapitan", "Majtek1", "Majtek2-3"])
    severity = rng.choice(["scratch", "light", "heavy", "mortal"])
    return "character " + rng.choice(
        [
            f"add Kadet{rng.randint(1, 30)} --fencing 11 --skill 2 --endurance 9",
            f"wound {name} {severity} {rng.choice(['', '', 'pass', 'fail', '3 18 9'])}",
            "wound Majtek1 --by Kapitan",
            f"heal {name}",
            f"heal {name} --wound {severity}",
            f"scar {name} a cut",
            f"status {name} {rng.choice(['standing', 'dead', 'fled'])}",
            f"blade {name} {rng.choice(['ready', 'broken'])}",
            f"reload {name}",
            f"advance {name} {rng.choice(['fencing', 'skill', 'endurance'])}",
            f"learn {name} {rng.choice(['disarm', 'holding', 'kord'])}",
            f"set {name} --dice {rng.randint(3, 5)} --cloak",
        ]
    )
