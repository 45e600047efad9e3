"""The kingdoms, and each one's sheet."""

from markupsafe import Markup

from kronika.core.i18n import _, pgettext
from kronika.rulesets.realm.armies.queries import (
    ListArmies,
    ListUnitTypes,
    UnitList,
)
from kronika.rulesets.realm.armies.rules import RESOURCES, resource_name
from kronika.rulesets.realm.armies.state import STATUS_NAMES, units_open_to
from kronika.rulesets.realm.edicts.queries import ShowDealings
from kronika.rulesets.realm.kingdoms.names import statistic_names
from kronika.rulesets.realm.kingdoms.queries import ShowKingdom
from kronika.rulesets.realm.pacts.queries import ListPacts
from kronika.rulesets.realm.spies.queries import ListSpyReports
from kronika.rulesets.realm.turns.queries import ShowTurn
from kronika_projections.growth import kingdom_history
from kronika_projections.reports.incidents import kingdom_events
from kronika_projections.views.presenters import present
from kronika_web.markup import document_html, sheet_html
from kronika_web.request_context import RequestContext


def kingdom(ctx: RequestContext) -> str:
    sheet = ctx.ask(ShowKingdom(ctx.text("name")))
    return ctx.render(
        "kingdom",
        *(resource_name, statistic_names),
        army_statuses=STATUS_NAMES,
        kingdom=sheet,
        upkeep=sum(k.upkeep for k in ctx.ask(ShowTurn()).kingdoms if k.kingdom == sheet.name),
        sheet=sheet_html(sheet),
        armies=ctx.ask(ListArmies(sheet.name)).armies,
        resources=ctx.world.rule(RESOURCES),
        units=[unit.name for unit in units_open_to(ctx.world, sheet.name)],
        parts=kingdom_parts(ctx, sheet.name),
    )


def kingdom_parts(ctx: RequestContext, name: str) -> list[tuple[str, Markup]]:
    """What a kingdom has beside its sheet, each part with its title. Empty ones are left out."""
    units = ctx.ask(ListUnitTypes()).units
    own = UnitList(tuple(unit for unit in units if name in unit.kingdoms))
    pacts, spied = ctx.ask(ListPacts(name)), ctx.ask(ListSpyReports(name))
    parts: list[tuple[str, object, object]] = [
        (_("Own designs"), own, own.units),
        (_("Pacts"), pacts, pacts.pacts),
        (_("Spies"), spied, spied.reports or spied.missions),
    ]
    growth = kingdom_history(ctx.campaign, name, **ctx.viewpoint)
    parts.append((_("Growth"), growth, growth.turns[1:]))
    dealings = ctx.ask(ShowDealings(name))
    parts.append((_("Ties and trade"), dealings, dealings.ties + dealings.offers + dealings.routes))
    events = kingdom_events(ctx.campaign, name, **ctx.viewpoint)
    parts.append((pgettext("kingdom", "Events"), events, events.past or events.waiting))
    return [(title, document_html(present(found))) for title, found, rows in parts if rows]
