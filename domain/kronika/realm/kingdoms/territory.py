"""Hexes changing hands. A kingdom's list and the map's owners move together, here alone."""

from typing import Literal

from msgspec.structs import replace

from kronika.core.world import World
from kronika.realm.kingdoms.state import Kingdom, KingdomEvent, Settlement
from kronika.realm.land.hexes import Hex, HexOwnerChanged, HexSettled
from kronika.realm.land.labels import position

Transfer = Literal["claim", "conquest", "game-master", "unrest"]


def with_settlement(kingdom: Kingdom, town: Settlement) -> Kingdom:
    towns = [*without_settlement(kingdom, town.hex).settlements, town]
    return replace(kingdom, settlements=tuple(sorted(towns, key=lambda t: position(t.hex))))


def without_settlement(kingdom: Kingdom, hex: str) -> Kingdom:
    return replace(kingdom, settlements=tuple(t for t in kingdom.settlements if t.hex != hex))


class HexGained(KingdomEvent, frozen=True):
    topic = "kingdom.hex-gained.1"

    hex: str
    cause: Transfer
    other: str = ""  # who held it before
    # The settlement that comes with it, if any.
    settlement: str = ""
    districts: int = 0
    buildings: tuple[str, ...] = ()

    def evolve(self, state: Kingdom, /) -> Kingdom:
        state = replace(state, hexes=tuple(sorted({*state.hexes, self.hex}, key=position)))
        town = Settlement(self.settlement, self.hex, self.districts, self.buildings)
        return with_settlement(state, town) if self.settlement else state


class HexLost(KingdomEvent, frozen=True):
    topic = "kingdom.hex-lost.1"

    hex: str
    cause: Transfer
    other: str = ""  # who holds it now
    settlement: str = ""

    def evolve(self, state: Kingdom, /) -> Kingdom:
        left = tuple(label for label in state.hexes if label != self.hex)
        return replace(without_settlement(state, self.hex), hexes=left)


def transfer_hex(world: World, hex: Hex, to: str | None, cause: Transfer) -> None:
    """Hand a hex over with all that stands on it. A settlement left to nobody is abandoned."""
    town = None
    if hex.owner:
        town = world.get(Kingdom, hex.owner).settlement_at(hex.name)
        world.emit(HexLost(hex.owner, hex.name, cause, to or "", town.name if town else ""))
    if to:
        with_it = (town.name, town.districts, town.buildings) if town else ("", 0, ())
        world.emit(HexGained(to, hex.name, cause, hex.owner or "", *with_it))
    elif town:
        world.emit(HexSettled(hex.name, None, hex.owner))
    world.emit(HexOwnerChanged(hex.name, to, hex.owner))
