"""`undo` and `redo`: an operation or a round taken back, and brought back."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from kronika.core import BadInput
from kronika.core.i18n import _
from kronika.outcomes import Reverted
from kronika_cli.handlers import HISTORY, Call, Reply, task
from kronika_cli.parsing.declarations import option, optional
from kronika_cli.parsing.options import WRITING
from kronika_cli.session import dry_run_note, fields_of

_NEWEST = optional("A number or label; else the newest.", "OP")
_TAKES = WRITING - {"reroll"}


def _revert(call: Call, action: Callable[..., Reverted], hint: str = "") -> Reply:
    options = call.options
    with call.campaign.rehearsal() if options.dry_run else nullcontext():
        done = action(why=options.why, label=options.label)
    if not options.dry_run:
        return call.reply(done, fields_of(done)).closing(hint)
    json = fields_of(done) | {"operation": None, "dry_run": True}
    return call.reply(done, json).closing(dry_run_note())


@task(
    "undo",
    '--why "Bob was not ready"',
    "12 --cascade",
    "--battle Spears --round 3",
    panel=HISTORY,
    takes=_TAKES,
)
def undo(
    call: Call,
    operation: str | None = _NEWEST,
    cascade: bool = option("Undo everything that depends on it, too."),
    fight: str | None = option(
        "Undo a round of this fight or battle, or of this character's or army's.",
        "NAME",
        flag="--fight --battle",
        completes="character army",
    ),
    round: int | None = option("The round's number; else the latest."),
) -> Reply:
    """Take an operation back. Repeated, it goes further back.

    Nothing is erased: the log shows who undid what, and playing it again rolls the same dice.
    """
    if (round is not None and not fight) or (fight and operation is not None):
        raise BadInput.of("undo-target", usage="undo OP | undo --fight NAME --round N")
    if fight:
        from kronika_cli.parsing.log_line import spell

        action = partial(call.campaign.undo_round, fight, round, cascade=cascade, spell=spell)
    else:
        action = partial(call.campaign.undo, operation, cascade=cascade)
    return _revert(call, action, _("`redo` brings it back."))


@task("redo", panel=HISTORY, takes=_TAKES)
def redo(call: Call, operation: str | None = _NEWEST) -> Reply:
    """Take back an undo, if later play allows it."""
    return _revert(call, partial(call.campaign.redo, operation))
