"""What `undo` and `redo` share."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext

import msgspec

from kronika.core.text import _
from kronika.outcomes import Reverted
from kronika_cli.handlers import Call, Reply, Task
from kronika_cli.history_views import told_warnings
from kronika_cli.options import WRITING
from kronika_cli.session import dry_run_note
from kronika_projections.document import Block, Line


def reverting(action: Callable[[Call], Reverted], hint: str = "") -> Task:
    def run(call: Call) -> Reply:
        dry_run = call.options.dry_run
        with call.campaign.rehearsal() if dry_run else nullcontext():
            done = action(call)

        def blocks() -> Iterator[Block]:
            # An amendment's later commands only change their version.
            replayed = set(done.voided) & set(done.restored)
            for one in (one for one in done.voided if one not in replayed):
                yield Line(
                    _("Undone, {number}: {line}", number=one.operation, line=one.line), "warning"
                )
            for one in (one for one in done.restored if one not in replayed):
                yield Line(
                    _("Restored, {number}: {line}", number=one.operation, line=one.line), "good"
                )
            if replayed:
                numbers = ", ".join(str(one.operation) for one in done.voided if one in replayed)
                yield Line(_("Back to their other version: {numbers}.", numbers=numbers))
            yield from told_warnings(done.told)
            if ending := dry_run_note() if dry_run else hint:
                yield Line(ending, "muted")

        result = msgspec.structs.asdict(done)
        return Reply(result | {"operation": None, "dry_run": True} if dry_run else result, blocks)

    return Task(run, WRITING - {"reroll"})
