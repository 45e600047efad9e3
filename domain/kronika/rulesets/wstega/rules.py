"""Wstęga's rules, as explanations cite them, and the ones that a campaign can change."""

from typing import Annotated

from msgspec import Meta

from kronika.core import HouseRule, Origin, Rule
from kronika.core.i18n import N_

COMBAT = Rule("wstega.combat", Origin.PRINTED, N_("Combat pool"))
AGILITY = Rule("wstega.agility", Origin.PRINTED, N_("Agility pool"))
GROUP_POOL = Rule("wstega.group-pool", Origin.PRINTED, N_("the group's Combat together"))
WOUND = Rule("wstega.wound", Origin.PRINTED, N_("one wound a clash"))
GROUP_WOUNDS = Rule("wstega.group-wounds", Origin.PRINTED, N_("half the group's number"))
BOSS_WOUNDS = Rule("wstega.boss-wounds", Origin.RULING, N_("half of boss and minions"))
STRIKE = Rule("wstega.strike", Origin.PRINTED, N_("strike at a minion"))
BLOODBATH = Rule("wstega.bloodbath", Origin.PRINTED, N_("bloodbath"))
REGENERATION = Rule("wstega.regeneration", Origin.PRINTED, N_("regeneration"))
NO_STAMINA = Rule("wstega.no-stamina", Origin.PRINTED, N_("no Stamina left"))
FIGHTING_ON = Rule("wstega.fighting-on", Origin.PRINTED, N_("wounded while fighting on"))
WITHDRAWAL = Rule("wstega.withdrawal", Origin.RULING, N_("gives up the fight"))
OVERRIDE = Rule("wstega.override", Origin.GAME_MASTER, N_("the game master's override"))

_FewDice = Annotated[int, Meta(ge=0, le=10)]
_Sides = Annotated[int, Meta(ge=2, le=100)]

SIDES = HouseRule("wstega.die-sides", Origin.RULING, N_("sides of Wstęga's dice"), _Sides, 10)
DEFENDER_BONUS = HouseRule(
    "wstega.defender-bonus",
    Origin.PRINTED,
    N_("Agility dice for a duel's defender who came out on top"),
    _FewDice,
    1,
)
PUSH_BACK = HouseRule(
    "wstega.push-back", Origin.PRINTED, N_("an outranked opponent may be pushed back"), bool, False
)
MINIONS_SHIELDED = HouseRule(
    "wstega.minions-shielded",
    Origin.RULING,
    N_("only a strike wounds a minion while the boss stands"),
    bool,
    True,
)
TRAIT_DICE = HouseRule(
    "wstega.trait-dice", Origin.RULING, N_("dice for using a trait"), _FewDice, 1
)
