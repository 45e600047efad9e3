"""The preset that plays the whole kingdom game. Without it, a campaign plays as first released."""

from typing import TypeVar

from kronika.core import HouseRule, Origin

T = TypeVar("T")

ULTIMATE_CAMPAIGN = "ultimate-campaign"


def in_preset(rule: HouseRule[T], value: object) -> HouseRule[T]:
    """The preset gives the rule this value. For a table: only the cells that it changes."""
    rule.presets[ULTIMATE_CAMPAIGN] = value
    return rule


def preset_switch(id: str, title: str, origin: Origin = Origin.BASE_GAME) -> HouseRule[bool]:
    """The house rule `realm.ID`, which is off until the preset turns it on."""
    return in_preset(HouseRule(f"realm.{id}", origin, title, bool, False), True)
