"""A kingdom's ties and trade routes."""

from collections.abc import Iterator

from kronika.core.i18n import _
from kronika.rulesets.realm.edicts.queries import DealingsSheet
from kronika.rulesets.realm.kingdoms.names import lazy_work
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder
from kronika.rulesets.realm.orders.wording import tell_order
from kronika_projections.document import Block, Line
from kronika_projections.narration.realm.edicts import tell_route, tell_terms, tell_tie
from kronika_projections.views.presenters import shows


@shows(DealingsSheet)
def _dealings(sheet: DealingsSheet) -> list[Block]:
    lines: list[Block] = [*offer_lines(sheet), *dealing_lines(sheet)]
    return lines or [Line(_("{kingdom}: no ties and no trade routes.", kingdom=sheet.kingdom))]


def dealing_lines(sheet: DealingsSheet) -> Iterator[Line]:
    for tie in sheet.ties:
        house = _("; residence: {building}", building=lazy_work(tie.building)) * bool(tie.building)
        yield Line(f"{tie.kingdom}: {tell_tie(sheet.kingdom, tie)}{house}.")
    for route in sheet.routes:
        facts = {"route": tell_route(route), "turn": route.until or route.arrives}
        if route.until:
            yield Line(_("Trade route: {route}, until the end of turn {turn}.", **facts))
        else:
            yield Line(_("Merchants on their way: {route}, arriving in turn {turn}.", **facts))


def offer_lines(sheet: DealingsSheet) -> Iterator[Line]:
    for offer in sheet.offers:
        terms = (Argument(offer.share),) * (offer.share != "balanced")
        told = _(
            "An offer from {kingdom}: {tie}. To accept, order by turn {turn}: “{order}”.",
            kingdom=offer.kingdom,
            tie=tell_terms(offer.level, offer.share, sheet.kingdom, offer.kingdom),
            turn=offer.turn + 1,
            order=tell_order(
                ParsedOrder(offer.level, (Argument("kingdom", offer.kingdom), *terms))
            ),
        )
        yield Line(told, "accent")
