"""The forms that undo, redo and amend, and those of disputes."""

from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from typing import Literal

from kronika.core.actor import PUBLIC
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.notation import number
from kronika.history.receipts import issue_receipt
from kronika.journal.references import find_operation
from kronika.rulesets.common.disputes import DisputeSubject, OpenDispute, SettleDispute
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_projections.corrections.impact import review
from kronika_projections.document import Block, Line
from kronika_projections.receipts import audience_of
from kronika_projections.views.amendments import amendment_blocks
from kronika_projections.views.presenters import present
from kronika_web.forms.command_form import FORMS, CommandForm, Submission

_INSERTIONS: dict[str, Literal["before", "after"]] = {"before": "before", "after": "after"}


def _revert(sent: Submission) -> Iterable[Block]:
    campaign, target, why = sent.campaign, sent.text("operation") or None, sent.text("why")
    with campaign.rehearsal() if sent.previewing else nullcontext():
        if sent.text("command") == "redo":
            return present(campaign.redo(target, why=why))
        done = campaign.undo(target, cascade="cascade" in sent.fields, why=why)
    return [*present(done), *[Line(_("`redo` brings it back."), "muted")] * (not sent.previewing)]


def _amend(sent: Submission) -> Iterable[Block]:
    campaign, why, typed = sent.campaign, sent.text("why"), sent.text("words")
    with at_fault("words"):
        command, line = sent.language.read(campaign, typed, why) if typed else (None, "")
    with at_fault("round"):
        round = number(sent.text("round")) if sent.text("round") else None
    edit = partial(
        campaign.amend,
        sent.text("operation"),
        command,
        insert=_INSERTIONS.get(sent.text("switch")),
        remove="remove" in sent.fields,
        dice={number(die): face for die, face in sent.numbers("die")},
        round=round,
        battle=sent.text("battle"),
        spell=sent.language.spell,
        keep="keep" in sent.fields,
        keep_from=sent.text("keep_from") or None,
        apply="apply" in sent.fields and not sent.previewing,
        drop="drop" in sent.fields,
        why=why,
        line=line,
    )
    return amendment_blocks(review(campaign.log, edit), campaign.log)


def _issue_receipt(sent: Submission) -> list[Block]:
    reader = sent.campaign.world(as_kingdom=sent.text("as") or None).viewer or PUBLIC
    if not sent.previewing:
        issue_receipt(sent.campaign, number(sent.text("turn")), audience_of(reader))
    return []


def _remedies(sent: Submission) -> tuple[int, ...]:
    return tuple(find_operation(sent.campaign.log, one).number for one in sent.texts("remedy"))


def _subject(sent: Submission) -> DisputeSubject:
    return DisputeSubject(find_operation(sent.campaign.log, sent.text("operation")).number)


def _parties(sent: Submission) -> tuple[str, ...]:
    return tuple(sent.campaign.world().get(Kingdom, name).name for name in sent.texts("party"))


FORMS["undo"] = FORMS["redo"] = _revert
FORMS["amend"] = _amend
FORMS["receipt issue"] = _issue_receipt
FORMS["dispute open"] = CommandForm(OpenDispute, readers={"about": _subject, "parties": _parties})
FORMS["dispute settle"] = CommandForm(
    SettleDispute, {"remedies": "remedy"}, {"remedies": _remedies}
)
