"""An army's sheet."""

from kronika.rulesets.realm.armies.queries import (
    ArmyView,
    ShowKnownArmy,
)
from kronika.rulesets.realm.battles.commands.orders import ShowStandingOrders
from kronika_projections.views.presenters import present
from kronika_web.markup import document_html, sheet_html
from kronika_web.request_context import RequestContext


def army(ctx: RequestContext) -> str:
    found = ctx.ask(ShowKnownArmy(ctx.text("name")))
    if not isinstance(found, ArmyView):
        return ctx.render("document", title=found.army, document=sheet_html(found))
    orders = document_html(present(ctx.ask(ShowStandingOrders(found.name)))) if ctx.playing else ""
    return ctx.render("army", army=found, sheet=sheet_html(found), orders=orders)
