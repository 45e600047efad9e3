"""The player's copy: one file with what a kingdom knows, and nothing else."""

from kronika.core.i18n import worded_for
from kronika_web.player.page import offline_page
from kronika_web.player.view import PlayerView
from kronika_web.request_context import RequestContext


def handout_of(ctx: RequestContext) -> str:
    with worded_for(page=True):
        return offline_page(PlayerView.at(ctx.campaign, ctx.text("as"), ctx.at))
