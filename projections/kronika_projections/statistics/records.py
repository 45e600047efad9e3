"""What is counted: records of characters, armies and kingdoms, tallies, and superlatives."""

from bisect import bisect_right
from typing import TYPE_CHECKING, Literal, get_args

from kronika.core import Value
from kronika_projections.statistics.queries import EVERY_TURN, Turns, records, rows

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History


Kind = Literal[
    "biggest-upset",  # the losers' ACR over the winners'
    "bloodiest-battle",  # HP lost by both sides, net of potions
    "longest-battle",  # rounds
    "hardest-blow",  # damage as rolled
    "longest-march",  # hexes in one turn
    "dearest-army",  # BP
    "longest-fight",  # the most rounds that one fighter had in it
    "best-throw",  # successes on the dice
    "friendly-fire",  # stray shots that hit a friend; the rest tells of the latest
]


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
    overcame: int = 0  # those whom he felled, disarmed or made surrender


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


def characters(
    history: "History", turns: Turns = EVERY_TURN, limit: int | None = None
) -> tuple[CharacterRecord, ...]:
    """Players' characters first, then by wounds dealt."""
    return records(history, CharacterRecord, "characters", turns, limit)


def armies(
    history: "History", turns: Turns = EVERY_TURN, limit: int | None = None
) -> tuple[ArmyRecord, ...]:
    """By HP dealt."""
    return records(history, ArmyRecord, "armies", turns, limit)


def kingdoms(history: "History", turns: Turns = EVERY_TURN) -> tuple[KingdomRecord, ...]:
    found = []
    for name, entered, balances, last, *counts in rows(history, "kingdoms", turns):
        first = max(entered[0], turns.first)
        by_turn = tuple(balances[bisect_right(entered, n) - 1] for n in range(first, last + 1))
        found.append(KingdomRecord(name, balances[-1], first, by_turn, *counts))
    return tuple(found)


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


def marches(
    history: "History", turns: Turns = EVERY_TURN, limit: int | None = None
) -> tuple[Distance, ...]:
    return records(history, Distance, "marches", turns, limit)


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
