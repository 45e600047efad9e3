"""The map, and the sheets of kingdoms and armies."""

from typing import NamedTuple

from markupsafe import Markup
from starlette.responses import Response

from kronika.core import Refusal
from kronika.core.i18n import _, pgettext
from kronika.rulesets.realm.armies.queries import (
    ArmyView,
    ListArmies,
    ListUnitTypes,
    ShowKnownArmy,
    UnitList,
)
from kronika.rulesets.realm.armies.rules import RESOURCES, resource_name
from kronika.rulesets.realm.armies.state import STATUS_NAMES, units_open_to
from kronika.rulesets.realm.battles.commands.orders import ShowStandingOrders
from kronika.rulesets.realm.edicts.queries import ShowDealings
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.kingdoms.queries import ListKingdoms, ShowKingdom
from kronika.rulesets.realm.kingdoms.rules import statistic_names
from kronika.rulesets.realm.pacts.queries import ListPacts
from kronika.rulesets.realm.spies.queries import ListSpyReports
from kronika.rulesets.realm.turns.queries import ShowTurn
from kronika_projections.growth import kingdom_history
from kronika_projections.maps.pictures import draw_land, legend_groups
from kronika_projections.maps.scene import Scene, ShowMap
from kronika_projections.reports.incidents import kingdom_events
from kronika_projections.views.presenters import present
from kronika_projections.views.realm.fog import tell_looks, tell_when_seen
from kronika_projections.views.realm.kingdoms import diplomacy_table
from kronika_web.markup import document_html, sheet_html
from kronika_web.request_context import RequestContext, download


class PageMap(NamedTuple):
    title: str
    land: Markup
    legend: list[tuple[Markup, str]]
    tokens: dict[str, Markup]  # each army's, as the map draws it


def atlas_of(scene: Scene) -> PageMap | None:
    if not scene.hexes:
        return None
    *groups, armies = legend_groups(scene)
    return PageMap(
        scene.title(),
        Markup(draw_land(scene)),
        [(_icon(symbol), words) for group in groups for symbol, words in group],
        {army.army: _icon(entry[0]) for army, entry in zip(scene.armies, armies, strict=True)},
    )


def _icon(symbol: str) -> Markup:
    return Markup(f'<svg class="icon" viewBox="-16 -16 32 32" aria-hidden="true">{symbol}</svg>')


def realm(ctx: RequestContext) -> str:
    kingdoms, armies = ctx.ask(ListKingdoms()), ctx.ask(ListArmies())
    atlas, pacts = atlas_of(ctx.ask(ShowMap())), ctx.ask(ListPacts())
    return ctx.render(
        "realm",
        statistic_names,
        army_statuses=STATUS_NAMES,
        atlas=atlas,
        tokens=atlas.tokens if atlas else {},
        viewers=kingdom_names(ctx.campaign.world()),
        kingdoms=kingdoms.kingdoms,
        foreign=document_html([diplomacy_table(kingdoms.foreign)]) if kingdoms.foreign else "",
        pacts=document_html(present(pacts)) if pacts.pacts else "",
        armies=armies.armies,
        sightings=[(one, tell_when_seen(one), tell_looks(one)) for one in armies.sightings],
    )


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


def army(ctx: RequestContext) -> str:
    found = ctx.ask(ShowKnownArmy(ctx.text("name")))
    if not isinstance(found, ArmyView):
        return ctx.render("document", title=found.army, document=sheet_html(found))
    orders = document_html(present(ctx.ask(ShowStandingOrders(found.name)))) if ctx.playing else ""
    return ctx.render("army", army=found, sheet=sheet_html(found), orders=orders)


def picture(ctx: RequestContext) -> Response:
    from kronika_projections.maps.pictures import draw_png

    scene = ctx.ask(ShowMap())
    if not scene.hexes:
        raise Refusal.of("no-hexes")
    name = f"{scene.viewer or ctx.campaign.path.stem}-{scene.turn}.png"
    return download(draw_png(scene), name, "image/png")
