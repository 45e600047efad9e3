from typing import Annotated

from typer import Argument, Option

from kronika.core.errors import BadInput
from kronika.core.text import N_, _
from kronika.outcomes import Reverted
from kronika_cli.handlers import HISTORY, Call, Task, commands
from kronika_cli.reverting import reverting

app = commands(HISTORY)


@app.command(
    "undo",
    help=N_(
        "Take an operation back. Repeated, it goes further back.\n"
        "Nothing is erased: the log shows who undid what, and playing it again rolls the same dice."
    ),
    epilog='undo --why "Bob was not ready"\nundo 12 --cascade\nundo --battle Spears --round 3',
)
def undo(
    operation: Annotated[
        str | None, Argument(metavar="OP", help=N_("A number or label; else the newest."))
    ] = None,
    cascade: Annotated[
        bool, Option("--cascade", help=N_("Undo everything that depends on it, too."))
    ] = False,
    fight: Annotated[
        str | None,
        Option(
            "--fight",
            "--battle",
            metavar="NAME",
            help=N_("Undo a round of this fight or battle, or of this character's or army's."),
        ),
    ] = None,
    round: Annotated[int | None, Option(help=N_("The round's number; else the latest."))] = None,
) -> Task:
    if (round is not None and not fight) or (fight and operation is not None):
        raise BadInput(
            _("Name either an operation or a round."),
            _("Write {usage}.", usage="undo OP | undo --fight NAME --round N"),
        )

    def run(call: Call) -> Reverted:
        why, label = call.options.why, call.options.label
        if fight:
            return call.campaign.undo_round(fight, round, cascade=cascade, why=why, label=label)
        return call.campaign.undo(operation, cascade=cascade, why=why, label=label)

    return reverting(run, _("`redo` brings it back."))
