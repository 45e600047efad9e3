"""The numbers of the special edicts, and the words for their ids."""

from functools import partial
from typing import Literal

from kronika.core import HouseRule, Origin, Row, Rule
from kronika.core.i18n import N_, _, pgettext
from kronika.core.lazy_text import lazy_text
from kronika.rulesets.realm.kingdoms.columns import Count, Percent, Positive
from kronika.rulesets.realm.kingdoms.names import called
from kronika.rulesets.realm.preset import preset_switch

MONTH, YEAR = 30, 12  # in days, and in turns


def _number(id: str, title: str, default: int, origin: Origin = Origin.BASE_GAME) -> HouseRule[int]:
    return HouseRule(f"realm.{id}", origin, title, Count, default)


SPECIAL_EDICTS = _number("special-edicts", N_("special edicts in a turn, without a palace"), 1)
TWO_EDICTS = Rule("realm.two-edicts", Origin.BASE_GAME, N_("two special edicts at once"))
FORMAL_ALLIANCE = preset_switch(
    "formal-alliance", N_("an alliance is a diplomatic edict that follows a treaty")
)
ALLIES_OUTSIDE = preset_switch("allies-outside", N_("a settlement's walls shelter no ally"))
ENVOYS = HouseRule[int](
    "realm.envoys",
    Origin.BASE_GAME,
    N_("sides of the die for a diplomatic edict's BP"),
    Positive,
    4,
)
SHARES = HouseRule[dict[str, int]](
    "realm.treaty-shares",
    Origin.BASE_GAME,
    N_("percent of a partner's attribute"),
    dict[Literal["balanced", "greater", "lesser"], Percent],
    {"balanced": 10, "greater": 15, "lesser": 5},
)
TREATY = Rule("realm.treaty", Origin.BASE_GAME, N_("treaty"))
ALLIANCE = Rule("realm.alliance", Origin.BASE_GAME, N_("alliance"))
EMBASSY = Rule("realm.embassy", Origin.BASE_GAME, N_("embassy"))
REPUTE = Rule("realm.repute", Origin.BASE_GAME, N_("dealings with other kingdoms"))

PAID_EXPLORATION = preset_switch("paid-exploration", N_("exploration is paid for by the month"))
EXPLORERS_PAY = _number("explorers-pay", N_("BP for a month of exploration"), 2, Origin.RULING)
EXPLORERS_BUDGET = _number(
    "explorers-budget", N_("most BP for exploration in a turn"), 8, Origin.RULING
)
EXPLORING_DAYS = HouseRule[dict[str, int]](
    "realm.exploring-days",
    Origin.BASE_GAME,
    N_("days to explore a hex"),
    dict[str, Count],
    {
        **dict.fromkeys(("plains", "hills"), 1),
        **dict.fromkeys(("desert", "forest", "jungle", "water"), 2),
        **dict.fromkeys(("marsh", "tunnels", "mountains"), 3),
    },
)


class TradeKind(Row, frozen=True):
    requires: tuple[str, ...] = ()  # all of these buildings
    counts: tuple[str, ...] = ()  # Economy +1 for each ten of them
    local: bool = False  # only the settlement's are counted
    surplus: bool = False  # the kingdom's upkeep must be below 0


TRADE_KINDS = HouseRule(
    "realm.trade-routes",
    Origin.BASE_GAME,
    N_("trade route"),
    dict[str, TradeKind],
    {
        "food": TradeKind(("granary", "stockyard"), ("farm", "fishery"), surplus=True),
        "raw-materials": TradeKind((), ("quarry", "sawmill", "mine")),
        "goods": TradeKind(
            ("guildhall",), ("guildhall", "smithy", "shop", "trade-shop", "tannery"), local=True
        ),
        "luxuries": TradeKind(
            ("luxury-store",),
            (
                *("alchemist", "casters-tower", "exotic-artisan", "herbalist"),
                *("luxury-store", "magic-shop"),
            ),
            local=True,
        ),
    },
)
TRADE_STAKE = HouseRule[int](
    "realm.trade-stake", Origin.BASE_GAME, N_("BP in one stake of a trade route"), Positive, 5
)
PRINTED_LENGTH = HouseRule(
    "realm.short-routes-harder",
    Origin.RULING,
    N_("a trade route is harder by the kingdom's size less its length, as the book has it"),
    bool,
    False,
)
YEARLY_TRADE = HouseRule(
    "realm.trade-every-turn", Origin.RULING, N_("a trade route pays in every turn"), bool, False
)
WARES = Rule("realm.trade-wares", Origin.BASE_GAME, N_("wares for a trade route"))
ROUTE_LENGTH = Rule("realm.route-length", Origin.BASE_GAME, N_("the route's length"))
MARKET = Rule("realm.route-market", Origin.BASE_GAME, N_("Productivity less Corruption"))


def tie_names() -> dict[str, str]:
    return {
        "embassy": pgettext("tie", "embassy"),
        "treaty": pgettext("tie", "treaty"),
        "alliance": pgettext("tie", "alliance"),
    }


def trade_names() -> dict[str, str]:
    return {
        "food": pgettext("trade", "food"),
        "raw-materials": pgettext("trade", "raw materials"),
        "goods": pgettext("trade", "goods"),
        "luxuries": pgettext("trade", "luxuries"),
    }


lazy_tie = lazy_text("tie")(partial(called, tie_names))
lazy_trade = lazy_text("trade-kind")(partial(called, trade_names))
TRADE_KINDS.wording = lambda id: _(TRADE_KINDS.title) + f" ({lazy_trade(id)})" * bool(id)
REPUTE.wording = lambda _detail: _(REPUTE.title)
for _rule in (TREATY, ALLIANCE, EMBASSY):
    _rule.wording = partial(lambda title, who: _(title) + f": {who}" * bool(who), _rule.title)
WARES.wording = lambda id: f"{_(WARES.title)} ({lazy_trade(id)})"
