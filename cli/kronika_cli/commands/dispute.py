from typing import Annotated

from typer import Argument, Context, Option

from kronika.core import BadInput
from kronika.core.i18n import N_
from kronika.core.names import pick_id
from kronika.history.rounds import find_round, whole_bout
from kronika.journal.references import find_operation
from kronika.rulesets.common.disputes import (
    DisputeSubject,
    ListDisputes,
    OpenDispute,
    SettleDispute,
    Verdict,
)
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_cli.handlers import HISTORY, Call, Reply, Task, fields_of, first_word, handler
from kronika_cli.output.destination import Destination, FormatOption, OutputOption
from kronika_cli.parsing.options import READING
from kronika_projections.rendering.formats import render_as
from kronika_projections.views.disputes import dispute_write_up

first_word(
    "dispute", HISTORY, N_("Record a complaint and its verdict, and write it up for the players.")
)

Name = Annotated[str, Argument(help=N_("The dispute's name."))]

_VERDICTS: dict[str, Verdict] = {
    "rejected": "rejected",
    "upheld": "upheld",
    "compensated": "compensated",
    "amended": "amended",
}
_POLISH_VERDICTS = {
    "oddalona": "rejected",
    "uznana": "upheld",
    "rekompensata": "compensated",
    "poprawka": "amended",
}


@handler(
    "dispute open",
    help=N_("Record a complaint, and what it concerns."),
    epilog='dispute open ford "We held the wall." --about Spears --round 2 --party Aldor',
)
def open_(
    ctx: Context,
    name: Name,
    complaint: Annotated[str, Argument(help=N_("The complaint, in its author's words."))],
    about: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help=N_("A fight or battle; or a character or army, for the latest of his."),
        ),
    ] = None,
    round: Annotated[int | None, Option(help=N_("Only this round of it."))] = None,
    operation: Annotated[
        str | None, Option(metavar="OP", help=N_("Or an operation: a number, a label or turn:N."))
    ] = None,
    by: Annotated[str, Option(metavar="NAME", help=N_("Who complains."))] = "",
    party: Annotated[
        list[str] | None,
        Option(
            metavar="KINGDOM",
            help=N_("A kingdom in the dispute. The write-up shows only what all of them know."),
        ),
    ] = None,
) -> OpenDispute:
    call = Call.of(ctx)
    if (about is None) == (operation is None) or (round is not None and about is None):
        raise BadInput.of("dispute-subject", usage="--about NAME [--round N] | --operation OP")
    if about is None:
        subject = DisputeSubject(find_operation(call.campaign.log, operation or "").number)
    else:
        timeline = call.timeline()
        found = whole_bout(timeline, about) if round is None else find_round(timeline, about, round)
        subject = DisputeSubject(None, found.bout.kind, found.bout.name, round)
    parties = tuple(dict.fromkeys(call.world().get(Kingdom, one).name for one in party or ()))
    return OpenDispute(name, complaint, subject, by, parties)


@handler(
    "dispute settle",
    help=N_("Record the verdict. Make any amendment or payment first."),
    epilog='dispute settle ford amended "The order was sent in time." --remedy 41',
)
def settle(
    ctx: Context,
    name: Name,
    verdict: Annotated[str, Argument(help=N_("One of: rejected, upheld, compensated, amended."))],
    reasons: Annotated[str, Argument(help=N_("Your reasons."))],
    remedy: Annotated[
        list[str] | None,
        Option(metavar="OP", help=N_("The amendment, undo or payment that put it right.")),
    ] = None,
) -> SettleDispute:
    log = Call.of(ctx).campaign.log
    chosen = pick_id(verdict, _VERDICTS, _POLISH_VERDICTS, "unknown-verdict")
    remedies = tuple(find_operation(log, one).number for one in remedy or ())
    return SettleDispute(name, _VERDICTS[chosen], reasons, remedies)


@handler(
    "dispute show",
    help=N_(
        "Write a dispute up: the complaint, the record, the verdict and the remedy.\n"
        "It shows what all its parties know, or with --as KINGDOM what that kingdom does."
    ),
    epilog="dispute show ford --format bbcode",
)
def show(
    name: Name,
    public: Annotated[bool, Option("--public", help=N_("Only what everyone knows."))] = False,
    everything: Annotated[
        bool, Option("--everything", help=N_("Hide nothing: for the game master."))
    ] = False,
    format: FormatOption = "",
    output: OutputOption = "",
) -> Task:
    destination = Destination.of(format, output)

    def run(call: Call) -> Reply:
        found = dispute_write_up(
            call.campaign, name, public=public, everything=everything, **call.view
        )
        json = fields_of(found.dispute) | {"text": render_as(found.document, "text")}
        return destination.deliver(call, call.reply(found, json))

    return Task(run, READING)


@handler("dispute list", help=N_("List the disputes."), epilog="dispute list")
def list_() -> ListDisputes:
    return ListDisputes()
