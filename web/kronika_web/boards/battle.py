"""The realm: a board for each battle."""

from functools import partial

from msgspec.structs import replace

from kronika.core.i18n import _
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.talents import tactics_of, talent_name, tell_by_hand
from kronika.rulesets.realm.battles.commands.rounds import PlayBattleRound, RunBattle
from kronika.rulesets.realm.battles.engine.declarations import BattleDeclaration
from kronika.rulesets.realm.battles.notation import read_declaration
from kronika.rulesets.realm.battles.odds.query import FindBattleOdds
from kronika.rulesets.realm.battles.queries import ShowBattles
from kronika.rulesets.realm.battles.rules import NO_TACTIC, STRATEGIES, WITHDRAW
from kronika.rulesets.realm.battles.standing_orders import tactic_name
from kronika_projections.narration.realm.battles import tell_conditions, tell_fate
from kronika_projections.views.realm.battles import tell_marks
from kronika_web.boards import Boards
from kronika_web.forms.command_form import FORMS, CommandForm, Submission
from kronika_web.request_context import RequestContext
from kronika_web.routes.views import VIEWS, answering


def boards(ctx: RequestContext) -> Boards:
    html = ctx.render(
        "boards/battle",
        *(tactic_name, tell_conditions, tell_fate, talent_name, tell_by_hand, tell_marks),
        battles=ctx.ask(ShowBattles()).battles,
        strategies=list(ctx.world.rule(STRATEGIES)),
        strategy_name=STRATEGIES.name,
        tactics_of=lambda army: [
            *tactics_of(ctx.world, ctx.world.get(Army, army)),
            WITHDRAW,
            NO_TACTIC,
        ],
    )
    return Boards(html, (("battle start", _("Start a battle")),))


def _part(sent: Submission, army: str, thrown: list[str]) -> BattleDeclaration:
    typed = read_declaration(army, thrown)
    chosen = (sent.text(f"{army}:{kind}") for kind in ("strategy", "tactic", "action", "use"))
    target = typed.target or sent.text(f"{army}:on") or None
    return replace(typed, words=(*filter(None, chosen), *typed.words), target=target)


FORMS["battle round"] = CommandForm(
    PlayBattleRound, {"target": "on"}, {"parts": lambda sent: sent.parts(partial(_part, sent))}
)
FORMS["battle run"] = CommandForm(RunBattle, {"army": "name"})
VIEWS["battle-odds"] = answering(FindBattleOdds)
