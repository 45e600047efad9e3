"""From the name of a place to its hexes."""

from kronika.core import World
from kronika.core.names import fold
from kronika.rulesets.realm.land.labels import read_position
from kronika.rulesets.realm.land.state import Hex


def hexes_named(world: World, name: str) -> list[str]:
    """Those whose settlement or place is called so, as far as the viewer knows."""
    key = fold(name)
    if read_position(key):
        return []
    return [
        hex.name for hex in world.every(Hex) if key in (fold(hex.settlement or ""), fold(hex.place))
    ]
