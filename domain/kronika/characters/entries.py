"""What the game master enters about a character, outside the dice of a fight."""

from enum import StrEnum

from msgspec.structs import replace

from kronika.characters.character import (
    Blade,
    Character,
    Gun,
    MonastyrSheet,
    Status,
    Wound,
    WstegaSheet,
)
from kronika.characters.events import CharacterEvent
from kronika.core.dice import Roll, Throw
from kronika.core.model import Value


class Entry(StrEnum):
    WOUND = "wound"
    STAMINA = "stamina"
    HEALING = "healing"
    SCAR = "scar"
    STATUS = "status"
    BLADE = "blade"
    RELOAD = "reload"


class EntryMade(CharacterEvent, frozen=True):
    """It follows the events that carry the entry out, and says how they left the character."""

    topic = "character.entry-made.1"

    entry: Entry
    value: str  # the severity, Stamina lost, scar, status or blade; else empty
    by: str
    status: Status
    penalty: int | None
    stamina: int | None
    reason: str


class WoundTested(CharacterEvent, Roll[Character], frozen=True):
    """The Endurance test for a wound that the game master entered."""

    topic = "character.wound-tested.1"

    target: int
    successes: int
    needed: int
    throw: Throw

    def evolve(self, state: Character, /) -> Character:
        return replace(state, tests=state.tests + 1)


class WoundsHealed(CharacterEvent, frozen=True):
    topic = "character.wounds-healed.1"

    healed: tuple[Wound, ...]
    left: tuple[Wound, ...]

    def evolve(self, state: Character, /) -> Character:
        return replace(state, wounds=self.left)


class ScarsHealed(CharacterEvent, frozen=True):
    topic = "character.scars-healed.1"

    def evolve(self, state: Character, /) -> Character:
        return replace(state, scars=())


class SheetChange(Value, frozen=True):
    statistic: str
    before: int | str | bool | None
    after: int | str | bool | None


class SheetChanged(CharacterEvent, frozen=True):
    """Advancement, or any other change of statistics. It holds the whole sheets afterwards."""

    topic = "character.sheet-changed.1"

    changes: tuple[SheetChange, ...]
    player: bool
    minor: bool
    monastyr: MonastyrSheet | None
    wstega: WstegaSheet | None
    reason: str

    def evolve(self, state: Character, /) -> Character:
        return replace(
            state, player=self.player, minor=self.minor, monastyr=self.monastyr, wstega=self.wstega
        )


class PastCarriedOver(CharacterEvent, frozen=True):
    """What an imported character bears from play that this campaign has not seen."""

    topic = "character.past-carried-over.1"

    status: Status
    wounds: tuple[Wound, ...]
    scars: tuple[str, ...]
    blade: Blade
    empty_guns: tuple[Gun, ...]
    stamina: int | None

    def evolve(self, state: Character, /) -> Character:
        sheet = state.wstega
        if sheet and self.stamina is not None:
            fighting_on = not self.stamina and self.status is Status.STANDING
            sheet = replace(sheet, stamina=self.stamina, fighting_on=fighting_on)
        return replace(
            state,
            status=self.status,
            wounds=self.wounds,
            scars=self.scars,
            blade=self.blade,
            empty_guns=self.empty_guns,
            wstega=sheet,
        )
