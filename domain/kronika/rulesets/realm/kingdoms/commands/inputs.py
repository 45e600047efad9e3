"""Checks of what a user typed, which several kingdom commands share."""

from kronika.core import Refusal, World, check_range
from kronika.core.lazy_text import LazyText
from kronika.core.names import pick_id
from kronika.rulesets.realm.kingdoms.rules import MILITARISM, MOST, aliases, militarism_names
from kronika.rulesets.realm.kingdoms.state import Kingdom


def check_entry(
    what: str | LazyText, value: int | None, least: int = -MOST, most: int = MOST
) -> None:
    """A number that may have been left out."""
    if value is not None:
        check_range(what, value, least, most)


def pick_militarism(world: World, word: str) -> str:
    unknown = "unknown-militarism"
    return pick_id(word, world.rule(MILITARISM), aliases(militarism_names), unknown)


def two_kingdoms(world: World, first: str, second: str) -> tuple[Kingdom, Kingdom]:
    one, other = world.get(Kingdom, first), world.get(Kingdom, second)
    if one.name == other.name:
        raise Refusal.of("same-kingdom", kingdom=one.name)
    return one, other
