"""What happens to a character in any game, and what a Monastyr fight leaves on him."""

from typing import Literal

from msgspec.structs import replace

from kronika.characters.character import (
    Blade,
    Character,
    Gun,
    MonastyrSheet,
    Severity,
    Status,
    Wound,
    WstegaSheet,
)
from kronika.core.model import Event
from kronika.core.rules import Trace

BoutKind = Literal["fight", "clash"]


class CharacterEvent(Event[Character], frozen=True):
    aggregate = Character

    name: str

    def subject(self) -> str:
        return self.name


class CharacterAdded(CharacterEvent, frozen=True):
    topic = "character.added.1"

    player: bool = False
    minor: bool = False
    monastyr: MonastyrSheet | None = None
    wstega: WstegaSheet | None = None

    def begin(self) -> Character:
        return Character(
            self.name, self.player, self.minor, monastyr=self.monastyr, wstega=self.wstega
        )

    def evolve(self, state: Character, /) -> Character:
        return self.begin()


class BoutEntered(CharacterEvent, frozen=True):
    topic = "character.entered.1"

    kind: BoutKind
    bout: str

    def evolve(self, state: Character, /) -> Character:
        return replace(state, bouts=state.bouts + 1, **{self.kind: self.bout})


class BoutLeft(CharacterEvent, frozen=True):
    topic = "character.left.1"

    kind: BoutKind
    bout: str

    def evolve(self, state: Character, /) -> Character:
        return replace(state, **{self.kind: ""})


class StatusChanged(CharacterEvent, frozen=True):
    topic = "character.status-changed.1"

    status: Status
    before: Status
    cause: str  # a rule's id, or empty for the game master's entry
    by: str = ""
    fight: str = ""  # the fight or clash, if it happened in one
    engagement: int = 0
    round: int = 0

    def evolve(self, state: Character, /) -> Character:
        return replace(state, status=self.status)


class Wounded(Event[Character], frozen=True):
    """A Monastyr wound, with the penalty that its Endurance test set."""

    topic = "character.wounded.1"
    aggregate = Character

    target: str
    by: str
    severity: Severity
    cause: str  # the id of the rule that dealt it
    penalty: int  # of this wound alone
    total_penalty: int
    endured: bool | None = None  # None where there is no test
    trace: Trace = ()  # of the severity, in levels: 1 is a scratch, 4 mortal
    fight: str = ""
    engagement: int = 0
    round: int = 0

    def subject(self) -> str:
        return self.target

    def evolve(self, state: Character, /) -> Character:
        return replace(state, wounds=(*state.wounds, Wound(self.severity, self.penalty)))


class WoundReplaced(CharacterEvent, frozen=True):
    """The game master changes his last wound, or strikes it out."""

    topic = "character.wound-replaced.1"

    before: Wound
    after: Wound | None

    def evolve(self, state: Character, /) -> Character:
        return replace(state, wounds=(*state.wounds[:-1], *filter(None, [self.after])))


class Scarred(CharacterEvent, frozen=True):
    topic = "character.scarred.1"

    by: str
    fight: str = ""
    engagement: int = 0
    round: int = 0

    def evolve(self, state: Character, /) -> Character:
        return replace(state, scars=(*state.scars, self.by))


class BladeChanged(CharacterEvent, frozen=True):
    topic = "character.blade-changed.1"

    blade: Blade
    cause: str = ""  # a rule's id, or empty for the game master's entry
    by: str = ""
    fight: str = ""
    engagement: int = 0
    round: int = 0

    def evolve(self, state: Character, /) -> Character:
        return replace(state, blade=self.blade)


class GunFired(CharacterEvent, frozen=True):
    topic = "character.gun-fired.1"

    gun: Gun
    fight: str = ""
    engagement: int = 0
    round: int = 0

    def evolve(self, state: Character, /) -> Character:
        return replace(state, empty_guns=tuple(sorted({*state.empty_guns, self.gun})))


class GunLoaded(CharacterEvent, frozen=True):
    topic = "character.gun-loaded.1"

    gun: Gun

    def evolve(self, state: Character, /) -> Character:
        return replace(state, empty_guns=tuple(g for g in state.empty_guns if g != self.gun))
