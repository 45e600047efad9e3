"""The boards of every installed game, and the characters."""

from pkgutil import resolve_name

from kronika.core.ruleset import RuleSet, installed
from kronika.rulesets.characters.queries import ListCharacters
from kronika.rulesets.characters.terms import tell_severity, tell_status
from kronika_projections.views.presenters import board_of
from kronika_web.boards import Boards
from kronika_web.markup import document_html
from kronika_web.request_context import RequestContext


def fights(ctx: RequestContext) -> str:
    # The games that are played at the table come before those that are played by turns.
    games = [
        _boards(ctx, one) for one in sorted(installed(), key=lambda one: bool(one.turn_phases))
    ]
    characters = ctx.ask(ListCharacters()).characters
    return ctx.render("fights", tell_severity, tell_status, games=games, characters=characters)


def _boards(ctx: RequestContext, game: RuleSet) -> Boards:
    if game.board_page:
        drawn: Boards = resolve_name(game.board_page)(ctx)
        return drawn
    blocks = list(board_of(game, ctx.world))
    return Boards(f'<section class="leaf">{document_html(blocks)}</section>' if blocks else "")
