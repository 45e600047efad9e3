"""The campaign's records in the other sense: the biggest, the longest and the most unlucky."""

from typing import TYPE_CHECKING, Literal, get_args

from kronika.core.model import Value
from kronika_projections.statistics.counting import EVERY_TURN, Turns, rows

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History

Kind = Literal[
    "biggest-upset",  # the losers' ACR over the winners'
    "bloodiest-battle",  # HP lost by both sides, net of potions
    "longest-battle",  # rounds
    "hardest-blow",  # damage as rolled
    "longest-march",  # hexes in one turn
    "dearest-army",  # BP
    "longest-fight",  # rounds
    "best-throw",  # successes on the dice
    "friendly-fire",  # stray shots that hit a friend; the rest tells of the latest
]


class Superlative(Value, frozen=True):
    kind: Kind
    value: float
    names: tuple[str, ...]  # in a battle, the winners
    against: tuple[str, ...]
    place: str  # the battle, fight, route or kingdom
    turn: int
    operation: int | None  # None for a player


def superlatives(history: "History", turns: Turns = EVERY_TURN) -> tuple[Superlative, ...]:
    found = [
        Superlative(
            kind,
            int(value) if value == int(value) else value,
            tuple(names or ()),
            tuple(against or ()),
            *where,
        )
        for kind, value, names, against, *where in rows(history, "superlatives", turns)
    ]
    return tuple(sorted(found, key=lambda one: get_args(Kind).index(one.kind)))
