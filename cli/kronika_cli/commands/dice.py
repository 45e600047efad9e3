from typing import Annotated

from typer import Argument, Option

from kronika.core.text import N_, _
from kronika.history.receipts import commit
from kronika.table.nonces import GiveNonce
from kronika_cli.handlers import HISTORY, Call, Reply, Task, commands
from kronika_projections.document import Line, Verbatim

app = commands(HISTORY, N_("Make a turn's dice checkable: the commitment, then a player's nonce."))


@app.command(
    "commit",
    help=N_("Give the commitment to this turn's dice. Post it before orders close."),
    epilog="dice commit",
)
def commit_() -> Task:
    def run(call: Call) -> Reply:
        made = commit(call.campaign)
        return Reply(
            made,
            lambda: [
                Line(_("Commitment to the dice of turn {turn}:", turn=made.turn), "strong"),
                Verbatim(made.commitment),
                Line(
                    _("Post it. Once orders close, enter a player's words with `dice nonce`."),
                    "muted",
                ),
            ],
        )

    return Task(run)


@app.command(
    "nonce",
    help=N_(
        "Mix a player's words into the rest of this turn's dice. Enter them after orders close."
    ),
    epilog='dice nonce "seven geese on the mill pond" --by Brevia',
)
def nonce(
    words: Annotated[list[str], Argument(metavar="TEXT", help=N_("Exactly what was posted."))],
    by: Annotated[str, Option(metavar="NAME", help=N_("Who posted it."))] = "",
) -> GiveNonce:
    return GiveNonce(" ".join(words), by)
