"""The records of characters, armies and kingdoms. A status is as the last turn counted left it."""

from bisect import bisect_right
from typing import TYPE_CHECKING

from kronika.core.model import Value
from kronika_projections.statistics.counting import EVERY_TURN, Turns, records, rows

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History


class Overview(Value, frozen=True):
    turns: int  # ended
    dice: int
    fights: int
    wounds: int
    recruitments: int
    battles: int
    hexes_marched: int
    bp_spent: int


class CharacterRecord(Value, frozen=True):
    name: str
    player: bool
    status: str
    fights: int
    won: int  # by his side, whether or not he stood at the end
    lost: int
    wounds_dealt: int
    wounds_taken: int
    felled: int  # those whom he put out or killed
    out: int  # this and the next four count the times that it befell him
    disarmed: int
    surrendered: int
    fled: int
    dead: int


class ArmyRecord(Value, frozen=True):
    name: str
    kingdom: str | None
    status: str
    battles: int
    won: int
    lost: int
    damage_dealt: int  # as rolled
    hp_dealt: int  # what its enemies lost by that
    routs: int
    damage_taken: int
    hp_lost: int
    hexes_marched: int
    cost: int  # BP for recruiting, equipping and keeping it


class KingdomRecord(Value, frozen=True):
    name: str
    treasury: int
    first_turn: int
    treasury_by_turn: tuple[int, ...]  # at the end of each turn from `first_turn`
    income: int
    spending: int
    battles: int
    won: int
    lost: int
    recruited: int  # this and the next three count armies
    routed: int
    destroyed: int
    deserted: int
    hp_lost: int
    hp_dealt: int


def overview(history: "History", turns: Turns = EVERY_TURN) -> Overview:
    return records(history, Overview, "overview", turns)[0]


def character_records(
    history: "History", turns: Turns = EVERY_TURN, limit: int | None = None
) -> tuple[CharacterRecord, ...]:
    """Players' characters first, then by wounds dealt."""
    return records(history, CharacterRecord, "characters", turns, limit)


def army_records(
    history: "History", turns: Turns = EVERY_TURN, limit: int | None = None
) -> tuple[ArmyRecord, ...]:
    """By HP dealt."""
    return records(history, ArmyRecord, "armies", turns, limit)


def kingdom_records(history: "History", turns: Turns = EVERY_TURN) -> tuple[KingdomRecord, ...]:
    found = []
    for name, entered, balances, last, *counts in rows(history, "kingdoms", turns):
        first = max(entered[0], turns.first)
        by_turn = tuple(balances[bisect_right(entered, n) - 1] for n in range(first, last + 1))
        found.append(KingdomRecord(name, balances[-1], first, by_turn, *counts))
    return tuple(found)
