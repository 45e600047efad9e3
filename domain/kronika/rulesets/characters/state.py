"""A character, with a sheet for either game or both, and all that outlasts a fight."""

from enum import StrEnum
from typing import Self

from msgspec.structs import replace

from kronika.core import (
    Aggregate,
    Part,
    Refusal,
)
from kronika.core.i18n import N_, _


class Status(StrEnum):
    STANDING = "standing"
    OUT = "out"
    DEAD = "dead"
    FLED = "fled"
    DISARMED = "disarmed"
    SURRENDERED = "surrendered"


class Severity(StrEnum):
    """Monastyr's wounds, from the mildest."""

    SCRATCH = "scratch"
    LIGHT = "light"
    HEAVY = "heavy"
    MORTAL = "mortal"

    @property
    def level(self) -> int:
        return _SEVERITIES.index(self)

    def worse(self, levels: int) -> "Severity":
        return _SEVERITIES[min(self.level + levels, len(_SEVERITIES) - 1)]


_SEVERITIES = tuple(Severity)


class Weapon(StrEnum):
    RAPIER = "rapier"
    SWORD = "sword"
    BATTLE = "battle"
    MUSKET = "musket"


class Blade(StrEnum):
    READY = "ready"
    SHEATHED = "sheathed"
    BROKEN = "broken"
    LOST = "lost"


class Gun(StrEnum):
    MUSKET = "musket"
    PISTOL = "pistol"


class MonastyrSheet(Part, frozen=True):
    fencing: int
    skill: int
    endurance: int
    dice: int = 3
    shooting: int | None = None
    gun_skill: int = 0
    weapon: Weapon = Weapon.RAPIER
    school: str = ""
    proficiencies: tuple[str, ...] = ()  # ids, sorted
    cloak: bool = False
    officer: bool = False

    @property
    def guns(self) -> tuple[Gun, ...]:
        """Whoever can shoot has a pistol, and a musket too if that is his weapon."""
        if self.shooting is None:
            return ()
        return (Gun.MUSKET, Gun.PISTOL) if self.weapon is Weapon.MUSKET else (Gun.PISTOL,)


class WstegaSheet(Part, frozen=True):
    combat: int
    stamina: int
    full_stamina: int
    agility: int = 1
    regeneration: int = 0
    minion_of: str = ""
    fighting_on: bool = False
    minions: tuple[str, ...] = ()
    fell_in: str = ""  # the fight that took his last Stamina, which he may choose to go on with


class Wound(Part, frozen=True):
    severity: Severity
    penalty: int = 0


class Character(Aggregate, frozen=True):
    kind = "character"
    unknown = "unknown-character"
    noun = N_("character")
    renamable = True
    counters = ("bouts", "tests")
    passing = (
        "wounds",
        "wstega.stamina",
        "wstega.fell_in",
        "empty_guns",
        "bouts",
        "tests",
        "fight",
        "clash",
    )
    holds_names = (("character", "minion_of minions"),)

    player: bool = False
    minor: bool = False
    status: Status = Status.STANDING
    monastyr: MonastyrSheet | None = None
    wstega: WstegaSheet | None = None
    wounds: tuple[Wound, ...] = ()
    scars: tuple[str, ...] = ()  # who gave each
    blade: Blade = Blade.READY
    empty_guns: tuple[Gun, ...] = ()  # sorted
    bouts: int = 0  # the fights and clashes that he has entered; it addresses his dice
    tests: int = 0  # the Endurance tests that he has thrown outside fights; likewise
    fight: str = ""  # the Monastyr fight that he is in now
    clash: str = ""  # the Wstęga clash that he is in now
    former_names: tuple[str, ...] = ()

    def in_bout(self) -> str:
        return self.fight or self.clash

    @property
    def penalty(self) -> int:
        """The sum of his wounds' penalties."""
        return sum(wound.penalty for wound in self.wounds)

    def fit_for_play(self, published: Self) -> Self:
        """One who fought on is not out of it, and one who lived on is not dead."""
        lived = self.status is Status.DEAD and published.status is not Status.DEAD
        stood = bool(published.fight or published.clash) and published.status is Status.STANDING
        if self.status is Status.STANDING or not (lived or stood):
            return self
        wounds = published.wounds if lived else self.wounds
        sheet = published.wstega if self.wstega and not self.wstega.stamina else self.wstega
        return replace(self, status=published.status, wounds=wounds, wstega=sheet)

    @property
    def loaded_guns(self) -> tuple[Gun, ...]:
        guns = self.monastyr.guns if self.monastyr else ()
        return tuple(gun for gun in guns if gun not in self.empty_guns)


def monastyr_sheet(who: Character) -> MonastyrSheet:
    if who.monastyr is None:
        raise Refusal.of("no-fencing-statistics", name=who.name)
    return who.monastyr


def wstega_sheet(character: Character) -> WstegaSheet:
    if character.wstega is None:
        hint = _("Give them with `character set NAME --combat N --stamina N`.")
        raise Refusal.of("no-clash-sheet", hint, name=character.name)
    return character.wstega
