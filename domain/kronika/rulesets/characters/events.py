"""What happens to a character, in a fight or by the game master's word."""

from enum import StrEnum
from typing import Any, Literal

from msgspec.structs import replace

from kronika.core import (
    DISPUTANTS,
    Derived,
    Event,
    Roll,
    Throw,
    Trace,
    Value,
)
from kronika.core.aliases import Renaming
from kronika.rulesets.characters import state as character_state

BoutKind = Literal["fight", "clash"]


class CharacterEvent(Event[character_state.Character], frozen=True):
    aggregate = character_state.Character
    known_to = DISPUTANTS
    subject_field = "name"

    name: str


class CharacterAdded(CharacterEvent, frozen=True):
    topic = "character.added.1"

    player: bool = False
    minor: bool = False
    monastyr: character_state.MonastyrSheet | None = None
    wstega: character_state.WstegaSheet | None = None

    def begin(self) -> character_state.Character:
        return character_state.Character(
            self.name, self.player, self.minor, monastyr=self.monastyr, wstega=self.wstega
        )

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return self.begin()


class BoutEntered(CharacterEvent, frozen=True):
    topic = "character.entered.1"
    bout_fields = "bout"

    kind: BoutKind
    bout: str

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(state, bouts=state.bouts + 1, **{self.kind: self.bout})


class BoutLeft(CharacterEvent, frozen=True):
    topic = "character.left.1"
    bout_fields = "bout"

    kind: BoutKind
    bout: str

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(state, **{self.kind: ""})


class StatusChanged(CharacterEvent, frozen=True):
    topic = "character.status-changed.1"
    bout_fields = "fight round engagement"

    status: character_state.Status
    before: character_state.Status
    cause: str  # a rule's id, or empty for the game master's entry
    by: str = ""
    fight: str = ""  # the fight or clash, if it happened in one
    engagement: int = 0
    round: int = 0

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(state, status=self.status)


class Wounded(Event[character_state.Character], frozen=True):
    """A Monastyr wound, with the penalty that its Endurance test set."""

    topic = "character.wounded.1"
    aggregate = character_state.Character
    known_to = DISPUTANTS
    bout_fields = "fight round engagement"
    subject_field = "target"

    target: str
    by: str
    severity: character_state.Severity
    cause: str  # the id of the rule that dealt it
    penalty: int  # of this wound alone
    total_penalty: int
    endured: bool | None = None  # None where there is no test
    trace: Trace = ()  # of the severity, in levels: 1 is a scratch, 4 mortal
    fight: str = ""
    engagement: int = 0
    round: int = 0

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(
            state, wounds=(*state.wounds, character_state.Wound(self.severity, self.penalty))
        )


class WoundReplaced(CharacterEvent, frozen=True):
    """The game master changes his last wound, or strikes it out."""

    topic = "character.wound-replaced.1"

    before: character_state.Wound
    after: character_state.Wound | None

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(state, wounds=(*state.wounds[:-1], *filter(None, [self.after])))


class Scarred(CharacterEvent, frozen=True):
    topic = "character.scarred.1"
    bout_fields = "fight round engagement"

    by: str
    fight: str = ""
    engagement: int = 0
    round: int = 0

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(state, scars=(*state.scars, self.by))


class BladeChanged(CharacterEvent, frozen=True):
    topic = "character.blade-changed.1"
    bout_fields = "fight round engagement"

    blade: character_state.Blade
    cause: str = ""  # a rule's id, or empty for the game master's entry
    by: str = ""
    fight: str = ""
    engagement: int = 0
    round: int = 0

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(state, blade=self.blade)


class GunFired(CharacterEvent, frozen=True):
    topic = "character.gun-fired.1"
    bout_fields = "fight round engagement"

    gun: character_state.Gun
    fight: str = ""
    engagement: int = 0
    round: int = 0

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(state, empty_guns=tuple(sorted({*state.empty_guns, self.gun})))


class GunLoaded(CharacterEvent, frozen=True):
    topic = "character.gun-loaded.1"

    gun: character_state.Gun

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(state, empty_guns=tuple(g for g in state.empty_guns if g != self.gun))


def _changed(state: character_state.Character, **changes: Any) -> character_state.Character:
    return replace(state, wstega=replace(character_state.wstega_sheet(state), **changes))


