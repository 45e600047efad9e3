"""What a kingdom's spies were sent for, and what they brought back."""

from typing import Literal

from kronika.core import GAME_MASTER, Aggregate, Part, owned_by
from kronika.core.i18n import N_

Secret = Literal["sheet", "treasury", "orders", "nothing"]


class SpiedTown(Part, frozen=True):
    name: str
    hex: str
    buildings: tuple[str, ...] = ()


class SpiedSheet(Part, frozen=True):
    """All but the treasury, which is a secret of its own."""

    figures: dict[str, int]
    edicts: dict[str, int]
    militarism: str
    hexes: int
    settlements: tuple[SpiedTown, ...] = ()
    armies: tuple[tuple[str, int], ...] = ()  # each with its soldiers


class SpyReport(Part, frozen=True):
    """A secret as it was when it was learnt. Of the fields after `turn`, `what` says which hold."""

    other: str
    what: Secret
    turn: int
    treasury: int | None = None
    sheet: SpiedSheet | None = None
    orders_turn: int | None = None
    orders: tuple[str, ...] = ()  # the lines that held any


class Mission(Part, frozen=True):
    other: str
    text: str
    turn: int


class Intelligence(Aggregate, frozen=True):
    """Named after the kingdom that spies."""

    kind = "intelligence"
    noun = N_("spies of")
    known_to = owned_by("name")
    always_exists = True
    passing = ("reports", "missions")
    holds_names = (("kingdom", "other"),)

    reports: tuple[SpyReport, ...] = ()  # the latest of each secret, oldest first
    missions: tuple[Mission, ...] = ()  # those that wait for the game master


class SecretChecks(Aggregate, frozen=True):
    """They are counted apart, so that the dice of a kingdom's open checks do not betray them."""

    kind = "secret-checks"
    noun = N_("secret checks of")
    known_to = GAME_MASTER
    always_exists = True
    named_after = "kingdom"
    counters = ("checks",)
    passing = ("checks",)

    checks: int = 0
