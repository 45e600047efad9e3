from typing import Annotated

from typer import Argument

from kronika.core.text import N_
from kronika_cli.handlers import HISTORY, Task, commands
from kronika_cli.reverting import reverting

app = commands(HISTORY)


@app.command("redo", help=N_("Take back an undo, if later play allows it."), epilog="redo")
def redo(
    operation: Annotated[
        str | None, Argument(metavar="OP", help=N_("A number or label; else the newest."))
    ] = None,
) -> Task:
    return reverting(
        lambda call: call.campaign.redo(operation, why=call.options.why, label=call.options.label)
    )
