"""What `undo` and `redo` share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext

import msgspec

from kronika.core.text import N_, _, ngettext
from kronika.journal.naming import brief
from kronika.outcomes import Mention, Reverted
from kronika_cli.handlers import Call, Reply, Task
from kronika_cli.history_views import told_warnings
from kronika_cli.options import WRITING
from kronika_cli.session import dry_run_note
from kronika_projections.document import Block, Line, Tone

_FIRST_LISTED, _LAST_LISTED = 8, 2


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
