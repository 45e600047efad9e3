"""What a new fight is called."""

from kronika.core import Aggregate, Refusal, World
from kronika.core.i18n import _
from kronika.core.names import fight_stem, fold, new_name
from kronika.core.ruleset import bout_kinds
from kronika.rulesets.characters.state import Character


def fight_name(world: World, kind: type[Aggregate], given: str, first: Character) -> str:
    """By default the first fighter's name, with which of his fights it is."""
    if not given:
        return world.numbered_name(kind, fight_stem(first.name), first.bouts + 1)
    name = new_name(given)
    if taken := world.find(kind, name):
        raise Refusal.of("fight-exists", name=taken.name)
    if any(world.peek(f"{other}/{fold(name)}") for other in bout_kinds()):
        world.note(_("A fight of another game has this name too, so history may mix them up."))
    return name
