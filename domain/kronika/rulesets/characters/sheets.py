"""A sheet that a game gives to characters, in a stream of its own beside each one's.

Monastyr's and Wstęga's sheets are fields of `Character` instead, because saved events hold them so.
"""

from collections.abc import Iterator
from pkgutil import resolve_name
from typing import Any

from kronika.core import Aggregate, World
from kronika.core.names import new_name
from kronika.core.ruleset import installed
from kronika.rulesets.characters.events import CharacterAdded
from kronika.rulesets.characters.state import Character


class Sheet(Aggregate, frozen=True):
    """Named after its character. The game's own events make it; its `labels` are shown."""


def sheet_kinds() -> dict[str, type[Sheet]]:
    """By rule set."""
    return {one.name: resolve_name(one.sheet) for one in installed() if one.sheet}


def sheets_of(world: World, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for game, kind in sheet_kinds().items():
        if sheet := world.find(kind, name):
            yield game, {field: getattr(sheet, field) for field, _label in kind.labels}


def character_for_sheet(world: World, name: str) -> Character:
    """The character of this name. If there is none, he is made, with no other sheet."""
    if world.find(Character, name) is None:
        world.emit(CharacterAdded(new_name(name)))
    return world.get(Character, name)