class StaminaLost(Event[character_state.Character], frozen=True):
    """One Wstęga wound."""

    topic = "character.stamina-lost.1"
    aggregate = character_state.Character
    known_to = DISPUTANTS
    bout_fields = "fight round"
    subject_field = "target"

    target: str
    by: str
    before: int
    after: int
    cause: str  # a rule's id, or empty for the game master's entry
    fight: str = ""
    round: int = 0

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return _changed(state, stamina=self.after, fell_in="" if self.after else self.fight)

    def evolve_corrected(self, state: character_state.Character, /) -> character_state.Character:
        """One who stayed on his feet stays so still."""
        left = character_state.wstega_sheet(state).stamina + self.after - self.before
        return replace(self, after=self.after and max(1, left)).evolve(state)


class StaminaRegained(CharacterEvent, Derived[character_state.Character], frozen=True):
    topic = "character.stamina-regained.1"
    bout_fields = "fight round"

    before: int
    after: int
    cause: str  # a rule's id, or empty for the game master's entry
    fight: str = ""
    round: int = 0

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return _changed(state, stamina=self.after, fighting_on=False, fell_in="")

    def evolve_corrected(self, state: character_state.Character, /) -> character_state.Character:
        sheet = character_state.wstega_sheet(state)
        after = min(sheet.full_stamina, sheet.stamina + self.after - self.before)
        return replace(self, after=after).evolve(state)


class FoughtOn(CharacterEvent, frozen=True):
    """A player character at Stamina 0 stands up. His next wound kills."""

    topic = "character.fought-on.1"
    bout_fields = "fight round"

    fight: str = ""
    round: int = 0

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(
            _changed(state, fighting_on=True, fell_in=""), status=character_state.Status.STANDING
        )


class MinionsChanged(CharacterEvent, frozen=True):
    topic = "character.minions-changed.1"

    minion: str
    serves: bool

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        others = tuple(
            name for name in character_state.wstega_sheet(state).minions if name != self.minion
        )
        return _changed(state, minions=(*others, self.minion) if self.serves else others)


class EditKind(StrEnum):
    WOUND = "wound"
    STAMINA = "stamina"
    HEALING = "healing"
    SCAR = "scar"
    STATUS = "status"
    BLADE = "blade"
    RELOAD = "reload"


class CharacterEdited(CharacterEvent, frozen=True):
    """It follows the events that carry the entry out, and says how they left the character."""

    topic = "character.entry-made.1"

    entry: EditKind
    value: str  # the severity, Stamina lost, scar, status or blade; else empty
    by: str
    status: character_state.Status
    penalty: int | None
    stamina: int | None
    reason: str


class WoundTested(CharacterEvent, Roll[character_state.Character], frozen=True):
    """The Endurance test for a wound that the game master entered."""

    topic = "character.wound-tested.1"

    target: int
    successes: int
    needed: int
    throw: Throw

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(state, tests=state.tests + 1)


class WoundsHealed(CharacterEvent, Derived[character_state.Character], frozen=True):
    topic = "character.wounds-healed.1"

    healed: tuple[character_state.Wound, ...]
    left: tuple[character_state.Wound, ...]

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(state, wounds=self.left)


class ScarsHealed(CharacterEvent, Derived[character_state.Character], frozen=True):
    topic = "character.scars-healed.1"

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(state, scars=())


class SheetChange(Value, frozen=True):
    statistic: str
    before: int | str | bool | None
    after: int | str | bool | None


class SheetChanged(CharacterEvent, Derived[character_state.Character], frozen=True):
    """Advancement, or any other change of statistics. It holds the whole sheets afterwards."""

    topic = "character.sheet-changed.1"

    changes: tuple[SheetChange, ...]
    player: bool
    minor: bool
    monastyr: character_state.MonastyrSheet | None
    wstega: character_state.WstegaSheet | None
    reason: str

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        return replace(
            state, player=self.player, minor=self.minor, monastyr=self.monastyr, wstega=self.wstega
        )


class CharacterCorrected(CharacterEvent, frozen=True):
    """How a kept correction has left a character."""

    topic = "character.corrected.1"

    status: character_state.Status | None  # None if he is no longer there
    before: character_state.Status | None
    player: bool
    minor: bool
    held: bool  # he only returns to what was published, until that correction


class PastCarriedOver(CharacterEvent, frozen=True):
    """What an imported character bears from play that this campaign has not seen."""

    topic = "character.past-carried-over.1"

    status: character_state.Status
    wounds: tuple[character_state.Wound, ...]
    scars: tuple[str, ...]
    blade: character_state.Blade
    empty_guns: tuple[character_state.Gun, ...]
    stamina: int | None

    def evolve(self, state: character_state.Character, /) -> character_state.Character:
        sheet = state.wstega
        if sheet and self.stamina is not None:
            fighting_on = not self.stamina and self.status is character_state.Status.STANDING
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


class CharacterRenamed(CharacterEvent, Renaming[character_state.Character], frozen=True):
    topic = "character.renamed.1"

    new: str
