"""One campaign on a server, and the tables of routes that its links lead to."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from threading import Lock

from starlette.responses import Response

from kronika.core import BadInput
from kronika.core.actor import Actor
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_web.app import Site
from kronika_web.cache import BoundedCache
from kronika_web.campaign_pool import CampaignPool, Reopened
from kronika_web.command_language import CommandLanguage
from kronika_web.hosting.host_file import HostFile, Link
from kronika_web.hosting.limits import allowances
from kronika_web.hosting.links import link_of
from kronika_web.hosting.schedule import Schedule
from kronika_web.hosting.visit import Visit
from kronika_web.incoming import Incoming
from kronika_web.player import routes as player
from kronika_web.request_context import Shared


class ServedCampaign:
    def __init__(
        self, path: Path, author: str | None, commands: CommandLanguage, address: str, start: str
    ) -> None:
        self.pool = CampaignPool(path, author)
        self.file = HostFile(path)
        self.by_printed_address = Site(self.pool, Shared(commands, address, start))
        # One campaign's game master is not shown the way to the others.
        self.by_link = Site(self.pool, Shared(commands, address, by_link=True))
        self.allowances = allowances()
        self._caches = defaultdict[str, BoundedCache[object]](lambda: BoundedCache(8))
        self._commands = commands
        # A page asks for many files at once, and each would add a connection to the main pool.
        self._door, self._at_door = CampaignPool(path), Lock()

    def close(self) -> None:
        self.pool.close()
        self._door.close()

    def link(self, token: str) -> Link | None:
        """A wrong token is turned away before the campaign is opened."""
        if link := link_of(record := self.file.read(), token):
            with self._at_door, self._door.borrow() as campaign:
                return link if campaign.log.hash(0) == record.origin else None
        return None

    def answer_player(self, invited_as: str, request: Incoming) -> Response:
        with self.pool.borrow() as campaign:
            found, schedule = campaign.world().find(Kingdom, invited_as), Schedule(campaign)
            if found is None:
                raise BadInput.of("kingdom-gone")
            status, saves = schedule.status(found.name), campaign.writer.saves
            own = Reopened(campaign, None, Actor.player(found.name))
            own.spell = self._commands.spell
            cache, set_ready = self._caches[invited_as], partial(schedule.set_ready, found.name)
            while True:
                visit = Visit(request, found.name, own, self._commands, cache, status, set_ready)
                response = player.respond(visit)
                # If the turn ended meanwhile, the answer could show what is not yet released.
                status = schedule.status(found.name)
                if visit.status.held or not status.held or campaign.writer.saves > saves:
                    return response
