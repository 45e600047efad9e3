"""`map` and `fog`."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Annotated

from typer import Argument, Context, Option

from kronika.core import BadInput, Refusal
from kronika.core.i18n import N_, _, ngettext
from kronika.rulesets.realm.fog.commands import RevealToKingdoms, ShareKnowledge
from kronika.rulesets.realm.fog.queries import ShowKnowledge
from kronika.rulesets.realm.land.commands import ImportMap, NamePlace, SetHexes
from kronika.rulesets.realm.land.queries import FindRoute, ListHexes
from kronika.rulesets.realm.land.rules import TERRAIN
from kronika.rulesets.realm.marches.commands import FindArmyRoute
from kronika.rulesets.realm.marches.exploration import ExploreHex
from kronika_cli.handlers import REALM, Call, Reply, Task, first_word, handler
from kronika_cli.parsing.options import READING
from kronika_projections.document import Block, Line, Verbatim
from kronika_projections.maps.scene import Scene, ShowMap
from kronika_projections.views.presenters import shows

first_word("map", REALM, N_("The hex map: terrain, routes, imports and pictures."))

Area = Annotated[
    list[str] | None,
    Argument(metavar="[HEX...]", help=N_("Only these hexes or rectangles, such as 0101..1008.")),
]

first_word("fog", REALM, N_("Fog of war: what each kingdom knows, and since when."))


@handler(
    "map set",
    help=N_("Put hexes on the map, or replace them. Owners, settlements and improvements stay."),
    epilog="map set 0101..0806 --terrain plains\nmap set 0203 0303 --terrain forest --road",
)
def set_(
    hexes: Annotated[
        list[str],
        Argument(metavar="HEX...", help=N_("Labels such as 0203, or rectangles: 0101..0305.")),
    ],
    terrain: Annotated[
        str, Option(metavar="ID", help=N_("One of those that `rules realm.terrain` lists."))
    ],
    road: Annotated[bool, Option("--road", help=N_("With a road."))] = False,
    highway: Annotated[bool, Option("--highway", help=N_("With a highway."))] = False,
    waterfront: Annotated[
        bool, Option("--waterfront", help=N_("Boarding and landing here are free."))
    ] = False,
    name: Annotated[str, Option(metavar="TEXT", help=N_("The place's name on the map."))] = "",
) -> SetHexes:
    return SetHexes(tuple(hexes), terrain, road, highway, waterfront, name)


@handler("map name", help=N_("Name a place on the map."), epilog='map name 0203 "Raven Ford"')
def name_(
    hex: Annotated[str, Argument(help=N_("The hex's label."))],
    name: Annotated[str, Argument(help=N_("The name; leave it out to remove one."))] = "",
) -> NamePlace:
    return NamePlace(hex, name)


@handler(
    "map explore",
    help=N_("An exploration edict: reveal a hex in detail, and the terrain around it."),
    epilog="map explore 0407 --kingdom Aldor",
)
def explore(
    hex: Annotated[str, Argument(help=N_("The hex's label."))],
    kingdom: Annotated[str, Option(metavar="NAME", help=N_("Who sends the explorers."))],
) -> ExploreHex:
    return ExploreHex(kingdom, hex)


@handler(
    "map import",
    help=N_("Read a map from Text Mapper, Tiled, Worldographer, CSV or xlsx."),
    epilog="map import realm.txt\nmap import realm.tmx --legend legend.txt",
)
def import_(
    ctx: Context,
    file: Annotated[str, Argument(help=N_("The map's file."))],
    legend: Annotated[
        str | None,
        Option(metavar="FILE", help=N_("What its words or tiles mean: lines of word = terrain.")),
    ] = None,
) -> ImportMap:
    from kronika.formats.maps.legend import read_legend
    from kronika.formats.maps.reader import read_map

    call = Call.of(ctx)
    terrains = call.world().rule(TERRAIN)
    meanings = None if legend is None else read_legend(call.read_text(legend), legend, terrains)
    return read_map(call.read_bytes(file), file, terrains, meanings)


@handler(
    "map export",
    help=N_("Write the map as CSV, a row for each hex."),
    epilog="map export realm.csv",
)
def export(
    file: Annotated[str | None, Argument(help=N_("Where to save it."))] = None,
) -> Task:
    def run(call: Call) -> Reply:
        from kronika.formats.maps.hex_key import hex_key_text

        found = call.ask(ListHexes())
        text, count = hex_key_text(found.hexes, found.layout), len(found.hexes)
        if file is None:
            return Reply({"hexes": count, "csv": text}, lambda: [Verbatim(text)])
        # Without the mark, Excel garbles Polish letters.
        call.write(file, text.encode("utf-8-sig"))
        told = ngettext("{n} hex saved in {path}.", "{n} hexes saved in {path}.", count, path=file)
        return Reply({"hexes": count, "file": file}, lambda: [Line(told)])

    return Task(run, READING)


@handler(
    "map show",
    help=N_("Show the map, a part of it, or one hex in detail."),
    epilog="map show\nmap show 0101..1008\nmap show 0203",
)
def show(area: Area = None) -> ShowMap:
    return ShowMap(tuple(area or ()))


@handler(
    "map draw",
    help=N_("Draw the map as an SVG or PNG picture."),
    epilog="map draw --output realm.png\nmap draw 0101..1008 --output north.svg --at turn:3",
)
def draw(
    output: Annotated[
        str, Option("--output", metavar="FILE", help=N_("A name that ends in .svg or .png."))
    ],
    area: Area = None,
    title: Annotated[
        str | None, Option(metavar="TEXT", help=N_("In place of the usual title."))
    ] = None,
) -> Task:
    kind = PurePath(output).suffix.lower()
    if kind not in (".svg", ".png"):
        raise BadInput.of("picture-format", path=output)

    def run(call: Call) -> Reply:
        from kronika_projections.maps.pictures import draw_png, draw_svg

        scene = call.ask(ShowMap(tuple(area or ())))
        if not scene.hexes:
            raise Refusal.of("no-hexes", _("`map set` and `map import` put hexes on the map."))
        call.write(
            output, draw_png(scene, title) if kind == ".png" else draw_svg(scene, title).encode()
        )
        told = _("The map is saved in {path}.", path=output)
        return Reply({"file": output, "hexes": len(scene.hexes)}, lambda: [Line(told)])

    return Task(run, READING)


@handler(
    "map route",
    help=N_("Find the cheapest route, and what it costs."),
    epilog="map route 0101 0406\nmap route 0101 0203 0406",
)
def route(
    start: Annotated[str, Argument(metavar="HEX", help=N_("Where the route starts."))],
    waypoints: Annotated[
        list[str], Argument(metavar="HEX...", help=N_("Where it ends, after any waypoints."))
    ],
    army: Annotated[
        str | None, Option(metavar="NAME", help=N_("With this army's special movement."))
    ] = None,
) -> FindRoute | FindArmyRoute:
    if army is not None:
        return FindArmyRoute(army, start, tuple(waypoints))
    return FindRoute(start, tuple(waypoints))


@handler(
    "fog show",
    help=N_(
        "Show how much of the map a kingdom knows, and the armies and settlements it has seen."
    ),
    epilog="fog show Aldor\nfog show Aldor --at turn:3",
)
def show_fog(
    kingdom: Annotated[str | None, Argument(help=N_("The kingdom."))] = None,
) -> ShowKnowledge:
    return ShowKnowledge(kingdom)


@handler(
    "fog reveal",
    help=N_("Show a kingdom some hexes as they are now, or where an army stands."),
    epilog="fog reveal 0101..0605 --to Aldor --terrain-only\n"
    "fog reveal --army Orcs --to Aldor --to Brenn",
)
def reveal(
    to: Annotated[list[str], Option(metavar="KINGDOM", help=N_("Who learns it. Can be repeated."))],
    area: Annotated[
        list[str] | None,
        Argument(metavar="[HEX...]", help=N_("Hexes, or rectangles such as 0101..0605.")),
    ] = None,
    army: Annotated[
        list[str] | None, Option(metavar="NAME", help=N_("An army to reveal. Can be repeated."))
    ] = None,
    terrain_only: Annotated[
        bool, Option("--terrain-only", help=N_("Without roads, owners and settlements."))
    ] = False,
) -> RevealToKingdoms:
    return RevealToKingdoms(tuple(to), tuple(area or ()), tuple(army or ()), terrain_only)


@handler(
    "fog share",
    help=N_("Give one kingdom a copy of another's map and sightings, as they stand."),
    epilog="fog share Aldor Brenn\nfog share Aldor Brenn --map-only",
)
def share(
    giver: Annotated[str, Argument(metavar="FROM", help=N_("The kingdom that tells."))],
    taker: Annotated[str, Argument(metavar="TO", help=N_("The kingdom that learns."))],
    map_only: Annotated[
        bool, Option("--map-only", help=N_("Without the sightings of armies."))
    ] = False,
) -> ShareKnowledge:
    return ShareKnowledge(giver, taker, map_only)


@shows(Scene)
def _scene(scene: Scene) -> Iterator[Block]:
    from kronika_projections.maps.letters import draw_text

    return draw_text(scene)
