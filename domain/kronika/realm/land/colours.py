"""The colour of each kingdom on the map."""

import zlib
from collections.abc import Iterable

from kronika.core.names import fold_id
from kronika.core.rules import HouseRule, Origin
from kronika.core.text import N_
from kronika.core.world import World
from kronika.realm.land.terrain import Colour

COLOURS: HouseRule[dict[str, Colour]] = HouseRule(
    "realm.colours", Origin.RULING, N_("kingdoms' colours on the map"), dict[str, Colour], {}
)
# Dark enough for white figures, and unlike any terrain.
_PALETTE = ("7b2fa8", "d96c00", "1f4fbf", "00796b", "d81b8c", "c62828")
_SPARE = ("5d4037", "0288d1", "6b7a00", "455a8a", "8e1b3f", "1b5e20")


def kingdom_colours(world: World, kingdoms: Iterable[str]) -> dict[str, str]:
    """Such as "#c62828". A colour follows from the name, so it seldom changes as others come."""
    chosen = world.rule(COLOURS)
    colours: dict[str, str] = {}
    free: list[str] = []
    for name in sorted(set(kingdoms), key=fold_id):
        free = free or [*_PALETTE, *_SPARE]
        first = zlib.crc32(fold_id(name).encode()) % len(_PALETTE)
        colour = next(c for c in _PALETTE[first:] + _PALETTE[:first] + _SPARE if c in free)
        free.remove(colour)
        colours[name] = "#" + (chosen.get(fold_id(name)) or colour).removeprefix("#")
    return colours
