"""`log`: the operations that were played, or what a kingdom knows of them."""

from kronika.core import BadInput
from kronika.core.i18n import _
from kronika.history.log_lines import LogFilter, read_log
from kronika.history.rounds import entered_names
from kronika_cli.handlers import HISTORY, Call, Reply, task
from kronika_cli.parsing.declarations import option, optional
from kronika_cli.parsing.options import READING
from kronika_cli.session import fields_of
from kronika_projections.views.log import operation_account


@task("log", "--kingdom Aldor --turn 3", "--voided", "12", panel=HISTORY, takes=READING)
def log(
    call: Call,
    operation: str | None = optional("A number or label, to show in full.", "OP"),
    turn: int | None = option("Only this turn."),
    fight: str | None = option(
        "Only this fight or battle.", "NAME", flag="--fight --battle", completes="character army"
    ),
    character: str | None = option("Only this character.", "NAME"),
    kingdom: str | None = option("Only this kingdom.", "NAME"),
    army: str | None = option("Only this army.", "NAME"),
    kind: str = option("Only such commands or events: undo, army, wounded…", "WORD"),
    voided: bool = option("Also what was undone, by whom and why."),
    limit: int = option("At most this many, the newest; 0 for all.", default=20),
    before: int | None = option("Only operations older than this one."),
) -> Reply:
    """List the operations, or show one in full, with every version of it.

    Here --author NAME keeps only what that person entered.
    """
    if (viewer := call.world().viewer) is not None:
        others = (operation, fight, character, kingdom, before, call.options.author)
        if voided or any(other is not None for other in others):
            raise BadInput.of("known-log")
        return _known(call, viewer, turn, army or "", kind)
    if operation is not None:
        account = operation_account(call.campaign, operation, **call.view)
        versions = [fields_of(one) for one in account.versions]
        return call.reply(account, fields_of(account.line) | {"versions": versions})
    subjects = {"fight": fight, "character": character, "kingdom": kingdom, "army": army}
    timeline = call.timeline()
    wanted = LogFilter(
        turn=turn,
        names=[entered_names(timeline, of, name) for of, name in subjects.items() if name],
        kind=kind,
        author=call.options.author or "",
        voided=voided,
        before=before,
    )
    page = read_log(timeline, wanted, limit if limit > 0 else timeline.moment.recorded)
    if not page.more:
        return call.reply(page)
    older = _("`log --before {number}` shows older ones.", number=page.operations[0].operation)
    return call.reply(page).closing(older)


def _known(call: Call, kingdom: str, turn: int | None, army: str, kind: str) -> Reply:
    from kronika_projections.reports.known_log import known_log, known_log_blocks

    turns = known_log(call.timeline(), kingdom, turn, army=army, kind=kind)
    listed = [fields_of(one) for one in turns]
    return Reply({"turns": listed}, lambda: known_log_blocks(turns, details=call.options.verbose))
