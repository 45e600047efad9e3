"""`dispute`: a player's complaint, its verdict and its write-up."""

from collections.abc import Iterable
from typing import get_args

from kronika.core import BadInput
from kronika.core.names import pick_id
from kronika.history.rounds import find_round, whole_bout
from kronika.journal.references import find_operation
from kronika.rulesets.common import disputes
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_cli.handlers import HISTORY, Call, Reply, first_word, handler, task
from kronika_cli.output.destination import DESTINATION, Destination
from kronika_cli.parsing.declarations import Words, argument, option
from kronika_cli.parsing.log_line import line_words, spells
from kronika_cli.parsing.options import READING
from kronika_cli.session import fields_of
from kronika_projections.rendering.formats import render_as
from kronika_projections.views.disputes import dispute_write_up

first_word(
    "dispute", HISTORY, "Record a complaint and its verdict, and write it up for the players."
)

NAME = argument("The dispute's name.")

_VERDICTS: dict[str, disputes.Verdict] = {
    verdict: verdict for verdict in get_args(disputes.Verdict)
}
_POLISH_VERDICTS = {
    "oddalona": "rejected",
    "uznana": "upheld",
    "rekompensata": "compensated",
    "poprawka": "amended",
}


@handler("dispute open", 'ford "We held the wall." --about Spears --round 2 --party Aldor')
def open_(
    call: Call,
    name: str = NAME,
    complaint: str = argument("The complaint, in its author's words."),
    about: str | None = option(
        "A fight or battle; or a character or army, for the latest of his.", "NAME"
    ),
    round: int | None = option("Only this round of it."),
    operation: str | None = option("Or an operation: a number, a label or turn:N.", "OP"),
    by: str = option("Who complains.", "NAME"),
    party: Words = option(
        "A kingdom in the dispute. The write-up shows only what all of them know.", "KINGDOM"
    ),
) -> disputes.OpenDispute:
    """Record a complaint, and what it concerns."""
    if (about is None) == (operation is None) or (round is not None and about is None):
        raise BadInput.of("dispute-subject", usage="--about NAME [--round N] | --operation OP")
    if about is None:
        subject = disputes.DisputeSubject(find_operation(call.campaign.log, operation or "").number)
    else:
        timeline = call.timeline()
        found = whole_bout(timeline, about) if round is None else find_round(timeline, about, round)
        subject = disputes.DisputeSubject(None, found.bout.kind, found.bout.name, round)
    parties = tuple(dict.fromkeys(call.world().get(Kingdom, one).name for one in party))
    return disputes.OpenDispute(name, complaint, subject, by, parties)


@handler("dispute settle", 'ford amended "The order was sent in time." --remedy 41')
def settle(
    call: Call,
    name: str = NAME,
    verdict: str = argument("One of: rejected, upheld, compensated, amended."),
    reasons: str = argument("Your reasons."),
    remedy: Words = option("The amendment, undo or payment that put it right.", "OP"),
) -> disputes.SettleDispute:
    """Record the verdict. Make any amendment or payment first."""
    log = call.campaign.log
    chosen = pick_id(verdict, _VERDICTS, _POLISH_VERDICTS, "unknown-verdict")
    remedies = tuple(find_operation(log, one).number for one in remedy)
    return disputes.SettleDispute(name, _VERDICTS[chosen], reasons, remedies)


@task("dispute show", "ford --format bbcode", takes=READING)
def show(
    call: Call,
    name: str = NAME,
    public: bool = option("Only what everyone knows."),
    everything: bool = option("Hide nothing: for the game master."),
    destination: Destination = DESTINATION,
) -> Reply:
    """Write a dispute up: the complaint, the record, the verdict and the remedy.

    It shows what all its parties know, or with --as KINGDOM what that kingdom does.
    """
    found = dispute_write_up(call.campaign, name, public=public, everything=everything, **call.view)
    json = fields_of(found.dispute) | {"text": render_as(found.document, "text")}
    return destination.deliver(call, call.reply(found, json))


@handler("dispute list")
def list_() -> disputes.ListDisputes:
    """List the disputes."""
    return disputes.ListDisputes()


def _spelt_dispute(c: disputes.OpenDispute) -> Iterable[str]:
    subject = {"about": c.about.name, "round": c.about.round, "operation": c.about.operation}
    return line_words("dispute open", c.name, c.complaint, **subject, by=c.by, party=c.parties)


spells(disputes.OpenDispute, _spelt_dispute)
spells(
    disputes.SettleDispute,
    lambda c: line_words("dispute settle", c.name, c.verdict, c.reasons, remedy=c.remedies),
)
