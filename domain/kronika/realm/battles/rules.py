"""A battle's switches and numbers, and the rules that its traces cite."""

from typing import Annotated, Literal

from msgspec import Meta

from kronika.core.rules import HouseRule, Origin, Rule
from kronika.core.text import N_

Damage = Literal["margin", "literal"]
RoutThreshold = Literal["half-acr", "acr", "half-hp"]

DAMAGE: HouseRule[Damage] = HouseRule(
    "realm.battle-damage",
    Origin.RULING,
    N_("damage: margin (d20 + OM - DV) or literal (OM - DV)"),
    Damage,
    "margin",
)
ROUT_THRESHOLD: HouseRule[RoutThreshold] = HouseRule(
    "realm.rout-threshold",
    Origin.PRINTED,
    N_("the HP at which an army may rout: half-acr, acr or half-hp"),
    RoutThreshold,
    "half-acr",
)


def _number(id: str, origin: Origin, title: str, default: int, least: int = 0) -> HouseRule[int]:
    shape = Annotated[int, Meta(ge=least, le=1000)]
    return HouseRule(f"realm.{id}", origin, title, shape, default)


ROUND_LIMIT = _number(
    "battle-rounds", Origin.RULING, N_("rounds after which a battle is a stalemate"), 200, least=1
)
ROUT_CHECK = _number("rout-check", Origin.BASE_GAME, N_("the Morale check against rout"), 15)
TACTIC_CHECK = _number(
    "tactic-check", Origin.BASE_GAME, N_("the Morale check for a new tactic"), 15
)
STRATEGY_CHECK = _number(
    "strategy-check", Origin.BASE_GAME, N_("the Morale check for a far change of strategy"), 20
)
POTIONS = _number("battle-potions", Origin.PRINTED, N_("uses of potions in a battle"), 2)
GROUND = _number("ground-bonus", Origin.BASE_GAME, N_("favourable terrain"), 2)
ADVANTAGE = _number("advantage-bonus", Origin.BASE_GAME, N_("battlefield advantage"), 2)

FORTIFICATION = Rule("realm.battle-fortification", Origin.BASE_GAME, N_("fortification"))
TYPED_FORTIFICATION = Rule(
    "realm.typed-fortification", Origin.GAME_MASTER, N_("fortification set by the game master")
)
NAMED = Rule("realm.battle-modifier", Origin.GAME_MASTER, N_("the game master's modifier"))
MARGIN = Rule("realm.attack-margin", Origin.BASE_GAME, N_("over DV"))
LEAST_DAMAGE = Rule("realm.least-damage", Origin.PRINTED, N_("damage is at least 0"))
VICTORY = Rule("realm.battle-victory", Origin.PRINTED, N_("victory"))
ROUT = Rule("realm.battle-rout", Origin.PRINTED, N_("rout"))
