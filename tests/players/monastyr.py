"""Random fencing, usually legal."""

from kronika.core.errors import KronikaError

SETUP = """
character add Fabia --player --fencing 14 --skill 4 --endurance 12 --shooting 12 --school gord --has disarm --has ambidexterity --has spin
character add Feliks --player --fencing 12 --skill 2 --endurance 11 --school agaria --has parrying-dagger --has headbutt --has humiliation
character add Fop --count 4 --minor --fencing 10 --skill 2 --endurance 10
"""  # noqa: E501

HEROES = ["Fabia", "Feliks"]
FOPS = ["Fop1", "Fop2", "Fop3", "Fop4"]


def next_line(rng, game):
    try:
        fights = game.run("fence show")["fights"]
    except KronikaError:
        fights = []
    if fights:
        return line_in(rng, rng.choice(fights))
    if rng.random() < 0.4:
        return f"character heal {rng.choice(HEROES + FOPS)}"
    sides = [rng.sample(names, rng.randint(1, 2)) for names in (HEROES, FOPS)]
    rng.shuffle(sides)
    options = rng.choice(["", "", "--wait", "--perilous", "--ground 1"])
    return f"fence start {' '.join(sides[0])} vs {' '.join(sides[1])} {options}"


def line_in(rng, fight):
    """A line for a fight as the board shows it."""
    name = fight["name"]
    everyone = [who for known in fight["engagements"] for who in known["fighters"]]
    everyone += fight["reserve"]
    if fight["pending"] and rng.random() < 0.9:
        return _answer(rng, rng.choice(fight["pending"]))
    if fight["engagements"] and rng.random() < 0.7:
        fighters = rng.choice(fight["engagements"])["fighters"]
        acting = rng.sample(fighters, rng.randint(1, len(fighters)))
        acting += [who for who in fight["reserve"] if rng.random() < 0.3]
        return f"fence round {' '.join(_part(rng, who, fighters) for who in acting)}"
    if not everyone:
        return f"fence end {name}"
    one = rng.choice(everyone)
    foe = rng.choice([who for who in everyone if who["side"] != one["side"]] or everyone)["name"]
    overruled = ["initiative", "wound scratch", "wound none", "new-wound light", "status out"]
    return rng.choice(
        [
            f"fence join {one['name']} vs {foe}",
            f"fence join {one['name']} vs {foe}",
            f"fence engage {one['name']} vs {foe}",
            f"fence reserve {one['name']}",
            f"fence round {one['name']}: vault",
            f"fence set {rng.choice(['--above', '--mounted', '--cover'])} {one['name']}",
            f"fence override {one['name']} {rng.choice(overruled)} --why fate",
            f"fence run {name} --rounds {rng.randint(1, 2)}",
            f"fence {rng.choice(['surrender', 'flee'])} {one['name']}",
            f"fence {rng.choice(['run', 'end'])} {name}",
        ]
    )


def _part(rng, who, fighters):
    plain = who["role"] != "free" and rng.random() < 0.4
    words = [f"{who['name']}:", "" if plain else rng.choice(who["actions"])]
    if who["traits"] and not words[1].startswith("full") and rng.random() < 0.4:
        words.append(f"with {rng.choice(who['traits'])}")
    foes = [other["name"] for other in fighters if other["side"] != who["side"]]
    if rng.random() < 0.3:
        words.append(f"on {rng.choice(foes)}")
    if words[1:] == [""]:
        words.append(rng.choice(["", _faces(rng, who["pool"]["dice"])]))
    else:
        words.append(rng.choice(["", "", f"ks={rng.randint(0, 2)}"]))
    words.append(rng.choice(["", "", "endurance pass", f"endurance {_faces(rng, 3)}"]))
    return " ".join(filter(None, words))


def _answer(rng, pending):
    if pending["type"] == "choice":
        given = rng.choice(pending["options"])
    else:
        given = f"{pending['type']} {_faces(rng, 3)}"
    return f"fence answer {pending['name']}: {rng.choice([given, given, ''])}"


def _faces(rng, count):
    return " ".join(str(rng.randint(1, 20)) for _ in range(count))
