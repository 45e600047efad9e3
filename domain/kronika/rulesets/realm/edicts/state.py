"""One kingdom's side of its ties and trade routes. The other party holds its own side."""

from typing import Literal, get_args

from kronika.core import Aggregate, Part, owned_by
from kronika.core.i18n import N_

Level = Literal["embassy", "treaty", "alliance"]
LEVELS: tuple[Level, ...] = get_args(Level)  # each includes those before it
Share = Literal["balanced", "greater", "lesser"]
OPPOSITE: dict[Share, Share] = {"balanced": "balanced", "greater": "lesser", "lesser": "greater"}


class Tie(Part, frozen=True):
    kingdom: str  # the other
    level: Level
    since: int
    treaty: Share = "balanced"
    alliance: Share = "balanced"
    building: str = ""  # that this kingdom keeps there

    def reaches(self, level: Level) -> bool:
        return LEVELS.index(self.level) >= LEVELS.index(level)


class TieOffer(Part, frozen=True):
    """It can be taken up in its own turn or the next."""

    kingdom: str  # that made it
    level: Level
    share: Share  # of the kingdom that holds the offer
    turn: int


class Due(Part, frozen=True):
    """Dice that an edict leaves for the turn's end, since an order throws none."""

    what: Literal["envoys", "leaving", "attack"]
    level: Level
    kingdom: str


class TradeRoute(Part, frozen=True):
    kind: str
    origin: str  # a hex
    goal: str
    market: str  # the settlement there, as it was then called
    kingdom: str  # that held it, if any
    half_hexes: int  # its length
    invested: int
    arrives: int  # the turn at whose end its checks are made
    until: int | None = None  # its last turn, once it is established
    profit: int = 0
    haste: int | None = None  # on its checks, once the turn in which it set out has ended


class Dealings(Aggregate, frozen=True):
    """Named after their kingdom."""

    kind = "dealings"
    noun = N_("ties and trade of")
    known_to = owned_by("name")
    always_exists = True
    planned = True
    passing = ("offers", "dues", "expedition")
    holds_names = (("kingdom", "kingdom"),)

    ties: tuple[Tie, ...] = ()  # oldest first
    offers: tuple[TieOffer, ...] = ()
    dues: tuple[Due, ...] = ()
    routes: tuple[TradeRoute, ...] = ()
    expedition: tuple[str, ...] = ()  # the hexes that this turn's explorers visit

    def tie_with(self, other: str) -> Tie | None:
        return next((tie for tie in self.ties if tie.kingdom == other), None)
