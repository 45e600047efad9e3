"""Damage, what actions and tactics paid, spending, and distance marched."""

from typing import TYPE_CHECKING, Literal

from kronika.core.model import Value
from kronika_projections.statistics.counting import EVERY_TURN, Turns, records

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History


class Damage(Value, frozen=True):
    name: str
    unit: Literal["wounds", "hp"]  # a character's, or an army's
    dealt: int
    taken: int
    rolled: int  # for an army, the dice may give more than the target has left to lose
    rolled_against: int


class ActionRecord(Value, frozen=True):
    """How the rounds went in which a Monastyr fighter declared one action."""

    action: str
    role: str
    declared: int
    wounds_dealt: int
    wounds_taken: int
    initiative: int  # the rounds after which his side had it


class TacticRecord(Value, frozen=True):
    """How the melee rounds went that armies fought with one strategy or tactic."""

    kind: Literal["strategy", "tactic"]
    id: str | None  # None for no tactic
    rounds: int
    hits: int
    damage: int  # as rolled
    hp_lost: int  # net of potions
    routs: int


class MoneyFlow(Value, frozen=True):
    kingdom: str
    cause: str
    amount: int  # negative for spending
    entries: int


class Distance(Value, frozen=True):
    name: str
    kingdom: str | None
    marches: int
    hexes: int
    points: float
    meetings: int  # marches that an enemy ended


def damage(
    history: "History", turns: Turns = EVERY_TURN, limit: int | None = None
) -> tuple[Damage, ...]:
    """The `limit` characters, and then the `limit` armies, by what they dealt."""
    return records(history, Damage, "damage", turns, limit)


def actions(history: "History", turns: Turns = EVERY_TURN) -> tuple[ActionRecord, ...]:
    """For each role, the best balance of wounds a round first."""
    return records(history, ActionRecord, "actions", turns)


def tactics(history: "History", turns: Turns = EVERY_TURN) -> tuple[TacticRecord, ...]:
    """The best balance of damage a round first. For one kingdom, only its own armies count."""
    return records(history, TacticRecord, "tactics", turns)


def spending(history: "History", turns: Turns = EVERY_TURN) -> tuple[MoneyFlow, ...]:
    """What each kingdom paid and received, by cause."""
    return records(history, MoneyFlow, "spending", turns)


def distances(
    history: "History", turns: Turns = EVERY_TURN, limit: int | None = None
) -> tuple[Distance, ...]:
    return records(history, Distance, "marches", turns, limit)
