"""The map."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup
from starlette.responses import Response

from kronika.core import Refusal
from kronika.core.i18n import _
from kronika.core.notation import number
from kronika.rulesets.realm.armies.queries import (
    ListArmies,
)
from kronika.rulesets.realm.armies.state import STATUS_NAMES
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.kingdoms.names import statistic_names
from kronika.rulesets.realm.kingdoms.queries import ListKingdoms
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import Position
from kronika.rulesets.realm.land.layers import SURFACE, find_layer, layer_name, layers
from kronika.rulesets.realm.pacts.queries import ListPacts
from kronika_projections.maps.pictures import draw_land, legend_groups
from kronika_projections.maps.scene import Scene, ShowMap
from kronika_projections.views.presenters import present
from kronika_projections.views.realm.fog import tell_looks, tell_when_seen
from kronika_projections.views.realm.kingdoms import diplomacy_table
from kronika_web.markup import document_html, labelled
from kronika_web.request_context import RequestContext, download
from kronika_web.routes.hex_panel import hex_panel
from kronika_web.routes.palette import palette, room_around


class PageMap(NamedTuple):
    title: str
    land: Markup
    legend: list[tuple[Markup, str]]
    tokens: dict[str, Markup]  # each army's, as the map draws it


def atlas_of(scene: Scene, room: Sequence[Position] = ()) -> PageMap | None:
    if not (scene.hexes or room):
        return None
    *groups, armies = legend_groups(scene)
    return PageMap(
        scene.title(),
        Markup(draw_land(scene, room)),
        [(icon(symbol), words) for group in groups for symbol, words in group],
        {army.army: icon(entry[0]) for army, entry in zip(scene.armies, armies, strict=True)},
    )


def icon(symbol: str) -> Markup:
    return Markup(f'<svg class="icon" viewBox="-16 -16 32 32" aria-hidden="true">{symbol}</svg>')


def realm(ctx: RequestContext) -> str:
    if ctx.playing and "paint" in ctx.query:
        return _easel(ctx)
    present_world = ctx.campaign.world()
    viewer = present_world.get(Kingdom, ctx.viewer).name if ctx.viewer else None
    then = ctx.campaign.world(ctx.at)
    founded = not (viewer and ctx.at) or then.find(Kingdom, viewer or "")
    return ctx.render(
        "realm",
        statistic_names,
        army_statuses=STATUS_NAMES,
        title=_title(ctx, then.turn, viewer),
        viewer=viewer,
        viewers=kingdom_names(present_world),
        stop=_stop(ctx, then.turn),
        shown=_shown(ctx) if founded else None,
    )


def _shown(ctx: RequestContext) -> dict[str, object]:
    kingdoms, armies = ctx.ask(ListKingdoms()), ctx.ask(ListArmies())
    atlas, pacts = atlas_of(ctx.ask(ShowMap())), ctx.ask(ListPacts())
    return {
        "atlas": atlas,
        "panel": Markup(hex_panel(ctx)),
        "tokens": atlas.tokens if atlas else {},
        "kingdoms": kingdoms.kingdoms,
        "foreign": document_html([diplomacy_table(kingdoms.foreign)]) if kingdoms.foreign else "",
        "pacts": document_html(present(pacts)) if pacts.pacts else "",
        "armies": armies.armies,
        "sightings": [(one, tell_when_seen(one), tell_looks(one)) for one in armies.sightings],
    }


def _ended(ctx: RequestContext) -> int | None:
    """The turn after which the page stands; 0 for the opening position."""
    _word, colon, turn = (ctx.at or "").partition(":")
    return number(turn) if colon else None


def _stop(ctx: RequestContext, turn: int) -> int:
    """Where the slider stands. It has a stop for the opening, each turn's end, and now."""
    ended = _ended(ctx)
    return turn if not ctx.at else turn - 1 if ended is None else ended


def _title(ctx: RequestContext, turn: int, viewer: str | None) -> str:
    """The map after turn 13 is the one in that turn's report, though turn 14 has begun in it."""
    ended = _ended(ctx)
    if viewer is None:
        if ended is None:
            return _("The map in turn {turn}", turn=turn)
        return _("The map after turn {turn}", turn=ended) if ended else _("The opening position")
    if ended is None:
        return _("{kingdom}: the known world in turn {turn}", kingdom=viewer, turn=turn)
    if ended:
        return _("{kingdom}: the known world after turn {turn}", kingdom=viewer, turn=ended)
    return _("{kingdom}: the known world at the opening", kingdom=viewer)


def _easel(ctx: RequestContext) -> str:
    """One layer at a time, so that a blank hex has only one layer to join."""
    world = ctx.world
    layer = find_layer(world, ctx.query.get("layer", "")) or SURFACE
    scene = ctx.ask(ShowMap(layer=layer or "surface"))
    return ctx.render(
        "land/paint",
        icon,
        atlas=atlas_of(scene, room_around(world, scene)),
        palette=palette(world, scene),
        layer=layer,
        layers=labelled([SURFACE, *layers(world).names()], layer_name),
    )


def picture(ctx: RequestContext) -> Response:
    from kronika_projections.maps.pictures import draw_png

    scene = ctx.ask(ShowMap())
    if not scene.hexes:
        raise Refusal.of("no-hexes")
    name = f"{scene.viewer or ctx.campaign.path.stem}-{_stop(ctx, scene.turn)}.png"
    return download(draw_png(scene, _title(ctx, scene.turn, scene.viewer)), name, "image/png")
