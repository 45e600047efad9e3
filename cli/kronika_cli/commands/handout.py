from importlib import import_module
from typing import Annotated

from typer import Option

from kronika.core.errors import BadInput
from kronika.core.text import N_, _
from kronika_cli.handlers import REALM, Call, Reply, Task, commands
from kronika_projections.document import Line

app = commands(REALM)


@app.command(
    "handout",
    help=N_(
        "Write a player's copy: one HTML file of what the kingdom named by --as knows.\n"
        "It holds the map, the sheets, the latest reports and a form for orders."
    ),
    epilog="handout --as Aldor --output aldor.html",
)
def handout(
    output: Annotated[
        str, Option(metavar="FILE", help=N_("Write it to a file, replacing an older one."))
    ],
) -> Task:
    def run(call: Call) -> Reply:
        if (kingdom := call.world().viewer) is None:
            raise BadInput(_("A player's copy is for one kingdom."), _("Add --as KINGDOM."))
        # By name, since the page is built on this package and imports point one way.
        make = import_module("kronika_web.handout").handout_of
        call.write(output, make(call.session, kingdom, call.options.at).encode())
        written = Line(_("Written: {path}", path=output))
        return Reply({"kingdom": kingdom, "file": output}, lambda: [written])

    return Task(run, frozenset({"at", "as_kingdom"}))
