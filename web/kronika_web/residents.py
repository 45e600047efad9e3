"""The open copies of the statistics' cache, which the pages of game masters and players share."""

from typing import TYPE_CHECKING, Unpack

from kronika.campaign import Campaign
from kronika_projections.viewpoint import Viewpoint
from kronika_web.cache import BoundedCache

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History
    from kronika_projections.warehouse.resident import ResidentCache

_RESIDENTS: BoundedCache["ResidentCache"] = BoundedCache(4)  # by campaign


def resident_history(campaign: Campaign, **view: Unpack[Viewpoint]) -> "History":
    from kronika_projections.warehouse.history import History  # it loads DuckDB
    from kronika_projections.warehouse.resident import ResidentCache

    resident = _RESIDENTS.get(campaign.path) or _RESIDENTS.put(campaign.path, ResidentCache())
    return History(campaign, resident=resident, **view)
