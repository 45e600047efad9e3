"""The house rules of players' orders."""

from kronika.core import HouseRule, Origin
from kronika.core.i18n import N_
from kronika.rulesets.realm.kingdoms.columns import Count
from kronika.rulesets.realm.preset import preset_switch

EXPLORATIONS: HouseRule[int] = HouseRule(
    "realm.explorations", Origin.RULING, N_("hexes that orders may explore in a turn"), Count, 3
)
EDICT_STEPS = preset_switch(
    "edict-steps", N_("orders are carried out in the Edict phase's steps, not line by line")
)
TAG_RECRUITS: HouseRule[bool] = HouseRule(
    "realm.tag-recruits",
    Origin.RULING,
    N_("an army raised by orders always has its kingdom in its name"),
    bool,
    False,
)
