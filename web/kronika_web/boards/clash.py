"""Wstęga: a board for each fight."""

from kronika.core.i18n import _
from kronika.rulesets.characters.ranges import in_brief
from kronika.rulesets.characters.terms import tell_status
from kronika.rulesets.wstega.commands.runs import RunClashFight
from kronika.rulesets.wstega.commands.throws import ThrowClashDice, ThrowDuelInitiative
from kronika.rulesets.wstega.commands.wounds import ClashChoice, SettleClash
from kronika.rulesets.wstega.notation import read_dice, read_duel_dice
from kronika.rulesets.wstega.odds import SimulateClashFight
from kronika.rulesets.wstega.queries import ShowClashFights
from kronika_projections.views.wstega import tell_state
from kronika_web.boards import Boards
from kronika_web.forms.command_form import FORMS, CommandForm, Submission
from kronika_web.request_context import RequestContext
from kronika_web.routes.views import VIEWS, answering


def boards(ctx: RequestContext) -> Boards:
    fights = ctx.ask(ShowClashFights()).fights
    html = ctx.render("boards/clash", in_brief, tell_state, tell_status, fights=fights)
    return Boards(html, (("clash start", _("Start a Wstęga fight")),))


def _choices(sent: Submission) -> tuple[ClashChoice, ...]:
    return tuple(ClashChoice(name, tuple(sent.texts(f"{name}:on"))) for name in sent.fighters())


FORMS["clash initiative"] = CommandForm(
    ThrowDuelInitiative, readers={"dice": lambda sent: sent.parts(read_duel_dice)}
)
FORMS["clash throw"] = CommandForm(
    ThrowClashDice, readers={"dice": lambda sent: sum(sent.parts(read_dice), ())}
)
FORMS["clash settle"] = CommandForm(SettleClash, {"targets": "on"}, {"choices": _choices})
FORMS["clash run"] = CommandForm(RunClashFight, {"fight": "name", "clashes": "rounds"})
VIEWS["clash-odds"] = answering(SimulateClashFight)
