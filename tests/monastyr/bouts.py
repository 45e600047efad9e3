"""A short way to write a fight and what must come of it."""

STATS = "--fencing 13 --skill 3 --endurance 12"


def begin(game, ann="", bob="", start="Ann vs Bob", cyd=""):
    """Ann, Bob and Cyd are equals, but for the options given; Rat1 and Rat2 are minor."""
    for name, options in (("Ann", ann), ("Bob", bob), ("Cyd", cyd)):
        if name in start:
            game.run(f"character add {name} {STATS} {options}")
    if "Rat" in start:
        game.run("character add Rat --count 2 --minor --fencing 10 --skill 2 --endurance 10")
    return game.run(f"fence start {start}")


def facts(result):
    """A result as words, such as "Bob light", "initiative Ann", "Ann=3" and "Ann 4d"."""
    found = {f"{name} {dice}d" for name, dice in result.get("dice", {}).items()}
    found |= {f"{name}={count}" for name, count in result.get("successes", {}).items()}
    found |= {f"{name} out" for name in result.get("out", ())}
    found.add(f"initiative {' '.join(result.get('initiative', ()))}")
    if isinstance(result.get("penalty"), dict):
        found |= {f"{name} -{value}" for name, value in result["penalty"].items()}
    wounds = [f"{wound['to']} {wound['severity']}" for wound in result.get("wounds", ())]
    return found | {" + ".join(wounds) or "no wound"}


def check(game, script):
    """Play `LINE; LINE -> FACT, FACT`. A line is a round unless it names a command.

    `-> !TEXT` says that the last line is refused with that text.
    """
    lines, _, expected = script.partition(" -> ")
    *before, last = [_command(line.strip()) for line in lines.split(";")]
    for line in before:
        game.run(line)
    if expected.startswith("!"):
        assert expected[1:] in game.refused(last)
    else:
        assert set(expected.split(", ")) <= facts(game.run(last))


def _command(line):
    first = line.split()[0]
    if first in ("rules", "character"):
        return line
    return f"fence round {line}" if first.endswith(":") else f"fence {line}"
