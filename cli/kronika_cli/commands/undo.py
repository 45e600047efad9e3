from typing import Annotated

from typer import Argument, Option

from kronika.core.text import N_, _
from kronika_cli.handlers import HISTORY, Task, commands
from kronika_cli.reverting import reverting

app = commands(HISTORY)


@app.command(
    "undo",
    help=N_(
        "Take an operation back. Repeated, it goes further back.\n"
        "Nothing is erased: the log shows who undid what, and playing it again rolls the same dice."
    ),
    epilog='undo --why "Bob was not ready"\nundo 12 --cascade',
)
def undo(
    operation: Annotated[
        str | None, Argument(metavar="OP", help=N_("A number or label; else the newest."))
    ] = None,
    cascade: Annotated[
        bool, Option("--cascade", help=N_("Undo everything that depends on it, too."))
    ] = False,
) -> Task:
    return reverting(
        lambda call: call.campaign.undo(
            operation, cascade=cascade, why=call.options.why, label=call.options.label
        ),
        _("`redo` brings it back."),
    )
