"""A kingdom's orders, and what the checker made of them, for people."""

from collections.abc import Iterator
from typing import Unpack

from msgspec.structs import replace

from kronika.campaign import Campaign
from kronika.core.i18n import _
from kronika.rulesets.realm.orders import queries
from kronika.rulesets.realm.orders.events import OrdersSubmitted
from kronika.rulesets.realm.orders.state import Orders, orders_name
from kronika_projections.document import Block, Heading, Line, Span, Table, Verbatim
from kronika_projections.viewpoint import Viewpoint, timeline_at
from kronika_projections.views.presenters import shows


def verdict_lines(verdict: queries.OrdersVerdict) -> Iterator[Line]:
    """The sum of it, then each mistake."""
    summary = _(
        "{kingdom}: good orders: {accepted}; mistakes: {mistakes}. Cost: {cost} BP; left: {left}.",
        kingdom=verdict.kingdom,
        accepted=verdict.accepted,
        mistakes=len(verdict.mistakes),
        cost=verdict.cost,
        left=verdict.treasury,
    )
    yield Line(summary, "good" if verdict.ok else "warning")
    yield from (Line(queries.tell_problem(mistake), "bad", 1) for mistake in verdict.mistakes)


@shows(queries.OrdersVerdict)
def verdict_blocks(verdict: queries.OrdersVerdict) -> Iterator[Block]:
    yield from verdict_lines(verdict)
    yield from (Line(queries.tell_problem(warning), "muted", 1) for warning in verdict.warnings)
    for message in verdict.messages:
        yield Line(_("To the game master: {text}", text=message.text), "accent", 1)


@shows(queries.Inbox)
def _inbox(found: queries.Inbox) -> Iterator[Block]:
    yield Heading(_("Orders for turn {turn}", turn=found.turn))
    if found.sent:
        yield Table(
            [_("Kingdom"), _("Good orders"), _("Mistakes"), _("Messages"), _("Cost")],
            [[v.kingdom, v.accepted, len(v.mistakes), len(v.messages), v.cost] for v in found.sent],
        )
    if found.missing:
        yield Line(_("No orders yet: {names}.", names=", ".join(found.missing)), "warning")
    elif not found.sent:
        yield Line(_("No orders are in."))


def orders_as_sent(
    campaign: Campaign,
    kingdom: str,
    turn: int | None = None,
    revision: int | None = None,
    **view: Unpack[Viewpoint],
) -> queries.OrdersText:
    """Only the game master is told when they came."""
    found = campaign.ask(queries.ShowOrders(kingdom, turn, revision), **view)
    if campaign.world(**view).viewer is not None:
        return found
    stream = Orders.stream(orders_name(found.kingdom, found.turn))
    history = timeline_at(campaign, view).replay().history(stream)
    entry = [e for e in history if isinstance(e.body, OrdersSubmitted)][found.revision - 1]
    time = campaign.log.operation(entry.position[1] or entry.position[0]).time
    return replace(found, received=time)


@shows(queries.OrdersText)
def _text(found: queries.OrdersText) -> Iterator[Block]:
    title = _(
        "{kingdom}, turn {turn}, version {version} of {versions}",
        kingdom=found.kingdom,
        turn=found.turn,
        version=found.revision,
        versions=found.revisions,
    )
    if found.received:
        title += ", " + _("received {time}", time=found.received[:16].replace("T", " "))
    yield Line([Span(title, "strong"), Span(f" ({_('withdrawn')})" * found.withdrawn, "warning")])
    yield Verbatim(found.text.rstrip("\n"))
