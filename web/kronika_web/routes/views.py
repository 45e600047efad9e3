"""The short documents behind a page's links: why a number is so, the odds, one hex."""

from collections.abc import Callable, Iterable
from typing import Any

from kronika.core import BadInput, Query
from kronika.core.names import suggestion
from kronika.rulesets.realm.incidents.rules import EVENTS, pick_incident
from kronika.rulesets.realm.orders.queries import CheckOrders
from kronika.rulesets.realm.orders.template import MakeOrdersTemplate
from kronika_projections import why
from kronika_projections.document import Block, Verbatim
from kronika_projections.explanations.incidents import effects_of
from kronika_projections.growth import hex_history, kingdom_history
from kronika_projections.maps.scene import ShowMap
from kronika_projections.views.presenters import present
from kronika_projections.views.realm.orders import orders_as_sent
from kronika_web.markup import document_html
from kronika_web.request_context import RequestContext

_TO_COPY = ("blank-orders", "checked-orders")  # he passes them on to a player
View = Callable[[RequestContext, str], Iterable[Block]]


def view(ctx: RequestContext) -> str:
    """`of` names one of the views, and `name` what it is about."""
    if (kind := ctx.text("of")) not in VIEWS:
        raise BadInput.of("unknown-view", suggestion(kind, VIEWS), name=kind)
    blocks = VIEWS[kind](ctx, name := ctx.text("name"))
    return ctx.render(
        "document", title=name, document=document_html(blocks), copied=kind in _TO_COPY
    )


def answering(query: Callable[[str], Query[Any]]) -> View:
    return lambda ctx, name: present(ctx.ask(query(name)))


def _explaining(subject: Callable[[str, str | None], why.Subject]) -> View:
    return lambda ctx, name: present(
        why.explain(ctx.campaign, subject(name, ctx.query.get("part")), **ctx.viewpoint)
    )


def _payments(ctx: RequestContext, name: str) -> Iterable[Block]:
    from kronika_projections.statistics.payments import payments  # it loads DuckDB

    return present(payments(ctx.campaign, name, **ctx.viewpoint))


def _hex(ctx: RequestContext, label: str) -> Iterable[Block]:
    yield from present(ctx.ask(ShowMap((label,))))
    if (history := hex_history(ctx.campaign, label, **ctx.viewpoint)).holdings:
        yield from present(history)


VIEWS: dict[str, View] = {
    "why-army": _explaining(why.Army),
    "why-kingdom": _explaining(why.Kingdom),
    "why-settlement": _explaining(lambda name, part: why.Settlement(name, part or "")),
    "why-pact": _explaining(lambda name, _part: why.Pact(name)),
    "why-treasury": _explaining(lambda name, _part: why.Treasury(name)),
    "why-upkeep": _explaining(lambda name, _part: why.Upkeep(name)),
    "why-wound": _explaining(lambda name, _part: why.Wound(name)),
    "why-bout": _explaining(lambda name, _part: why.Bout(name)),
    "payments": _payments,
    "growth": lambda ctx, name: present(kingdom_history(ctx.campaign, name, **ctx.viewpoint)),
    "hex": _hex,
    "orders": lambda ctx, name: present(
        orders_as_sent(ctx.campaign, name, revision=ctx.number("part"), **ctx.viewpoint)
    ),
    # On his own knowledge, so that no mistake gives away what he has not seen.
    "checked-orders": lambda ctx, name: present(
        ctx.campaign.ask(CheckOrders(kingdom=name), at=ctx.at, as_kingdom=ctx.viewer or name)
    ),
    "event": lambda ctx, name: [effects_of(ctx.world.rule(EVENTS)[pick_incident(ctx.world, name)])],
    "blank-orders": lambda ctx, name: [Verbatim(ctx.ask(MakeOrdersTemplate(name)).text.rstrip())],
}
