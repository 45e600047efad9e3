"""Characters as they stand."""

from typing import Any

from msgspec import field
from msgspec.structs import replace

from kronika.core import Query, Value, World
from kronika.core.names import fold
from kronika.rulesets.characters import state
from kronika.rulesets.characters.ranges import characters_named, split_number
from kronika.rulesets.characters.sheets import sheets_of


class CharacterView(Value, frozen=True):
    name: str
    player: bool
    minor: bool
    status: state.Status
    penalty: int
    wounds: tuple[state.Severity, ...]
    wound_penalties: tuple[int, ...]
    scars: tuple[str, ...]  # who or what gave each
    stamina: int | None
    blade: state.Blade
    loaded_guns: tuple[state.Gun, ...]
    empty_guns: tuple[state.Gun, ...]
    monastyr: state.MonastyrSheet | None
    wstega: state.WstegaSheet | None
    fight: str | None
    clash: str | None
    # Other games' sheets, by rule set. Only queries fill it in.
    sheets: dict[str, dict[str, Any]] = field(default_factory=dict)
    former_names: tuple[str, ...] = ()


class CharacterList(Value, frozen=True):
    characters: tuple[CharacterView, ...]


class ShowCharacter(Query[CharacterView], frozen=True):
    """One character's sheet and state."""

    name: str

    def answer(self, world: World) -> CharacterView:
        return _whole_view(world, world.get(state.Character, self.name))


class ListCharacters(Query[CharacterList], frozen=True):
    """Those whom names and ranges mean; by default everyone, players first."""

    names: tuple[str, ...] = ()
    only_standing: bool = False

    def answer(self, world: World) -> CharacterList:
        found = everyone_or(world, self.names)
        shown = (
            who for who in found if who.status is state.Status.STANDING or not self.only_standing
        )
        return CharacterList(tuple(_whole_view(world, who) for who in shown))


def everyone_or(world: World, names: tuple[str, ...]) -> list[state.Character]:
    named = {who.name: who for who in characters_named(world, names)}
    return list(named.values()) or sorted(world.every(state.Character), key=_roster_order)


def _roster_order(who: state.Character) -> tuple[bool, str, int]:
    """Players first, and M2 before M10."""
    stem, digits = split_number(who.name)
    return not who.player, fold(stem), int(digits or 0)


def view_of(who: state.Character) -> CharacterView:
    return CharacterView(
        who.name,
        who.player,
        who.minor,
        who.status,
        who.penalty,
        tuple(wound.severity for wound in who.wounds),
        tuple(wound.penalty for wound in who.wounds),
        who.scars,
        who.wstega.stamina if who.wstega else None,
        who.blade,
        who.loaded_guns,
        who.empty_guns,
        who.monastyr,
        who.wstega,
        who.fight or None,
        who.clash or None,
        former_names=who.former_names,
    )


def _whole_view(world: World, who: state.Character) -> CharacterView:
    return replace(view_of(who), sheets=dict(sheets_of(world, who.name)))
