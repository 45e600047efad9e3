"""What a kingdom's spies have found."""

from kronika.core import BadInput, Query, Value, World
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.spies.state import Intelligence, Mission, SpyReport


class KnownSecrets(Value, frozen=True):
    kingdom: str
    reports: tuple[SpyReport, ...]  # the latest first
    missions: tuple[Mission, ...]  # that wait for the game master


class ListSpyReports(Query[KnownSecrets], frozen=True):
    """The latest that a kingdom was shown of each other's sheet, treasury and orders, dated."""

    kingdom: str | None = None  # by default, the one that asks

    def answer(self, world: World) -> KnownSecrets:
        if not (named := self.kingdom or world.viewer):
            raise BadInput.of("no-kingdom", usage="spy reports KINGDOM")
        name = world.get(Kingdom, named).name
        known = world.get(Intelligence, name)
        return KnownSecrets(name, known.reports[::-1], known.missions)
