"""From when, and through whose eyes, a campaign is read."""

from typing import TypedDict

from kronika.campaign import Campaign
from kronika.core import Refusal
from kronika.journal.references import Reference
from kronika.journal.timeline import Timeline


class Viewpoint(TypedDict, total=False):
    """The keywords of `Campaign.ask`, which every function that reads a campaign takes too."""

    at: Reference | None
    as_recorded: bool
    as_kingdom: str | None


def timeline_at(campaign: Campaign, view: Viewpoint) -> Timeline:
    """All that has happened, secrets too: the caller keeps to what the viewer knows."""
    return campaign.timeline(view.get("at"), as_recorded=view.get("as_recorded", False))


def check_game_master(campaign: Campaign, view: Viewpoint) -> None:
    if campaign.world(**view).viewer is not None:
        raise Refusal.of("game-master-only")
