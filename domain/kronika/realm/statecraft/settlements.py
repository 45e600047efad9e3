"""Settlements: founding them, and what is built and pulled down in them."""

from typing import Literal

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.names import new_name
from kronika.core.rules import Modifier
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.kingdoms.holdings import buildings_of
from kronika.realm.kingdoms.limits import use_limit
from kronika.realm.kingdoms.state import Kingdom, KingdomEvent, Settlement
from kronika.realm.kingdoms.tables import GROUNDWORK, Groundwork
from kronika.realm.kingdoms.territory import with_settlement, without_settlement
from kronika.realm.kingdoms.treasury import pay
from kronika.realm.kingdoms.words import work_names
from kronika.realm.land.hexes import Hex, HexSettled
from kronika.realm.land.labels import read_position
from kronika.realm.land.terrain import terrain_name
from kronika.realm.statecraft.borders import own_hex

DISTRICT = "district"


class SettlementEvent(KingdomEvent, frozen=True):
    settlement: str
    hex: str

    def town(self, state: Kingdom) -> Settlement:
        return state.settlement_at(self.hex) or Settlement(self.settlement, self.hex)


class SettlementFounded(SettlementEvent, frozen=True):
    topic = "kingdom.settled.1"

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return with_settlement(state, self.town(state))


class SettlementRazed(SettlementEvent, frozen=True):
    topic = "kingdom.razed.1"

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return without_settlement(state, self.hex)


class DistrictsChanged(SettlementEvent, frozen=True):
    topic = "kingdom.districts-changed.1"

    districts: int

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return with_settlement(state, replace(self.town(state), districts=self.districts))


class BuildingRaised(SettlementEvent, frozen=True):
    topic = "kingdom.built.1"

    building: str

    def evolve(self, state: Kingdom, /) -> Kingdom:
        town = self.town(state)
        buildings = tuple(sorted((*town.buildings, self.building)))
        return with_settlement(state, replace(town, buildings=buildings))


class BuildingDemolished(SettlementEvent, frozen=True):
    topic = "kingdom.demolished.1"

    building: str

    def evolve(self, state: Kingdom, /) -> Kingdom:
        town = self.town(state)
        buildings = list(town.buildings)
        buildings.remove(self.building)
        return with_settlement(state, replace(town, buildings=tuple(buildings)))


class Spending(Value, frozen=True):
    cost: int
    treasury: int


class FoundSettlement(Command[Spending], frozen=True):
    """Found a settlement on a hex of the kingdom's. `free` enters one that exists already."""

    topic = "kingdom.settle.1"

    kingdom: str
    name: str
    hex: str
    free: bool = False

    def decide(self, world: World) -> Spending:
        kingdom, name = world.get(Kingdom, self.kingdom), new_name(self.name)
        if kingdom.locate(name) or read_position(name):
            raise Refusal(
                _("“{name}” already means a settlement or a hex.", name=name),
                _("Choose another name."),
            )
        hex = own_hex(world, kingdom, self.hex)
        if town := kingdom.settlement_at(hex.name):
            raise Refusal(
                _("Hex {hex} has a settlement already: {name}.", hex=hex.name, name=town.name),
                _("Build a district there, or choose another hex."),
            )
        world.emit(SettlementFounded(kingdom.name, name, hex.name))
        world.emit(HexSettled(hex.name, name, kingdom.name))
        if self.free:
            return Spending(0, kingdom.treasury)
        price = groundwork(world, hex, "settlement")
        use_limit(world, kingdom.name, "foundings")
        pay(world, kingdom.name, price.value, "settlement", name, (price,))
        return Spending(price.value, kingdom.treasury - price.value)


def groundwork(world: World, hex: Hex, work: Literal["road", "farm", "settlement"]) -> Modifier:
    """The price of a road, a farm or a settlement on this terrain."""
    price: int | None = getattr(world.rule(GROUNDWORK).get(hex.terrain, Groundwork()), work)
    if price is None:
        raise unsuitable(hex, work)
    return GROUNDWORK.gives(price, hex.terrain)


def unsuitable(hex: Hex, work: str) -> Refusal:
    return Refusal(
        _(
            "Hex {hex} ({terrain}) does not allow this: {what} ({rule}).",
            hex=hex.name,
            terrain=terrain_name(hex.terrain),
            what=work_names().get(work, work),
            rule=GROUNDWORK.id,
        ),
        _("Choose another hex."),
    )


def lots_used(world: World, town: Settlement) -> int:
    return sum(row.lots * count for _id, row, count in buildings_of(world, town.buildings))
