"""What Wstęga leaves on a character."""

from typing import Any

from msgspec.structs import replace

from kronika.characters.character import Character, Status, WstegaSheet
from kronika.characters.events import CharacterEvent
from kronika.core.errors import Refusal
from kronika.core.model import Event
from kronika.core.text import _


def wstega_sheet(character: Character) -> WstegaSheet:
    if character.wstega is None:
        raise Refusal(
            _("{name} has no Wstęga statistics.", name=character.name),
            _("Give them with `character set NAME --combat N --stamina N`."),
        )
    return character.wstega


def _changed(state: Character, **changes: Any) -> Character:
    return replace(state, wstega=replace(wstega_sheet(state), **changes))


class StaminaLost(Event[Character], frozen=True):
    """One Wstęga wound."""

    topic = "character.stamina-lost.1"
    aggregate = Character

    target: str
    by: str
    before: int
    after: int
    cause: str  # a rule's id, or empty for the game master's entry
    fight: str = ""
    round: int = 0

    def subject(self) -> str:
        return self.target

    def evolve(self, state: Character, /) -> Character:
        return _changed(state, stamina=self.after, fell_in="" if self.after else self.fight)


class StaminaRegained(CharacterEvent, frozen=True):
    topic = "character.stamina-regained.1"

    before: int
    after: int
    cause: str  # a rule's id, or empty for the game master's entry
    fight: str = ""
    round: int = 0

    def evolve(self, state: Character, /) -> Character:
        return _changed(state, stamina=self.after, fighting_on=False, fell_in="")


class FoughtOn(CharacterEvent, frozen=True):
    """A player character at Stamina 0 stands up. His next wound kills."""

    topic = "character.fought-on.1"

    fight: str = ""
    round: int = 0

    def evolve(self, state: Character, /) -> Character:
        return replace(_changed(state, fighting_on=True, fell_in=""), status=Status.STANDING)


class MinionsChanged(CharacterEvent, frozen=True):
    topic = "character.minions-changed.1"

    minion: str
    serves: bool

    def evolve(self, state: Character, /) -> Character:
        others = tuple(name for name in wstega_sheet(state).minions if name != self.minion)
        return _changed(state, minions=(*others, self.minion) if self.serves else others)
