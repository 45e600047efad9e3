from typing import Annotated

from typer import Argument, Option

from kronika.core.text import N_
from kronika.realm.marches.exploring import ExploreHex
from kronika_cli.commands.map import app


@app.command(
    "explore",
    help=N_("An exploration edict: reveal a hex in detail, and the terrain around it."),
    epilog="map explore 0407 --kingdom Aldor",
)
def explore(
    hex: Annotated[str, Argument(help=N_("The hex's label."))],
    kingdom: Annotated[str, Option(metavar="NAME", help=N_("Who sends the explorers."))],
) -> ExploreHex:
    return ExploreHex(kingdom, hex)
