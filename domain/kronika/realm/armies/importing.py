"""Entering a whole roster of armies at once."""

from kronika.core.errors import KronikaError
from kronika.core.mistakes import bad_lines
from kronika.core.model import Command, Value
from kronika.core.text import _, listed
from kronika.core.world import World
from kronika.realm.armies.raising import AddArmy


class RosterLine(Value, frozen=True):
    line: int
    army: AddArmy


class ImportedArmies(Value, frozen=True):
    armies: tuple[str, ...]


class ImportArmies(Command[ImportedArmies], frozen=True):
    """Add every army of a roster, oldest first, or none. `kronika.files.rosters` reads one."""

    topic = "army.import.1"

    source: str  # the file's name, for messages
    lines: tuple[RosterLine, ...]
    unreadable: tuple[tuple[int, str], ...] = ()  # (line, cause); any of these stops the import
    ignored_columns: tuple[str, ...] = ()

    def decide(self, world: World) -> ImportedArmies:
        names, mistakes = [], list(self.unreadable)
        for entry in self.lines:
            try:
                names.append(entry.army.decide(world).army)
            except KronikaError as error:
                mistakes.append((entry.line, str(error)))
        if mistakes:
            raise bad_lines(self.source, sorted(mistakes))
        if self.ignored_columns:
            world.note(
                _("Columns that were not read: {names}.", names=listed(self.ignored_columns))
            )
        return ImportedArmies(tuple(names))
