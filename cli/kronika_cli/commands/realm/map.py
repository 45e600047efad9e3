"""`map` and `fog`: the hexes, and what each kingdom knows of them."""

from pathlib import PurePath

from msgspec.structs import replace

from kronika.core import BadInput, Refusal
from kronika.core.i18n import _, ngettext
from kronika.rulesets.realm.edicts.commands import SendExplorers
from kronika.rulesets.realm.fog.commands import RevealToKingdoms, ShareKnowledge
from kronika.rulesets.realm.fog.queries import ShowKnowledge
from kronika.rulesets.realm.land.commands import (
    ImportMap,
    NamePlace,
    PaintHexes,
    SetFeature,
    SetHexes,
)
from kronika.rulesets.realm.land.features import IMPORT_FEATURES
from kronika.rulesets.realm.land.queries import FindRoute, ListHexes
from kronika.rulesets.realm.land.rules import TERRAIN
from kronika.rulesets.realm.land.underground import LinkHexes, SetLayer, UnlinkHexes
from kronika.rulesets.realm.marches.commands import ExploreHex
from kronika.rulesets.realm.marches.queries import FindArmyRoute
from kronika_cli.handlers import REALM, Call, Reply, first_word, handler, task
from kronika_cli.output.destination import SEMICOLONS
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import spells_as
from kronika_cli.parsing.options import READING
from kronika_projections.document import Verbatim
from kronika_projections.maps.scene import ShowMap

first_word("map", REALM, "The hex map: terrain, routes, imports and pictures.")

AREA = optional("Only these hexes or rectangles, such as 0101..1008.", "HEX...")

LAYER = option("Only this layer, or surface.", "NAME", completes="layer")
END = argument("The label of one of its ends.", "HEX")

first_word("fog", REALM, "Fog of war: what each kingdom knows, and since when.")


@handler("map set", "0101..0806 --terrain plains", "0203 0303 --terrain forest --road")
def set_(
    hexes: Words = argument("Labels such as 0203, or rectangles: 0101..0305.", "HEX..."),
    terrain: str = option("One of those that `rules realm.terrain` lists.", "ID", required=True),
    road: bool = option("With a road."),
    highway: bool = option("With a highway."),
    waterfront: bool = option("Boarding and landing here are free."),
    name: str = option("The place's name on the map.", "TEXT"),
) -> SetHexes:
    """Put hexes on the map, or replace them. Owners, what they built, and features stay."""
    return SetHexes(hexes, terrain, road, highway, waterfront, name)


@handler("map paint", "0203 0303 --road", "0101..0305 --terrain forest")
def paint(
    hexes: Words = argument("Labels such as 0203, or rectangles: 0101..0305.", "HEX..."),
    terrain: str = option("One of those that `rules realm.terrain` lists.", "ID"),
    road: bool | None = option("With a road.", flag="--road/--no-road"),
    highway: bool | None = option("With a highway.", flag="--highway/--no-highway"),
    waterfront: bool | None = option(
        "Boarding and landing here are free.", flag="--waterfront/--no-waterfront"
    ),
) -> PaintHexes:
    """Change the terrain or the roads of hexes, and leave the rest as it is."""
    return PaintHexes(hexes, terrain or None, road, highway, waterfront)


@handler("map name", '0203 "Raven Ford"')
def name_(
    hex: str = argument("The hex's label."),
    name: str = optional("The name; leave it out to remove one."),
) -> NamePlace:
    """Name a place on the map."""
    return NamePlace(hex, name)


@handler("map feature", "river 0101 0102 0203", "ruin 0304 --is temple", "lair 0405 --remove")
def feature(
    feature: str = argument(
        "river, lake, resource, landmark, lair, ruin, building, free-city or old-bridge.", "FEATURE"
    ),
    hexes: Words = argument("Labels such as 0203, or rectangles: 0101..0305.", "HEX..."),
    detail: str = option(
        "Which building it is or was, or the free city's name.",
        "NAME",
        flag="--is",
        completes="building",
    ),
    remove: bool = option("Take it off these hexes."),
) -> SetFeature:
    """Place a river, a resource or another feature. It counts for whoever holds the hex."""
    return SetFeature(feature, hexes, detail, remove)


