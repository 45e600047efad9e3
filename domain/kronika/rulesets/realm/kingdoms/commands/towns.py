"""Upgrading, damaging and repairing buildings, describing a settlement, and moving the capital."""

from kronika.core import BadInput, Command, Refusal, World, check_range
from kronika.core.i18n import _
from kronika.core.lazy_text import lazy_join
from kronika.rulesets.realm.armies.quarters import check_not_besieged
from kronika.rulesets.realm.incidents.state import check_open_to_builders
from kronika.rulesets.realm.kingdoms import construction, effects, improvements
from kronika.rulesets.realm.kingdoms.commands.land import own_hex, own_town
from kronika.rulesets.realm.kingdoms.commands.works import Spending, pick_work, sites_of, town_at
from kronika.rulesets.realm.kingdoms.events import TrialSet
from kronika.rulesets.realm.kingdoms.names import lazy_work
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement, Trial
from kronika.rulesets.realm.kingdoms.town_events import TownDescribed

_MOST_CR = 100
_BORDERS = 4


class UpgradeWorks(Command[Spending], frozen=True):
    """Turn a building into a greater one for the difference in price, or build on its rubble.

    With no `new`, it is the only upgrade that the building has.
    """

    topic = "town.upgrade.1"

    kingdom: str
    old: str
    new: str | None = None
    places: tuple[str, ...] = ()
    free: bool = False

    def decide(self, world: World) -> Spending:
        before = world.get(Kingdom, self.kingdom)
        old, new = pick_work(world, self.old), self.new and pick_work(world, self.new)
        over = {row.replaces: id for id, row in world.rule(IMPROVEMENTS).items()}
        over["road"] = "highway"
        for label in sites_of(world, before, self.places):
            kingdom = world.get(Kingdom, before.name)
            hex = own_hex(world, kingdom, label)
            if not self.free:
                check_not_besieged(world, kingdom, hex.name)
                check_open_to_builders(world, hex.name)
            if old in over and new in (None, over[old]) and improvements.stands(hex, old):
                improvements.improve(world, kingdom, hex, over[old], free=self.free)
            else:
                town = town_at(kingdom, hex)
                what = _successor(world, town, old, new)
                construction.raise_building(world, kingdom, town, what, free=self.free, old=old)
        return Spending.since(world, before)


def _successor(world: World, town: Settlement, old: str, new: str | None) -> str:
    rows = world.rule(BUILDINGS)
    if old in town.rubble and (new or old) in rows:
        upgrades = old in town.working and (not new or new in rows[old].upgrades_to)
        if not (upgrades and rows[old].upgrades_to):
            return new or old
    construction.check_stands(town, old)
    if old not in town.working:
        raise Refusal.of("repair-first", place=town.name, what=lazy_work(old))
    if not (choices := [id for id in rows[old].upgrades_to if id in rows]):
        raise Refusal.of("no-upgrade", what=lazy_work(old), rule=BUILDINGS.id)
    if new in choices or (new is None and len(choices) == 1):
        return new or choices[0]
    told = lazy_join(", ", *map(lazy_work, choices))
    raise Refusal.of("which-upgrade", what=lazy_work(old), choices=told)


class DamageWorks(Command[None], frozen=True):
    """Damage a building, so that it gives nothing until repaired, or `destroy` it."""

    topic = "town.damage.1"

    kingdom: str
    what: str
    places: tuple[str, ...] = ()
    destroy: bool = False

    def decide(self, world: World) -> None:
        harm = construction.destroy_building if self.destroy else construction.damage_building
        what = pick_work(world, self.what)
        for label in sites_of(world, world.get(Kingdom, self.kingdom), self.places):
            kingdom = world.get(Kingdom, self.kingdom)
            harm(world, kingdom, town_at(kingdom, own_hex(world, kingdom, label)), what)


class RepairWorks(Command[Spending], frozen=True):
    """Put a damaged building back to work, for half its price."""

    topic = "town.repair.1"

    kingdom: str
    what: str
    places: tuple[str, ...] = ()
    free: bool = False

    def decide(self, world: World) -> Spending:
        before, what = world.get(Kingdom, self.kingdom), pick_work(world, self.what)
        for label in sites_of(world, before, self.places):
            kingdom = world.get(Kingdom, before.name)
            town = town_at(kingdom, own_hex(world, kingdom, label))
            if not self.free:
                check_not_besieged(world, kingdom, town.hex)
                check_open_to_builders(world, town.hex)
            construction.repair_building(world, kingdom, town, what, free=self.free)
        return Spending.since(world, before)


class DescribeSettlement(Command[None], frozen=True):
    """Enter how many of its districts' borders are water, or the CR of its menagerie's beast."""

    topic = "town.describe.1"

    kingdom: str
    settlement: str
    water: int | None = None
    beast: int | None = None

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom)
        town = own_town(world, kingdom, self.settlement)
        if self.water is None and self.beast is None:
            raise BadInput.of("nothing-described")
        water = town.water if self.water is None else self.water
        beast = town.beast if self.beast is None else self.beast
        check_range(_("Water borders"), self.water or 0, 0, _BORDERS * town.districts)
        check_range(_("CR"), beast, 0, _MOST_CR)
        world.emit(TownDescribed(kingdom.name, town.name, town.hex, water, beast))


class MoveCapital(Command[None], frozen=True):
    """Make another settlement the capital. Unless `free`, Unrest follows at the turn's end."""

    topic = "town.move-capital.1"

    kingdom: str
    settlement: str
    free: bool = False

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom)
        town = own_town(world, kingdom, self.settlement)
        if town is not kingdom.seat and not (self.free or kingdom.simple):
            effects.check_can_act(world, kingdom)
            world.emit(TrialSet(kingdom.name, Trial("capital", town.hex)))
        if not effects.choose(world, kingdom, "capital", town.hex, town.name):
            world.note(_("{kingdom}: it was so already.", kingdom=kingdom.name))
