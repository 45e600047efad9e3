"""What stands on a kingdom's land, counted."""

from collections import Counter
from collections.abc import Iterable

from kronika.core.world import World
from kronika.realm.kingdoms.state import Kingdom
from kronika.realm.kingdoms.tables import BUILDINGS, IMPROVEMENTS, Building, Improvement, row_of
from kronika.realm.land.hexes import Hex


def buildings_of(world: World, ids: Iterable[str]) -> list[tuple[str, Building, int]]:
    """Each kind among these buildings, with its row and its count."""
    return [(id, row_of(world, BUILDINGS, id), n) for id, n in sorted(Counter(ids).items())]


def hexes_of(world: World, kingdom: Kingdom) -> list[Hex]:
    found = (world.find(Hex, label) for label in kingdom.hexes)
    return [hex for hex in found if hex is not None]


def roads_of(world: World, kingdom: Kingdom) -> int:
    return sum(hex.road for hex in hexes_of(world, kingdom))


def improvements_on(world: World, hexes: Iterable[Hex]) -> list[tuple[str, Improvement, int]]:
    """Each kind of improvement on these hexes, with its row and its count."""
    counts = Counter(id for hex in hexes for id in hex.improvements)
    return [(id, row_of(world, IMPROVEMENTS, id), n) for id, n in sorted(counts.items())]


def improvements_of(world: World, kingdom: Kingdom) -> list[tuple[str, Improvement, int]]:
    return improvements_on(world, hexes_of(world, kingdom))
