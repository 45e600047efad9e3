"""Giving a character a new name."""

from collections.abc import Iterator

from kronika.core import AGGREGATES, Aggregate, World
from kronika.core.aliases import with_new_name
from kronika.core.renaming import Rename, Renamed, checked_name, rename
from kronika.core.ruleset import load_definitions
from kronika.rulesets.characters.events import CharacterRenamed
from kronika.rulesets.characters.state import Character


class RenameCharacter(Rename, frozen=True):
    """Call a character by a new name from now on. The old one still means him."""

    topic = "character.rename.1"
    kind = Character.kind

    def decide(self, world: World) -> Renamed:
        who = world.get(Character, self.name)
        new = checked_name(world, who, self.new)
        return rename(world, who, new, CharacterRenamed(who.name, new), _holders(world, who))


def _holders(world: World, who: Character) -> Iterator[Aggregate | None]:
    """His fights, his boss and his minions; and the fights that someone fallen may go on with."""
    load_definitions()
    bouts = [("fight", who.fight), ("clash", who.clash)]
    if sheet := who.wstega:
        yield from (world.find(Character, n) for n in (sheet.minion_of, *sheet.minions) if n)
        # Looked through without reading them all, or no earlier play could be undone alone.
        everyone = World(world.scratch().source).every(Character)
        bouts += [("clash", one.wstega.fell_in) for one in everyone if one.wstega]
    yield from (world.find(AGGREGATES[kind], name) for kind, name in bouts if name)
    # Such as a kingdom that he leads. Only those that hold his name are read.
    for kind in AGGREGATES.values():
        if kind.renamable and kind is not Character and Character.kind in dict(kind.holds_names):
            for thing in World(world.scratch().source).every(kind):
                if with_new_name(thing, Character.kind, who.name, "") != thing:
                    yield world.find(kind, thing.name)
