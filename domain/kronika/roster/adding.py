"""Making characters."""

from kronika.characters.character import Character
from kronika.characters.events import CharacterAdded
from kronika.characters.ranges import MAX_RANGE
from kronika.characters.stamina import MinionsChanged
from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.names import new_name
from kronika.core.text import _
from kronika.core.world import World
from kronika.monastyr.sheets import warnings
from kronika.roster.statistics import CharacterStatistics, check_range, with_statistics


class CharactersAdded(Value, frozen=True):
    names: tuple[str, ...]


class AddCharacter(Command[CharactersAdded], frozen=True):
    """Make a character or, with a count, NAME1 to NAMEn from one template."""

    topic = "character.add.1"

    name: str
    statistics: CharacterStatistics
    count: int | None = None

    def decide(self, world: World) -> CharactersAdded:
        names = [new_name(self.name)]
        if self.count is not None:
            check_range(names[0], "count", self.count, 1, MAX_RANGE)
            names = [f"{names[0]}{number}" for number in range(1, self.count + 1)]
        return CharactersAdded(tuple(add(world, name, self.statistics).name for name in names))


def add(world: World, name: str, statistics: CharacterStatistics) -> Character:
    name = new_name(name)
    if other := world.find(Character, name):
        raise Refusal(
            _("There is already a character named {name}.", name=other.name),
            _("Choose another name."),
        )
    made = with_statistics(world, Character(name), statistics)
    world.emit(CharacterAdded(name, made.player, made.minor, made.monastyr, made.wstega))
    if made.wstega and made.wstega.minion_of:
        world.emit(MinionsChanged(made.wstega.minion_of, name, serves=True))
    for warning in warnings(made.monastyr) if made.monastyr else ():
        world.note(warning)
    return made
