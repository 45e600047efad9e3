"""The player's copy: one file with what a kingdom knows, and nothing else."""

from collections.abc import Iterable, Iterator

from kronika.campaign import Campaign
from kronika.core.i18n import worded_for
from kronika_web.player.page import offline_page
from kronika_web.player.view import PlayerView
from kronika_web.request_context import RequestContext


def handout_of(ctx: RequestContext) -> str:
    return _copy(PlayerView.at(ctx.campaign, ctx.text("as"), ctx.at))


def handouts(campaign: Campaign, kingdoms: Iterable[str]) -> Iterator[str]:
    view = None
    for kingdom in kingdoms:
        view = view.for_another(kingdom) if view else PlayerView.at(campaign, kingdom)
        yield _copy(view)


def _copy(view: PlayerView) -> str:
    with worded_for(page=True):
        return offline_page(view)