@handler("map link", "0101 2001", "0405 2304 --hidden")
def link(
    first: str = END,
    second: str = END,
    hidden: bool = option(
        "Armies walk past it. Only explorers, and whoever holds an end, find it."
    ),
) -> LinkHexes:
    """Join two hexes that do not touch by a passage."""
    return LinkHexes(first, second, hidden)


@handler("map unlink", "0101 2001")
def unlink(first: str = END, second: str = END) -> UnlinkHexes:
    """Close a passage."""
    return UnlinkHexes(first, second)


@handler("map layer", "Underworld 2001..2806", "surface 2001")
def layer(
    name: str = argument("The layer's name, or surface.", completes="layer"),
    hexes: Words = argument("Labels such as 0203, or rectangles: 0101..0305.", "HEX..."),
) -> SetLayer:
    """Move hexes into a named layer, which is drawn apart and reached only by passages."""
    return SetLayer(name, hexes)


@handler("map explore", "0407 --kingdom Aldor")
def explore(
    hex: str = argument("The hex's label."),
    kingdom: str = option("Who sends the explorers.", "NAME", required=True),
    paid: bool = option("The kingdom pays for it, as its special edict."),
) -> ExploreHex:
    """An exploration edict: reveal a hex in detail, and the terrain around it."""
    return SendExplorers(kingdom, hex) if paid else ExploreHex(kingdom, hex)


@handler(
    "map import",
    "realm.txt",
    "realm.tmx --legend legend.txt",
    "caves.txt --layer Underworld --shift 20",
)
def import_(
    call: Call,
    file: str = argument("The map's file."),
    legend: str | None = option("What its words or tiles mean: lines of word = terrain.", "FILE"),
    layer: str | None = option("Put all its hexes in this layer.", "NAME", completes="layer"),
    shift: int = option("Add so many columns to its labels."),
    features: bool = option("Read its rivers, ruins and the like too, as the preset always does."),
) -> ImportMap:
    """Read a map from Text Mapper, Tiled, Worldographer, CSV or xlsx."""
    from kronika.formats.maps.legend import read_legend
    from kronika.formats.maps.reader import read_map

    terrains = call.world().rule(TERRAIN)
    meanings = None if legend is None else read_legend(call.read_text(legend), legend, terrains)
    features = features or call.world().rule(IMPORT_FEATURES)
    command = read_map(call.read_bytes(file), file, terrains, meanings, features=features)
    return replace(command, layer=layer, shift=shift)


@task("map export", "realm.csv", takes=READING)
def export(
    call: Call, file: str | None = optional("Where to save it."), semicolons: bool = SEMICOLONS
) -> Reply:
    """Write the map as CSV, a row for each hex."""
    from kronika.formats.maps.hex_key import hex_key_text

    found = call.ask(ListHexes())
    text, count = hex_key_text(found, semicolons=semicolons), len(found.hexes)
    if file is None:
        return Reply({"hexes": count, "csv": text}, lambda: [Verbatim(text)])
    # Without the mark, Excel garbles Polish letters.
    call.write(file, text.encode("utf-8-sig"))
    told = ngettext("{n} hex saved in {path}.", "{n} hexes saved in {path}.", count, path=file)
    return Reply.saying({"hexes": count, "file": file}, told)


@handler("map show", "", "0101..1008", "0203")
def show(area: Words = AREA, layer: str | None = LAYER) -> ShowMap:
    """Show the map, a part of it, or one hex in detail."""
    return ShowMap(area, layer)


