"""One request of a player, with all that it can reach."""

from collections.abc import Callable

from msgspec import Struct

from kronika.campaign import Campaign
from kronika_web.cache import BoundedCache
from kronika_web.command_language import CommandLanguage
from kronika_web.hosting.schedule import Status
from kronika_web.incoming import Incoming


class Visit(Struct, frozen=True):
    request: Incoming
    kingdom: str
    campaign: Campaign
    language: CommandLanguage
    cache: BoundedCache[object]  # this kingdom's alone
    status: Status
    set_ready: Callable[[int, bool], None]  # takes the turn that he means
