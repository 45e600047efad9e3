"""A receipt as one page, which checks itself in a browser with nothing installed."""

from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from kronika.campaign import Campaign
from kronika.core.actor import PUBLIC
from kronika.core.i18n import N_, _, current_language
from kronika.history.receipts import Receipt, issue_receipts, recorded_commitment
from kronika.journal.log import Log
from kronika.journal.replay import Moment
from kronika.journal.timeline import Timeline
from kronika_projections.corrections.disclosed import Disclosed
from kronika_projections.document import Block, Line
from kronika_projections.narration.sentences import tell_purpose
from kronika_projections.rendering.html import as_html, policy_hash
from kronika_projections.rendering.templates import TEMPLATES
from kronika_projections.reports.corrections import notice_blocks

# What the page's script says, by the names that it uses.
_WORDS = {
    "holds": N_("Everything that could be checked holds."),
    "fails": N_("This receipt does not hold."),
    "unreadable": N_("{path} is not a whole receipt."),
    "secret": N_("The revealed secret is not the one that was committed to."),
    "chain": N_("The chain of hashes does not lead to the hash that ends it."),
    "nonce": N_("No listed die was rolled with the nonce “{nonce}”."),
    "mixed": N_("The nonce “{nonce}” was mixed into the dice."),
    "uncommitted": N_(
        "No commitment was recorded for this turn, so nothing shows that its secret was fixed "
        "beforehand."
    ),
    "faces": N_("{name}, {purpose}: the faces {faces} do not follow from the secret."),
    "rewritten": N_("History was rewritten between the receipts of turns {early} and {late}."),
    "apart": N_(
        "The receipt of turn {late} does not reach back to that of turn {early}: "
        "add those in between."
    ),
    "continues": N_("The receipts of turns {early} and {late} tell one history."),
    "committed": N_("The secret is the one that was committed to."),
    "compare": N_("Compare the commitment with the one that was posted."),
    "checked": N_("Dice that follow from the secret: {count}."),
    "unchecked": N_("Dice that rest on the game master's word: {count}."),
    "foreseen": N_("Dice rolled with no nonce, which the game master could foresee: {count}."),
    "rerolled": N_("Dice that the game master chose to roll afresh: {count}."),
    "round": N_("round {round}"),
    "die": N_("d{sides}"),
    "follows": N_("checked"),
    "wrong": N_("does not follow"),
    "typed": N_("typed in"),
    "corrected": N_("corrected by hand"),
    "carried": N_("kept by an amendment"),
}


class ReceiptPage(NamedTuple):
    turn: int
    kingdom: str | None  # None for the public
    html: str


def receipt_page(
    campaign: Campaign, turn: int | None = None, *, as_kingdom: str | None = None
) -> ReceiptPage:
    """Issue a kingdom's receipt, or else the public one; by default, of the last turn that ended.

    It is in the current language. Issuing it reveals the turn's secret, and is recorded.
    """
    reader = campaign.world(as_kingdom=as_kingdom).viewer or PUBLIC
    with campaign.batch():
        [receipt] = issue_receipts(campaign, turn, [audience_of(reader)])
        return ReceiptPage(receipt.turn, reader or None, as_page(campaign, receipt, reader))


def audience_of(reader: str) -> tuple[str, ...]:
    return () if reader == PUBLIC else (reader,)


def as_page(campaign: Campaign, receipt: Receipt, reader: str) -> str:
    """The script draws the dice from the data that it checks, so the two cannot disagree."""
    log, folder = campaign.timeline().log, files("kronika_projections") / "templates"
    style = "".join((folder / name).read_text("utf-8") for name in ("document.css", "receipt.css"))
    script = (folder / "receipt.js").read_text("utf-8")
    purposes = {one.throw.slot.purpose for one in receipt.throws}
    words = {name: _(text) for name, text in _WORDS.items()}
    return TEMPLATES.get_template("receipt.html").render(
        receipt=receipt,
        kingdom=reader,
        committed=recorded_commitment(log, receipt.turn) is not None,
        corrections=Markup(as_html(_corrections(log, receipt, reader))),
        data=_embedded(receipt),
        words=_embedded(words | {"purposes": {one: tell_purpose(one) for one in sorted(purposes)}}),
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; style-src {policy_hash(style)}; "
        f"script-src {policy_hash(script)}",
        language=current_language(),
        _=_,
    )


def _corrections(log: Log, receipt: Receipt, reader: str) -> Iterator[Block]:
    """Those made in the stretch of history that the receipt's chain covers."""
    timeline = Timeline(log, Moment(receipt.first + len(receipt.links)))
    found = list(Disclosed(timeline).each_since(reader, receipt.first))
    yield from notice_blocks([one for _turn, one in found if one], log)
    for turn in sorted({turn for turn, one in found if one is None}):
        yield Line(_("Turn {turn} was corrected after it had ended.", turn=turn), "warning")


def _embedded(value: object) -> Markup:
    """JSON in which no name can close the element that holds it."""
    return Markup(msgspec.json.encode(value).decode().replace("<", "\\u003c"))
