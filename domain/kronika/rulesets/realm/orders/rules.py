"""The house rules of players' orders."""

from kronika.core import HouseRule, Origin
from kronika.core.i18n import N_
from kronika.rulesets.realm.kingdoms.columns import Count

EXPLORATIONS: HouseRule[int] = HouseRule(
    "realm.explorations", Origin.RULING, N_("hexes that orders may explore in a turn"), Count, 3
)
TAG_RECRUITS: HouseRule[bool] = HouseRule(
    "realm.tag-recruits",
    Origin.RULING,
    N_("an army raised by orders always has its kingdom in its name"),
    bool,
    False,
)
