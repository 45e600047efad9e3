"""Checks of what a user typed, which several kingdom commands share."""

from kronika.core.errors import Refusal
from kronika.core.names import pick_id
from kronika.core.ranges import check_range
from kronika.core.text import N_, _
from kronika.core.world import World
from kronika.realm.kingdoms.state import Kingdom
from kronika.realm.kingdoms.tables import MILITARISM, MOST
from kronika.realm.kingdoms.words import aliases, militarism_names


def check_entry(what: str, value: int | None, least: int = -MOST, most: int = MOST) -> None:
    """A number that may have been left out."""
    if value is not None:
        check_range(what, value, least, most)


def pick_militarism(world: World, word: str) -> str:
    unknown = N_("There is no militarism “{name}”.")
    return pick_id(word, world.rule(MILITARISM), aliases(militarism_names), unknown)


def two_kingdoms(world: World, first: str, second: str) -> tuple[Kingdom, Kingdom]:
    one, other = world.get(Kingdom, first), world.get(Kingdom, second)
    if one.name == other.name:
        raise Refusal(
            _("{kingdom} is named twice.", kingdom=one.name), _("Name two different kingdoms.")
        )
    return one, other
