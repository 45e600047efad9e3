"""The map, and the sheets of kingdoms and armies."""

from typing import NamedTuple

from markupsafe import Markup
from starlette.responses import Response

from kronika.core import Refusal
from kronika.rulesets.realm.armies.queries import ArmyView, ListArmies, ShowKnownArmy
from kronika.rulesets.realm.armies.rules import RESOURCES
from kronika.rulesets.realm.armies.state import UnitType
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.kingdoms.queries import ListKingdoms, ShowKingdom
from kronika.rulesets.realm.turns.queries import ShowTurn
from kronika_projections.maps.pictures import draw_land, legend_groups
from kronika_projections.maps.scene import Scene, ShowMap
from kronika_projections.views.realm.fog import tell_looks, tell_when_seen
from kronika_projections.views.realm.kingdoms import diplomacy_table
from kronika_web.markup import told
from kronika_web.request_context import Visit, download


class Atlas(NamedTuple):
    title: str
    land: Markup
    legend: list[tuple[Markup, str]]
    tokens: dict[str, Markup]  # each army's, as the map draws it


def atlas_of(scene: Scene) -> Atlas | None:
    if not scene.hexes:
        return None
    *groups, armies = legend_groups(scene)
    return Atlas(
        scene.title(),
        Markup(draw_land(scene)),
        [(_icon(symbol), words) for group in groups for symbol, words in group],
        {army.army: _icon(entry[0]) for army, entry in zip(scene.armies, armies, strict=True)},
    )


def _icon(symbol: str) -> Markup:
    return Markup(f'<svg class="icon" viewBox="-16 -16 32 32" aria-hidden="true">{symbol}</svg>')


def realm(visit: Visit) -> str:
    kingdoms, armies = visit.ask(ListKingdoms()), visit.ask(ListArmies())
    atlas = atlas_of(visit.ask(ShowMap()))
    return visit.render(
        "realm",
        atlas=atlas,
        tokens=atlas.tokens if atlas else {},
        viewers=kingdom_names(visit.campaign.world()),
        kingdoms=kingdoms.kingdoms,
        foreign=told([diplomacy_table(kingdoms.foreign)]) if kingdoms.foreign else "",
        armies=armies.armies,
        sightings=[(one, tell_when_seen(one), tell_looks(one)) for one in armies.sightings],
    )


def kingdom(visit: Visit) -> str:
    sheet = visit.ask(ShowKingdom(visit.text("name")))
    return visit.render(
        "kingdom",
        kingdom=sheet,
        upkeep=sum(k.upkeep for k in visit.ask(ShowTurn()).kingdoms if k.kingdom == sheet.name),
        sheet=visit.read("kingdom", "show", sheet.name, titled=False),
        armies=visit.ask(ListArmies(sheet.name)).armies,
        resources=visit.world.rule(RESOURCES),
        units=[unit.name for unit in visit.world.every(UnitType) if unit.design],
    )


def army(visit: Visit) -> str:
    found = visit.ask(ShowKnownArmy(visit.text("name")))
    if not isinstance(found, ArmyView):
        sheet = visit.read("army", "show", found.army, titled=False)
        return visit.render("document", title=found.army, document=sheet)
    return visit.render(
        "army", army=found, sheet=visit.read("army", "show", found.name, titled=False)
    )


def picture(visit: Visit) -> Response:
    from kronika_projections.maps.pictures import draw_png

    scene = visit.ask(ShowMap())
    if not scene.hexes:
        raise Refusal.of("no-hexes")
    name = f"{scene.viewer or visit.campaign.path.stem}-{scene.turn}.png"
    return download(draw_png(scene), name, "image/png")
