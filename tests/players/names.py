"""Random renaming. Other players go on using the first names, which must still answer."""

from kronika.rulesets.characters.state import Character
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.state import Kingdom

SETUP = """
map set 9090..9191 --terrain plains
kingdom add Nomina --treasury 40 --population 20000 --income 5
kingdom claim Nomina 9090 --free
kingdom settle Nomina Nomen 9090 --free
army add Nomads --kingdom Nomina --cr 3 --soldiers 100 --hex 9090
"""


def next_line(rng, game):
    world = game.campaign.world()
    things = [thing for kind in (Army, Kingdom, Character) for thing in world.every(kind)]
    if not things or rng.random() < 0.15:
        return f"kingdom rename Nomina Nomen{rng.randint(1, 3)} --settlement Nomen"
    thing = rng.choice(things)
    # Few enough that names are taken back, and wanted by two things.
    new = rng.choice([*thing.former_names, *(f"Novus{number}" for number in range(6))])
    return f'{thing.kind} rename "{thing.name}" "{new}"'
