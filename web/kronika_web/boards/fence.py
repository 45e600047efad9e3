"""Monastyr: a board for each engagement, and for each roll or choice that waits."""

from collections.abc import Iterator

from kronika.core.errors import at_fault
from kronika.core.i18n import N_, _
from kronika.rulesets.characters.ranges import in_brief
from kronika.rulesets.characters.terms import tell_gun, tell_severity, tell_status
from kronika.rulesets.monastyr.commands.answers import AnswerFence
from kronika.rulesets.monastyr.commands.rounds import PlayFenceRound
from kronika.rulesets.monastyr.commands.runs import RunFenceFight
from kronika.rulesets.monastyr.engine.declarations import FenceDeclaration
from kronika.rulesets.monastyr.notation import read_part
from kronika.rulesets.monastyr.odds import CompareFenceActions, FindFenceOdds, SimulateFenceFight
from kronika.rulesets.monastyr.queries import ShowFenceFights, ShowFencePools
from kronika.rulesets.monastyr.traits.lookup import tell_action, tell_trait
from kronika_projections.document import Block
from kronika_projections.narration.monastyr import tell_conditions, tell_question
from kronika_web.boards import Boards
from kronika_web.forms.command_form import FORMS, CommandForm, Submission
from kronika_web.request_context import RequestContext
from kronika_web.routes.views import VIEWS, answering

_CHOICES = {
    "wound": N_("a wound"),
    "none": N_("nothing"),
    "stay": N_("fights on"),
    "out": N_("leaves the fight"),
    "surrender": N_("surrenders"),
}


def boards(ctx: RequestContext) -> Boards:
    html = ctx.render(
        "boards/fence",
        *(choice_name, in_brief, tell_action, tell_conditions, tell_gun, tell_question),
        *(tell_severity, tell_status, tell_trait),
        fights=ctx.ask(ShowFenceFights()).fights,
    )
    return Boards(html, (("fence start", _("Start a Monastyr fight")),))


def choice_name(id: str) -> str:
    """What a fencer may choose after a round: a plain choice, or a proficiency."""
    return _(_CHOICES[id]) if id in _CHOICES else tell_trait(id)


def _declared(sent: Submission, name: str) -> FenceDeclaration:
    action, target = sent.text(f"{name}:action"), sent.text(f"{name}:on")
    return FenceDeclaration(name, action, target, tuple(sent.texts(f"{name}:with")))


def _orders(sent: Submission) -> tuple[FenceDeclaration, ...]:
    return sent.parts(lambda name, thrown: read_part(_declared(sent, name), thrown))


def _overruling_reason(sent: Submission) -> str:
    return sent.why() if any(order.count is not None for order in _orders(sent)) else ""


def _answers(sent: Submission) -> tuple[FenceDeclaration, ...]:
    """A board asks one thing of one fighter."""
    answers = []
    for name in sent.fighters():
        roll = "shot" if sent.text(f"{name}:shot") else "endurance"
        with at_fault(f"{name}:{roll}"):
            chosen = FenceDeclaration(name, choice=sent.text(f"{name}:action"))
            faces = sent.thrown(f"{name}:{roll}")
            answers.append(read_part(chosen, faces and [roll, *faces], answering=True))
    return tuple(answers)


def _odds(_form: CommandForm, sent: Submission) -> Iterator[Block]:
    orders = tuple(_declared(sent, name) for name in sent.fighters())
    if any(order != FenceDeclaration(order.name) for order in orders):
        yield from sent.answer(ShowFencePools(orders))  # the board has those of the plain actions
    yield from sent.answer(FindFenceOdds(orders))
    if fighter := sent.text("compare"):
        yield from sent.answer(CompareFenceActions(fighter, orders))


FORMS["fence round"] = CommandForm(
    PlayFenceRound,
    {"target": "on", "traits": "with"},
    {"orders": _orders, "why": _overruling_reason},
    _odds,
)
FORMS["fence answer"] = CommandForm(AnswerFence, {"choice": "action"}, {"orders": _answers})
FORMS["fence run"] = CommandForm(RunFenceFight)
VIEWS["fence-odds"] = answering(SimulateFenceFight)
VIEWS["fence-pool"] = answering(lambda name: ShowFencePools((FenceDeclaration(name),)))
