"""A Wstęga fight: who is in it, and the clash that is being thrown."""

from enum import StrEnum

from kronika.core import Aggregate, Part
from kronika.core.i18n import N_


class ExtensionEffect(StrEnum):
    """What extending a test is meant to win."""

    BLOODBATH = "bloodbath"
    COVER = "cover"
    OTHER = "other"


class Fighter(Part, frozen=True):
    name: str
    side: int  # 0 was named first
    unit: str  # the name that his group answers to; his own when he is alone
    bout: int  # which of his fights this is; with `since`, it addresses his dice
    since: int  # the clash at which he came in


class Die(Part, frozen=True):
    unit: str
    face: int
    minion: str = ""
    opening: bool = False
    struck: bool = False


class Throws(Part, frozen=True):
    """The dice of one clash, in the order thrown."""

    dice: tuple[Die, ...] = ()
    # How many tied opening dice each thrower has thrown away, by name; it addresses his next die.
    discards: tuple[tuple[str, int], ...] = ()
    tied: tuple[str, ...] = ()  # in the last try at the opening
    opened: bool = False  # whether the opening is decided
    trait_dice: tuple[str, ...] = ()  # a unit's name for each die that its traits granted


class Extension(Part, frozen=True):
    fighter: str
    effect: ExtensionEffect
    ally: str = ""
    text: str = ""


class Contest(Part, frozen=True):
    """The clash repeated between two fighters, to settle an extension."""

    extension: Extension
    against: str
    throws: Throws = Throws()


class Strike(Part, frozen=True):
    unit: str
    minion: str


class Push(Part, frozen=True):
    by: str
    target: str


class Clash(Aggregate, frozen=True):
    """A whole fight, named after its first fighter and which of his fights it is."""

    kind = "clash"
    unknown = "unknown-clash"
    noun = N_("clash")
    holds_names = (
        (
            "character",
            "name unit minion by target favoured attacker discards tied trait_dice fighter ally "
            "against bloodbaths covered",
        ),
    )

    fighters: tuple[Fighter, ...] = ()  # in the order named, the fallen included
    duel: bool = False
    ended: bool = False
    round: int = 1
    # What the last clash left for this one.
    pushes: tuple[Push, ...] = ()
    favoured: str = ""  # a duel's defender who came out on top
    bonus: int = 0  # his Agility dice for that
    # This clash.
    agility_ties: int = 0
    attacker: str = ""
    throws: Throws = Throws()
    strikes: tuple[Strike, ...] = ()
    extensions: int = 0
    contest: Contest | None = None
    bloodbaths: tuple[str, ...] = ()
    covered: tuple[str, ...] = ()  # a name for each wound to be escaped

    def is_empty(self) -> bool:
        return self.ended

    @property
    def current(self) -> Throws:
        """Where the next die goes."""
        return self.contest.throws if self.contest else self.throws

    @property
    def mid_clash(self) -> bool:
        return bool(self.throws.dice or self.throws.tied or self.contest)
