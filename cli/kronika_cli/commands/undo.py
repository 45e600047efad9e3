"""`undo` and `redo`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from typing import Annotated

import msgspec
from typer import Argument, Option

from kronika.core import BadInput
from kronika.core.i18n import N_, _, ngettext
from kronika.history.names import brief
from kronika.outcomes import Mention, Reverted
from kronika_cli.handlers import HISTORY, Call, Reply, Task, first_word, handler
from kronika_cli.history_views import told_warnings
from kronika_cli.parsing.options import WRITING
from kronika_cli.session import dry_run_note
from kronika_projections.document import Block, Line, Tone

_FIRST_LISTED, _LAST_LISTED = 8, 2

first_word("undo", HISTORY)

first_word("redo", HISTORY)


def reverting(action: Callable[[Call], Reverted], hint: str = "") -> Task:
    def run(call: Call) -> Reply:
        dry_run = call.options.dry_run
        with call.campaign.rehearsal() if dry_run else nullcontext():
            done = action(call)

        def blocks() -> Iterator[Block]:
            # An amendment's later commands only change their version.
            replayed = set(done.voided) & set(done.restored)
            voided, restored = (
                [one for one in mentions if one not in replayed]
                for mentions in (done.voided, done.restored)
            )
            everything = call.options.verbose
            yield from _listed(N_("Undone, {number}: {line}"), voided, "warning", everything)
            yield from _listed(N_("Restored, {number}: {line}"), restored, "good", everything)
            if replayed:
                numbers = ", ".join(str(one.operation) for one in done.voided if one in replayed)
                yield Line(_("Back to their other version: {numbers}.", numbers=numbers))
            yield from told_warnings(done.told)
            if ending := dry_run_note() if dry_run else hint:
                yield Line(ending, "muted")

        result = msgspec.structs.asdict(done)
        return Reply(result | {"operation": None, "dry_run": True} if dry_run else result, blocks)

    return Task(run, WRITING - {"reroll"})


def _listed(message: str, mentions: Sequence[Mention], tone: Tone, everything: bool) -> list[Line]:
    lines = [
        Line(
            _(message, number=one.operation, line=one.line if everything else brief(one.line)), tone
        )
        for one in mentions
    ]
    hidden = len(lines) - _FIRST_LISTED - _LAST_LISTED
    if hidden > 1 and not everything:
        more = ngettext(
            "… {n} more operation …",
            "… {n} more operations …",
            hidden,
        )
        lines[_FIRST_LISTED:-_LAST_LISTED] = [Line(more, "muted")]
    return lines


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
            return call.campaign.undo_round(fight, round, cascade=cascade, why=why, label=label)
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
