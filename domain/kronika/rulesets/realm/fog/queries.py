"""Questions about what a kingdom knows."""

from kronika.core import BadInput, Query, Value, World
from kronika.rulesets.realm.fog.known_state import KnownState
from kronika.rulesets.realm.fog.state import Knowledge, KnownHex, Sighting, sightings
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import position


class KnownWorld(Value, frozen=True):
    kingdom: str
    turn: int
    hexes: tuple[KnownHex, ...]  # lowest label first
    sightings: tuple[Sighting, ...]  # the latest first

    def foreign_settlements(self) -> list[KnownHex]:
        return [hex for hex in self.hexes if hex.settlement and hex.owner != self.kingdom]


class ShowKnowledge(Query[KnownWorld], frozen=True):
    """The hexes and foreign armies that a kingdom knows of, with their dates."""

    kingdom: str | None = None  # by default, the one that asks

    def answer(self, world: World) -> KnownWorld:
        if not (named := self.kingdom or world.viewer):
            raise BadInput.of("no-kingdom", usage="fog show KINGDOM")
        name = world.get(Kingdom, named).name
        known = world if world.viewer else KnownState.world(world.source, name)
        hexes = sorted(known.get(Knowledge, name).hexes.values(), key=lambda h: position(h.hex))
        return KnownWorld(name, world.turn, tuple(hexes), tuple(sightings(known)))
