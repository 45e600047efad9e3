"""How far a kingdom sees, and what everyone knows."""

from typing import Annotated

from msgspec import Meta

from kronika.core import HouseRule, Origin
from kronika.core.i18n import N_

SIGHT: HouseRule[int] = HouseRule(
    "realm.sight-range",
    Origin.RULING,
    N_("how many hexes away a kingdom's armies and land see armies and settlements"),
    Annotated[int, Meta(ge=0, le=20)],
    1,
)
RECENT: HouseRule[int] = HouseRule(
    "realm.sighting-turns",
    Origin.RULING,
    N_("for how many turns a sighting stays on maps and in reports"),
    Annotated[int, Meta(ge=1, le=1_000_000)],
    6,
)
OPEN_MAP: HouseRule[bool] = HouseRule(
    "realm.open-map", Origin.RULING, N_("everyone knows the terrain of every hex"), bool, False
)
PUBLIC_BATTLES: HouseRule[bool] = HouseRule(
    "realm.public-battles",
    Origin.RULING,
    N_("everyone hears who fought a battle, where, and who won"),
    bool,
    False,
)
