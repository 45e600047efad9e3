"""`undo` and `redo`."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Annotated

import msgspec
from typer import Argument, Option

from kronika.core import BadInput
from kronika.core.i18n import N_, _
from kronika.outcomes import Reverted
from kronika_cli.handlers import HISTORY, Call, Reply, Task, first_word, handler
from kronika_cli.parsing.options import WRITING
from kronika_cli.parsing.spelling import spell
from kronika_cli.session import dry_run_note

first_word("undo", HISTORY)

first_word("redo", HISTORY)


def reverting(action: Callable[[Call], Reverted], hint: str = "") -> Task:
    def run(call: Call) -> Reply:
        dry_run = call.options.dry_run
        with call.campaign.rehearsal() if dry_run else nullcontext():
            done = action(call)

        fields = msgspec.structs.asdict(done)
        reply = call.reply(
            done, fields | {"operation": None, "dry_run": True} if dry_run else fields
        )
        return reply.closing(dry_run_note() if dry_run else hint)

    return Task(run, WRITING - {"reroll"})


@handler(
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
        raise BadInput.of("undo-target", usage="undo OP | undo --fight NAME --round N")

    def run(call: Call) -> Reverted:
        why, label = call.options.why, call.options.label
        if fight:
            return call.campaign.undo_round(
                fight, round, cascade=cascade, why=why, label=label, spell=spell
            )
        return call.campaign.undo(operation, cascade=cascade, why=why, label=label)

    return reverting(run, _("`redo` brings it back."))


@handler("redo", help=N_("Take back an undo, if later play allows it."), epilog="redo")
def redo(
    operation: Annotated[
        str | None, Argument(metavar="OP", help=N_("A number or label; else the newest."))
    ] = None,
) -> Task:
    return reverting(
        lambda call: call.campaign.redo(operation, why=call.options.why, label=call.options.label)
    )
