"""The boards of every installed game, the forms that start a bout, and what was just played."""

from pkgutil import resolve_name

from starlette.datastructures import ImmutableMultiDict
from starlette.responses import JSONResponse, Response

from kronika.core import KronikaError
from kronika.core.ruleset import RuleSet, installed
from kronika_projections.views.presenters import board_of
from kronika_web.boards import FIGURES, STARTS, Boards
from kronika_web.boards.recent import recent
from kronika_web.forms.command_form import Submission
from kronika_web.markup import document_html
from kronika_web.request_context import RequestContext


def fights(ctx: RequestContext) -> str:
    """`start` names the offer whose form is open."""
    feedback = ctx.feedback_slot.feedback
    if feedback and feedback.kind == "done" and feedback.form.startswith("start"):
        ctx.query.clear()
    # The games that are played at the table come before those that are played by turns.
    games = [
        _boards(ctx, one) for one in sorted(installed(), key=lambda one: bool(one.turn_phases))
    ]
    offers = dict(offer for game in games for offer in game.offers)
    starting = ctx.query.get("start", "")
    form = _start(ctx, starting) if starting in offers else ""
    return ctx.render("fights", games=games, offers=offers, start=form, recent=recent(ctx))


def figures(ctx: RequestContext) -> Response:
    """For a board's script. Its form's preview tells why a declaration has none."""
    sent = Submission(ImmutableMultiDict(ctx.query), ctx.campaign, ctx.language, previewing=True)
    work = FIGURES.get(sent.text("command"))
    try:
        return JSONResponse(work(ctx, sent) if work else {})
    except KronikaError:
        return JSONResponse({})


def _start(ctx: RequestContext, command: str) -> str:
    if command in STARTS:
        return STARTS[command](ctx)
    return ctx.render("boards/any_start", **ctx.language.describe(command))


def _boards(ctx: RequestContext, game: RuleSet) -> Boards:
    if game.board_page:
        drawn: Boards = resolve_name(game.board_page)(ctx)
        return drawn
    blocks = list(board_of(game, ctx.world))
    return Boards(f'<section class="leaf">{document_html(blocks)}</section>' if blocks else "")
