"""`state` and `diff`: the whole campaign at one moment, and between two."""

from contextlib import nullcontext

from kronika.campaign import Campaign
from kronika.core import BadInput
from kronika.core.i18n import _
from kronika_cli.handlers import CAMPAIGN, HISTORY, Call, Reply, task
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.declarations import option, optional
from kronika_cli.parsing.options import READING
from kronika_projections.views.state import compare, state_summary


@task("state", "--at turn:1", panel=CAMPAIGN, takes=READING)
def state(call: Call) -> Reply:
    """Sum up the campaign, with a hash for telling whether two states are the same."""
    with progress_bar(_("Replaying")) as progress:
        found = state_summary(call.campaign, progress, **call.view)
    counts = {kind: len(names) for kind, names in found.names.items()}
    return call.reply(found, {"digest": found.digest, "turn": found.turn, "counts": counts})


@task(
    "diff",
    "turn:2 turn:3",
    "raised --as-recorded",
    "--against what-if.kronika",
    panel=HISTORY,
    takes=frozenset({"as_kingdom", "as_recorded"}),
)
def diff(
    call: Call,
    first: str | None = optional("An operation, a label or turn:N.", "FROM"),
    second: str | None = optional("Another; else the present.", "TO"),
    against: str | None = option("Take TO from another campaign.", "FILE"),
) -> Reply:
    """Show what differs between two moments, or between this campaign and a fork."""
    if first is None and against is None:
        raise BadInput.of("no-comparison")
    with Campaign.open(call.path(against)) if against else nullcontext(call.campaign) as other:
        found = compare(call.campaign, first, second, other, **call.view)
    return call.reply(found, {"differences": found.differences})
