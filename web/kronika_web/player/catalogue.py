"""All that the order builder can write after some orders, and the stock that it counts down."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from kronika.core import Refusal
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.effects import check_can_act
from kronika.rulesets.realm.kingdoms.names import (
    edict_names,
    limit_names,
)
from kronika.rulesets.realm.kingdoms.queries import ShowKingdom
from kronika.rulesets.realm.orders.plans import OrdersPlan
from kronika.rulesets.realm.orders.rules import EXPLORATIONS
from kronika_web.player.lines import town_word
from kronika_web.player.offers import Offer, Stall, edict_line, ordered_hexes


class Catalogue(Struct, frozen=True):
    treasury: int
    stock: dict[str, int]
    shortages: dict[str, str]  # why a thing cannot be had, by the beginning of its key
    towns: dict[str, str]  # as an order names each, by its hex
    titles: dict[str, str]  # and its own name
    musters: tuple[str, ...]  # where recruits can be raised, the usual place first
    names: dict[str, list[str]]  # that a new army or settlement cannot have, folded
    edicts: dict[str, str]  # the line that would leave each as it is
    offers: tuple[Offer, ...]
    obstacle: str  # to all of them


def catalogue_after(plan: OrdersPlan) -> Catalogue:
    """What can be ordered once the plan's own lines have been carried out."""
    world, kingdom = plan.names.world, plan.names.kingdom
    sheet, stall = ShowKingdom(kingdom.name).answer(world), Stall(plan)
    offers, obstacle = tuple[Offer, ...](), ""
    try:
        check_can_act(world, kingdom)
        offers = tuple(_gathered(stall.offers()))
    except Refusal as refusal:
        obstacle = refusal.cause
    stock = {
        **{f"limit:{id}": left for id, left in sheet.left_this_turn.items()},
        **{f"lots:{town.hex}": town.free_lots for town in sheet.settlements},
        **{f"equipped:{enlisted.army}": 0 for enlisted in kingdom.armies},
        "elites": sheet.elite_limit - sheet.elites,
        "explorations": world.rule(EXPLORATIONS) - len(ordered_hexes(plan, "explore")),
    }
    shortages = {
        **{
            f"limit:{id}": _("this turn's limit is reached: {what}", what=what)
            for id, what in limit_names().items()
        },
        "lots": _("no free lots"),
        "elites": _("over the elite limit"),
        "explorations": _("over this turn's limit"),
        "": _("ordered already"),
    }
    armies = [*plan.names.armies(), *(army.name for army in world.every(Army))]
    return Catalogue(
        kingdom.treasury,
        stock,
        shortages,
        {town.hex: town_word(world, kingdom.name, town) for town in kingdom.settlements},
        {town.hex: town.name for town in kingdom.settlements},
        stall.musters,
        {
            "recruit": sorted(set(map(fold, armies))),
            "land": sorted(set(map(fold, plan.names.named_hexes()))),
        },
        {id: edict_line(id, str(getattr(kingdom, id))) for id in edict_names()},
        offers,
        obstacle,
    )


def _gathered(offers: Iterable[tuple[str, Offer]]) -> Iterator[Offer]:
    """The same terms in many places are one offer."""
    places: dict[Offer, list[str]] = {}
    for place, offer in offers:
        places.setdefault(offer, []).append(place)
    return (replace(offer, places=tuple(found)) for offer, found in places.items())
