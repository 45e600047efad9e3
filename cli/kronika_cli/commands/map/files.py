from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Context, Option

from kronika.core.text import N_, _, ngettext
from kronika.realm.land.importing import ImportMap, MapImported
from kronika.realm.land.queries import ListHexes
from kronika.realm.land.terrain import TERRAIN, terrain_name
from kronika_cli.commands.map import app
from kronika_cli.handlers import Call, Reply, Task, shows
from kronika_cli.options import READING
from kronika_projections.document import Block, Line, Verbatim
from kronika_projections.maps.remarks import tell_remark


@app.command(
    "import",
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
    from kronika.files.maps.legend import read_legend
    from kronika.files.maps.reading import read_map

    call = Call.of(ctx)
    terrains = call.world().rule(TERRAIN)
    meanings = None if legend is None else read_legend(call.read_text(legend), legend, terrains)
    return read_map(call.read_bytes(file), file, terrains, meanings)


@app.command(
    "export",
    help=N_("Write the map as CSV, a row for each hex."),
    epilog="map export realm.csv",
)
def export(
    file: Annotated[str | None, Argument(help=N_("Where to save it."))] = None,
) -> Task:
    def run(call: Call) -> Reply:
        from kronika.files.maps.hex_key import hex_key_text

        found = call.ask(ListHexes())
        text, count = hex_key_text(found.hexes, found.layout), len(found.hexes)
        if file is None:
            return Reply({"hexes": count, "csv": text}, lambda: [Verbatim(text)])
        # Without the mark, Excel garbles Polish letters.
        call.write(file, text.encode("utf-8-sig"))
        told = ngettext("{n} hex saved in {path}.", "{n} hexes saved in {path}.", count, path=file)
        return Reply({"hexes": count, "file": file}, lambda: [Line(told)])

    return Task(run, READING)


@shows(MapImported)
def _imported(result: MapImported) -> Iterator[Block]:
    yield Line(
        ngettext(
            "{n} hex imported, within {first}..{last}.",
            "{n} hexes imported, within {first}..{last}.",
            result.hexes,
            first=result.first,
            last=result.last,
        ),
        "good",
    )
    yield Line(", ".join(f"{terrain_name(id)} {n}" for id, n in result.terrain.items()), indent=1)
    if result.replaced:
        yield Line(
            _("Hexes of the earlier map replaced: {count}.", count=result.replaced), "warning"
        )
    yield from (Line(tell_remark(remark), "warning") for remark in result.remarks)
