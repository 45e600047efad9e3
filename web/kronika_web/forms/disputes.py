"""The forms of a dispute: the complaint, a compensation and the verdict."""

from collections.abc import Iterable

from kronika.commands import EnterBP
from kronika.core import BadInput
from kronika.core.i18n import _
from kronika.history.rounds import find_round, whole_bout
from kronika.journal.references import find_operation
from kronika.rulesets.common.disputes import Dispute, DisputeSubject, OpenDispute, SettleDispute
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_projections.document import Block
from kronika_projections.views.disputes import dispute_write_up
from kronika_web.forms.command_form import FORMS, CommandForm, Submission


def _subject(sent: Submission) -> DisputeSubject:
    if not (about := sent.text("about")):
        return DisputeSubject(find_operation(sent.campaign.log, sent.text("operation")).number)
    timeline, round = sent.campaign.timeline(), sent.number("round")
    found = whole_bout(timeline, about) if round is None else find_round(timeline, about, round)
    return DisputeSubject(None, found.bout.kind, found.bout.name, round)


def _parties(sent: Submission) -> tuple[str, ...]:
    return tuple(sent.campaign.world().get(Kingdom, name).name for name in sent.texts("party"))


def _write_up(form: CommandForm, sent: Submission) -> Iterable[Block]:
    """Exactly what would be posted, so that no hint has to be trusted."""
    with sent.campaign.rehearsal():
        opened = sent.campaign.do(form.bind(OpenDispute, sent)).result
        return dispute_write_up(sent.campaign, opened.name).document


def _remedies(sent: Submission) -> tuple[int, ...]:
    return tuple(sorted(find_operation(sent.campaign.log, n).number for n in sent.texts("remedy")))


_SETTLE = CommandForm(SettleDispute, {"remedies": "remedy"}, {"remedies": _remedies})


def _settle(sent: Submission) -> Iterable[Block]:
    old = sent.campaign.world().get(Dispute, sent.text("name"))
    given = (sent.text("verdict"), sent.text("reasons").split(), _remedies(sent))
    if given == (old.verdict, old.reasons.split(), tuple(sorted(old.remedies))):
        raise BadInput.of("same-verdict")
    return _SETTLE(sent)


def _compensation(sent: Submission) -> str:
    """By these last words the verdict's form knows the payment for its own."""
    return f"{_('compensation')}: {sent.campaign.world().get(Dispute, sent.text('name')).name}"


FORMS["dispute open"] = CommandForm(
    OpenDispute, readers={"about": _subject, "parties": _parties}, preview=_write_up
)
FORMS["dispute settle"] = _settle
FORMS["dispute compensate"] = CommandForm(EnterBP, readers={"reason": _compensation})
