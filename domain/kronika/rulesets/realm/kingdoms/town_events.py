"""What befalls a settlement and its buildings, beyond raising and demolishing them."""

from msgspec.structs import replace

from kronika.core import GAME_MASTER, Event
from kronika.rulesets.realm.kingdoms.events import SettlementEvent
from kronika.rulesets.realm.kingdoms.state import FreeCity, Kingdom, Settlement, less, more


class TownEvent(SettlementEvent, frozen=True):
    def changed(self, town: Settlement) -> Settlement:
        raise NotImplementedError

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return state.with_settlement(self.changed(self.town(state)))


class TownTakenOver(TownEvent, frozen=True):
    """It changed hands with damage, rubble or anything else that `HexGained` does not hold."""

    topic = "town.taken-over.1"

    state: Settlement

    def changed(self, town: Settlement) -> Settlement:
        return replace(self.state, name=town.name)


class SitePrepared(TownEvent, frozen=True):
    topic = "town.site-prepared.1"

    ready: int  # the first turn in which it takes buildings

    def changed(self, town: Settlement) -> Settlement:
        return replace(town, ready=self.ready)


class TownDescribed(TownEvent, frozen=True):
    topic = "town.described.1"

    water: int
    beast: int

    def changed(self, town: Settlement) -> Settlement:
        return replace(town, water=self.water, beast=self.beast)


class DiscountUsed(TownEvent, frozen=True):
    topic = "town.discount-used.1"

    giver: str
    building: str

    def changed(self, town: Settlement) -> Settlement:
        return replace(
            town, discounts=tuple(sorted((*town.discounts, (self.giver, self.building))))
        )


class BuildingUpgraded(TownEvent, frozen=True):
    topic = "town.upgraded.1"

    old: str
    building: str

    def changed(self, town: Settlement) -> Settlement:
        return replace(town, buildings=more(less(town.buildings, self.old), self.building))


class BuildingDamaged(TownEvent, frozen=True):
    topic = "town.damaged.1"

    building: str

    def changed(self, town: Settlement) -> Settlement:
        return replace(town, damaged=more(town.damaged, self.building))


class BuildingRepaired(TownEvent, frozen=True):
    topic = "town.repaired.1"

    building: str

    def changed(self, town: Settlement) -> Settlement:
        return replace(town, damaged=less(town.damaged, self.building))


class BuildingDestroyed(TownEvent, frozen=True):
    topic = "town.destroyed.1"

    building: str
    lots: int  # of rubble

    def changed(self, town: Settlement) -> Settlement:
        rubble = more(town.rubble, *[self.building] * self.lots)
        return replace(town.without(self.building), rubble=rubble)


class RubbleCleared(TownEvent, frozen=True):
    topic = "town.rubble-cleared.1"

    building: str
    lots: int

    def changed(self, town: Settlement) -> Settlement:
        return replace(town, rubble=less(town.rubble, *[self.building] * self.lots))


class FreeCityChanged(Event[FreeCity], frozen=True):
    """A settlement is kept as it was while nobody holds it, or no longer is."""

    topic = "town.free-city.1"
    aggregate = FreeCity
    known_to = GAME_MASTER
    subject_field = "hex"

    hex: str
    town: Settlement | None

    def evolve(self, state: FreeCity, /) -> FreeCity:
        return FreeCity(state.name, self.town)
