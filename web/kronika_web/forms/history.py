"""The forms that undo, redo and amend."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import Any

from kronika.core import BadInput, Command
from kronika.core.i18n import _, ngettext
from kronika.core.notation import number
from kronika.journal.references import find_operation
from kronika_projections.corrections.account import account_of
from kronika_projections.corrections.impact import review
from kronika_projections.document import Block, Line
from kronika_projections.views.accounts import account_blocks
from kronika_projections.views.amendments import amendment_blocks
from kronika_projections.views.undo import told_warnings
from kronika_web.forms.command_form import FORMS, Submission
from kronika_web.past.editor import Field, edited
from kronika_web.past.rounds import corrected_round
from kronika_web.past.ways import FORGOTTEN, Amendable

Change = dict[str, Any]  # the arguments of `Campaign.amend` that say what changes

_REVERTED_LISTED = 10


def _revert(sent: Submission) -> Iterator[Block]:
    campaign, target, why = sent.campaign, sent.text("operation") or None, sent.text("why")
    agreed = "cascade" in sent.fields
    with campaign.rehearsal() if sent.previewing else nullcontext():
        if redoing := sent.text("command") == "redo":
            done = campaign.redo(target, why=why)
        else:  # a preview shows the whole chain, whether or not it is agreed to yet
            done = campaign.undo(target, cascade=agreed or sent.previewing, why=why)
        operation = campaign.log.operation(done.operation)
        listed = slice(None if sent.previewing else _REVERTED_LISTED)
        account = account_of(campaign.log, operation, listed)
        shown = account if sent.previewing else account._replace(differences=[])
        blocks = list(account_blocks(shown, campaign.log, whole=True, preview=sent.previewing))
    if (later := len(operation.concerns) - 1) > 0 and not (agreed or redoing):
        chain = ngettext(
            "{n} later operation depends on it, and would have to go too.",
            "{n} later operations depend on it, and would have to go too.",
            later,
        )
        yield Line(chain, "warning")
    yield from blocks
    if more := account.in_all - len(account.revised):
        yield Line(_("… and {count} more.", count=more), "muted")
    yield from told_warnings(done.told)


def _entry(target: Amendable, sent: Submission) -> Change | None:
    command = edited(target.form, sent) if target.form else None
    return None if command == target.command else {"command": command}


def _round(target: Amendable, sent: Submission) -> Change | None:
    battle, round = at = sent.text("battle"), sent.number("round") or 0
    if at not in target.rounds or not target.command:
        return None
    armies = target.armies_in(*at)
    command = corrected_round(target.command, target.rounds[at], armies, target.before, sent)
    return {"command": command, "battle": battle, "round": round} if command else None


def _dice(target: Amendable, sent: Submission) -> Change | None:
    faces = {die.number: die.face for _bout, _throw, dice in target.throws() for die in dice}
    typed = {number(die): face for die, face in sent.numbers("die")}
    changed = {die: face for die, face in typed.items() if face != faces.get(die)}
    return {"dice": changed} if changed else None


def _insertion(_target: Amendable, sent: Submission) -> Change | None:
    if sent.text("forgot") not in FORGOTTEN:
        return None
    command = edited(Field.of(FORGOTTEN[sent.text("forgot")][0]), sent)
    return {"command": command, "insert": "after" if sent.text("switch") == "after" else "before"}


# By the hidden `way`. Each gives None where nothing was changed.
_WAYS: dict[str, Callable[[Amendable, Submission], Change | None]] = {
    "amend": _entry,
    "round": _round,
    "dice": _dice,
    "insert": _insertion,
    "remove": lambda _target, _sent: {"remove": True},
}


def _amend(sent: Submission) -> Iterable[Block]:
    campaign, later = sent.campaign, sent.text("later")
    target = Amendable(campaign.timeline(), find_operation(campaign.log, sent.text("operation")))
    if not (change := _WAYS.get(sent.text("way"), _entry)(target, sent)):
        raise BadInput.of("nothing-amended")
    command: Command[Any] | None = change.get("command")
    edit = partial(
        campaign.amend,
        target.number,
        **change,
        line=sent.language.spell(command) if command else "",
        spell=sent.language.spell,
        keep=later == "keep",
        keep_from=f"turn:{sent.text('until')}" if later == "until" else None,
        apply=not sent.previewing,
        drop="drop" in sent.fields,
        why=sent.text("why"),
        label=sent.text("label"),
    )
    return amendment_blocks(
        review(campaign.log, edit), campaign.log, details="whole" in sent.fields
    )


FORMS["undo"] = FORMS["redo"] = _revert
FORMS["amend"] = _amend