@task("map draw", "--output realm.png", "0101..1008 --output north.svg --at turn:3", takes=READING)
def draw(
    call: Call,
    output: str = option("A name that ends in .svg or .png.", "FILE", required=True),
    area: Words = AREA,
    title: str | None = option("In place of the usual title.", "TEXT"),
    layer: str | None = LAYER,
) -> Reply:
    """Draw the map as an SVG or PNG picture."""
    kind = PurePath(output).suffix.lower()
    if kind not in (".svg", ".png"):
        raise BadInput.of("picture-format", path=output)
    from kronika_projections.maps.pictures import draw_png, draw_svg

    scene = call.ask(ShowMap(area, layer))
    if not scene.hexes:
        raise Refusal.of("no-hexes", _("`map set` and `map import` put hexes on the map."))
    call.write(
        output, draw_png(scene, title) if kind == ".png" else draw_svg(scene, title).encode()
    )
    told = _("The map is saved in {path}.", path=output)
    return Reply.saying({"file": output, "hexes": len(scene.hexes)}, told)


@task("map history", "0203", "0203 --as Aldor", takes=READING)
def history(call: Call, hex: str = argument("The hex's label.")) -> Reply:
    """Show who has held a hex, and when."""
    from kronika_projections.growth import hex_history

    return call.reply(hex_history(call.campaign, hex, **call.view))


@handler("map route", "0101 0406", "0101 0203 0406")
def route(
    start: str = argument("Where the route starts.", "HEX"),
    waypoints: Words = argument("Where it ends, after any waypoints.", "HEX..."),
    army: str | None = option("With this army's special movement.", "NAME"),
) -> FindRoute | FindArmyRoute:
    """Find the cheapest route, and what it costs."""
    if army is not None:
        return FindArmyRoute(army, start, waypoints)
    return FindRoute(start, waypoints)


@handler("fog show", "Aldor", "Aldor --at turn:3")
def show_fog(kingdom: str | None = optional("The kingdom.")) -> ShowKnowledge:
    """Show how much of the map a kingdom knows, and the armies and settlements it has seen."""
    return ShowKnowledge(kingdom)


@handler("fog reveal", "0101..0605 --to Aldor --terrain-only", "--army Orcs --to Aldor --to Brenn")
def reveal(
    to: Words = option("Who learns it. Can be repeated.", "KINGDOM", required=True),
    area: Words = optional("Hexes, or rectangles such as 0101..0605.", "HEX..."),
    army: Words = option("An army to reveal. Can be repeated.", "NAME"),
    terrain_only: bool = option("Without roads, owners and settlements."),
) -> RevealToKingdoms:
    """Show a kingdom some hexes as they are now, or where an army stands."""
    return RevealToKingdoms(to, area, army, terrain_only)


@handler("fog share", "Aldor Brenn", "Aldor Brenn --map-only")
def share(
    giver: str = argument("The kingdom that tells.", "FROM"),
    taker: str = argument("The kingdom that learns.", "TO"),
    map_only: bool = option("Without the sightings of armies."),
) -> ShareKnowledge:
    """Give one kingdom a copy of another's map and sightings, as they stand."""
    return ShareKnowledge(giver, taker, map_only)


spells_as(SetHexes, "map set HEXES --terrain --road --highway --waterfront --name=place")
spells_as(
    PaintHexes,
    "map paint HEXES --terrain --road/--no-road --highway/--no-highway "
    "--waterfront/--no-waterfront",
)
spells_as(NamePlace, "map name HEX PLACE")
spells_as(SetFeature, "map feature FEATURE HEXES --is=detail --remove")
spells_as(LinkHexes, "map link FIRST SECOND --hidden")
spells_as(UnlinkHexes, "map unlink FIRST SECOND")
spells_as(SetLayer, "map layer LAYER HEXES")
spells_as(RevealToKingdoms, "fog reveal AREA --to=kingdoms --army=armies --terrain-only")
