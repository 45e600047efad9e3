"""The map."""

from typing import NamedTuple

from markupsafe import Markup
from starlette.responses import Response

from kronika.core import Refusal
from kronika.rulesets.realm.armies.queries import (
    ListArmies,
)
from kronika.rulesets.realm.armies.state import STATUS_NAMES
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.kingdoms.names import statistic_names
from kronika.rulesets.realm.kingdoms.queries import ListKingdoms
from kronika.rulesets.realm.pacts.queries import ListPacts
from kronika_projections.maps.pictures import draw_land, legend_groups
from kronika_projections.maps.scene import Scene, ShowMap
from kronika_projections.views.presenters import present
from kronika_projections.views.realm.fog import tell_looks, tell_when_seen
from kronika_projections.views.realm.kingdoms import diplomacy_table
from kronika_web.markup import document_html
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


def picture(ctx: RequestContext) -> Response:
    from kronika_projections.maps.pictures import draw_png

    scene = ctx.ask(ShowMap())
    if not scene.hexes:
        raise Refusal.of("no-hexes")
    name = f"{scene.viewer or ctx.campaign.path.stem}-{scene.turn}.png"
    return download(draw_png(scene), name, "image/png")
