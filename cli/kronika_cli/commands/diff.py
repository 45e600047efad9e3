from contextlib import ExitStack
from typing import Annotated

from typer import Argument, Option

from kronika.campaign import Campaign
from kronika.core.errors import BadInput
from kronika.core.text import N_, _
from kronika.core.world import World
from kronika.history.differences import Difference, differences, streams_between
from kronika.journal.log import Log
from kronika.journal.replay import Replay
from kronika_cli.handlers import HISTORY, Call, Reply, Task, commands
from kronika_projections.differences import difference_blocks
from kronika_projections.document import Line

app = commands(HISTORY)


@app.command(
    "diff",
    help=N_("Show what differs between two moments, or between this campaign and a fork."),
    epilog="diff turn:2 turn:3\ndiff raised --as-recorded\ndiff --against what-if.kronika",
)
def diff(
    first: Annotated[
        str | None, Argument(metavar="FROM", help=N_("An operation, a label or turn:N."))
    ] = None,
    second: Annotated[
        str | None, Argument(metavar="TO", help=N_("Another; else the present."))
    ] = None,
    against: Annotated[
        str | None, Option(metavar="FILE", help=N_("Take TO from another campaign."))
    ] = None,
) -> Task:
    if first is None and against is None:
        raise BadInput(
            _("There is nothing to compare with."), _("Name a moment, or --against FILE.")
        )

    def run(call: Call) -> Reply:
        recorded = call.options.as_recorded
        with ExitStack() as stack:
            other = (
                stack.enter_context(Campaign.open(call.path(against))) if against else call.campaign
            )
            if (kingdom := call.options.as_kingdom) is None:
                found = _compare(
                    call.campaign.replay(first, as_recorded=recorded),
                    other.replay(second, as_recorded=recorded),
                    None if against else call.campaign.log,
                )
            else:
                found = _compare_known(
                    call.campaign.world(first, as_recorded=recorded, as_kingdom=kingdom),
                    other.world(second, as_recorded=recorded, as_kingdom=kingdom),
                )
        return Reply(
            {"differences": found},
            lambda: (
                difference_blocks(found, call.campaign.log)
                if found
                else [Line(_("Nothing differs."))]
            ),
        )

    return Task(run, frozenset({"as_kingdom", "as_recorded"}))


def _compare(before: Replay, after: Replay, shared_log: Log | None) -> list[Difference]:
    if shared_log is None:
        return differences(before, after, {*before.store.streams(), *after.store.streams()})
    return differences(before, after, streams_between(shared_log, before.moment, after.moment))


def _compare_known(before: World, after: World) -> list[Difference]:
    from kronika.realm.fog.view import known_streams

    return differences(before.source, after.source, {*known_streams(before), *known_streams(after)})
