from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Option

from kronika.core.text import N_, _, ngettext
from kronika.realm.land.editing import HexesSet, NamePlace, SetHexes
from kronika.realm.land.terrain import terrain_name
from kronika_cli.commands.map import app
from kronika_cli.handlers import shows
from kronika_projections.document import Block, Line


@app.command(
    "set",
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


@app.command("name", help=N_("Name a place on the map."), epilog='map name 0203 "Raven Ford"')
def name_(
    hex: Annotated[str, Argument(help=N_("The hex's label."))],
    name: Annotated[str, Argument(help=N_("The name; leave it out to remove one."))] = "",
) -> NamePlace:
    return NamePlace(hex, name)


@shows(HexesSet)
def _set(result: HexesSet) -> Iterator[Block]:
    terrain = terrain_name(result.terrain)
    yield Line(
        ngettext(
            "{n} hex set: {terrain}.", "{n} hexes set: {terrain}.", result.hexes, terrain=terrain
        )
    )
    if same := result.hexes - result.changed:
        yield Line(_("Already so: {count}.", count=same), "muted")
