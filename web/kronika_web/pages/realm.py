"""The map, and the sheets of kingdoms and armies."""

from starlette.responses import Response

from kronika.core.errors import Refusal
from kronika.core.text import _
from kronika.realm.armies.rules import RESOURCES
from kronika.realm.armies.units import UnitType
from kronika.realm.armies.views import ArmyView, ListArmies, ShowKnownArmy
from kronika.realm.fog.view import kingdom_names
from kronika.realm.statecraft.views import ListKingdoms, ShowKingdom
from kronika.realm.turns.outlook import ShowTurn
from kronika_projections.kingdom_sheets import diplomacy_table
from kronika_projections.maps.scene import ShowMap
from kronika_projections.sightings import tell_looks, tell_when_seen
from kronika_web.atlas import atlas_of
from kronika_web.downloads import download
from kronika_web.markup import told
from kronika_web.visit import Visit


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
    from kronika_projections.maps.png import draw_png

    scene = visit.ask(ShowMap())
    if not scene.hexes:
        raise Refusal(_("There is no hex to show."))
    name = f"{scene.viewer or visit.campaign.path.stem}-{scene.turn}.png"
    return download(draw_png(scene), name, "image/png")
