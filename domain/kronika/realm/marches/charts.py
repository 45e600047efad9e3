"""Finding a way with only what a kingdom knows, so that a route betrays nothing unseen."""

from collections.abc import Callable

from kronika.core.world import World
from kronika.realm.fog.knowledge import Knowledge
from kronika.realm.fog.rules import OPEN_MAP
from kronika.realm.land.hexes import Hex

# Dearer than open country, so that an army keeps to known ways unless they are much longer.
GUESSED_TERRAIN = "desert"


def as_charted(world: World, kingdom: str) -> Callable[[Hex], Hex]:
    """What the kingdom takes each hex to be. Which hexes are on the map is no secret."""
    known, open_map = world.get(Knowledge, kingdom).hexes, world.rule(OPEN_MAP)

    def believed(hex: Hex) -> Hex:
        if hex.owner == kingdom:
            return hex
        if seen := known.get(hex.name):
            return seen.as_hex()
        return Hex(hex.name, hex.terrain if open_map else GUESSED_TERRAIN)

    return believed
