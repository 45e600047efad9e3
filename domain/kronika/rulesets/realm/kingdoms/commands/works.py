"""Building and demolishing: settlements, districts, buildings, roads and other improvements."""

from typing import Literal

from kronika.core import Command, Modifier, Refusal, Trace, Value, World, check_range, total
from kronika.core.i18n import _
from kronika.core.lazy_text import lazy_text
from kronika.core.names import find_id, new_name, pick_id, suggestion
from kronika.rulesets.realm.armies.quarters import check_not_besieged
from kronika.rulesets.realm.kingdoms import effects, events, rules
from kronika.rulesets.realm.kingdoms.commands.land import locate, own_hex
from kronika.rulesets.realm.kingdoms.rules import (
    BUILDINGS,
    DISTRICT_LOTS,
    GROUNDWORK,
    IMPROVEMENTS,
    Groundwork,
    aliases,
    lazy_work,
    work_names,
)
from kronika.rulesets.realm.kingdoms.settlements import buildings_of, free_lots, lots_used
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement
from kronika.rulesets.realm.land.events import HexImproved, HexImprovementRemoved, HexSettled
from kronika.rulesets.realm.land.labels import expand_labels, read_position
from kronika.rulesets.realm.land.rules import lazy_terrain
from kronika.rulesets.realm.land.state import Hex, features, hexes_around, is_water

MOST_AT_ONCE = 1000
COUNT = lazy_text("count")(lambda: _("The count"))()
_OTHER_WORDS = {
    word: id
    for id, words in {
        "road": "drogi drogę",
        "highway": "highways trakty",
        "farm": "farmy farmę",
        "mine": "kopalnię kopalnie",
        "district": "dzielnicę",
        "house": "domy domów",
        "city-wall": "wall walls mur mury murów mury-miejskie",
        "academy": "akademię",
        "alchemist": "alchemika",
        "casters-tower": "wieżę-maga",
        "cathedral": "katedrę",
        "herbalist": "zielarza",
        "library": "bibliotekę",
        "military-academy": "akademię-wojskową akademia-militarna uczelnia-wojskowa",
        "smithy": "kuźnię kuźnie",
        "stable": "stajnię stajnie",
        "stockyard": "zagrodę",
        "temple": "świątynię",
        "watchtower": "strażnicę strażnice",
        "waterfront": "port",
    }.items()
    for word in words.split()
}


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
        check_town_name(world, kingdom, name)
        hex = own_hex(world, kingdom, self.hex)
        if town := kingdom.settlement_at(hex.name):
            raise Refusal.of("hex-settled", hex=hex.name, name=town.name)
        world.emit(events.SettlementFounded(kingdom.name, name, hex.name))
        world.emit(HexSettled(hex.name, name, kingdom.name))
        if self.free:
            return Spending(0, kingdom.treasury)
        price = _groundwork(world, hex, "settlement")
        effects.use_limit(world, kingdom.name, "foundings")
        effects.pay(world, kingdom.name, price.value, "settlement", name, (price,))
        return Spending(price.value, kingdom.treasury - price.value)


class BuildWorks(Command[Spending], frozen=True):
    """Build in each of the places: hexes, or settlements by name.

    With no place, it is the kingdom's only settlement. `free` enters what stands already: it
    costs nothing, meets no limit and leaves Unrest alone.
    """

    topic = "kingdom.build.1"

    kingdom: str
    what: str
    places: tuple[str, ...] = ()
    count: int = 1
    free: bool = False

    def decide(self, world: World) -> Spending:
        before = world.get(Kingdom, self.kingdom)
        what = pick_work(world, self.what)
        check_range(COUNT, self.count, 1, MOST_AT_ONCE)
        for label in _labels(world, before, self.places) * self.count:
            kingdom = world.get(Kingdom, before.name)
            hex = own_hex(world, kingdom, label)
            if not self.free:
                check_not_besieged(world, kingdom, hex.name)
            if what == "district":
                _add_district(world, kingdom, hex, self.free)
            elif what in world.rule(BUILDINGS):
                _raise_building(world, kingdom, hex, what, self.free)
            else:
                _improve(world, kingdom, hex, what, self.free)
        treasury = world.get(Kingdom, before.name).treasury
        return Spending(before.treasury - treasury, treasury)


class DemolishWorks(Command[None], frozen=True):
    """Remove an improvement, a building, a district or a whole settlement. Nothing is repaid."""

    topic = "kingdom.demolish.1"

    kingdom: str
    what: str
    places: tuple[str, ...] = ()

    def decide(self, world: World) -> None:
        what = pick_work(world, self.what, "settlement")
        for label in _labels(world, world.get(Kingdom, self.kingdom), self.places):
            kingdom = world.get(Kingdom, self.kingdom)
            hex = own_hex(world, kingdom, label)
            if what in ("district", "settlement", *world.rule(BUILDINGS)):
                _pull_down(world, kingdom, _town(kingdom, hex), what)
            elif _stands(hex, what):
                world.emit(events.LandWorked(kingdom.name, hex.name, what, False))
                world.emit(HexImprovementRemoved(hex.name, what, kingdom.name))
            else:
                raise _missing(hex.name, what)


def pick_work(world: World, word: str, *more: str) -> str:
    ids = ("road", "highway", *world.rule(IMPROVEMENTS), "district", *world.rule(BUILDINGS), *more)
    plurals = {f"{id[:-1]}ies" if id.endswith("y") else f"{id}s": id for id in ids}
    words = plurals | aliases(work_names) | _OTHER_WORDS
    return pick_id(word, ids, words, "unknown-work", lazy_work)


def check_town_name(world: World, kingdom: Kingdom, name: str) -> None:
    if kingdom.locate(name) or read_position(name):
        raise Refusal.of("place-exists", name=name)
    if town := kingdom.settlement_at(locate(world, kingdom, name)):
        raise Refusal.of("former-name", name=name, holder=town.name)


def _labels(world: World, kingdom: Kingdom, places: tuple[str, ...]) -> list[str]:
    towns = [town.name for town in kingdom.settlements]
    if not places and len(towns) != 1:
        raise Refusal.of("no-place")
    labels: list[str] = []
    for place in places or towns:
        if label := locate(world, kingdom, place):
            labels.append(label)
        elif read_position(place) or place[:1].isdigit():
            labels += expand_labels([place])
        else:
            raise Refusal.of(
                "unknown-settlement", suggestion(place, towns), kingdom=kingdom.name, name=place
            )
    return labels


def _town(kingdom: Kingdom, hex: Hex) -> Settlement:
    if (town := kingdom.settlement_at(hex.name)) is None:
        raise Refusal.of("no-settlement", hex=hex.name)
    return town


def _stands(hex: Hex, what: str) -> bool:
    return what in features(hex) or (what == "road" and hex.road)


def _missing(place: str, what: str) -> Refusal:
    return Refusal.of("nothing-built", place=place, what=lazy_work(what))


def _improve(world: World, kingdom: Kingdom, hex: Hex, what: str, free: bool) -> None:
    if _stands(hex, what):
        if free:
            return
        raise Refusal.of("already-built", hex=hex.name, what=lazy_work(what))
    world.emit(events.LandWorked(kingdom.name, hex.name, what, True))
    world.emit(HexImproved(hex.name, what, kingdom.name))
    if not free:
        price = _improvement_price(world, kingdom, hex, what)
        effects.use_limit(world, kingdom.name, "improvements")
        effects.pay(world, kingdom.name, total(price), "improvement", hex.name, price)
        if row := world.rule(IMPROVEMENTS).get(what):
            effects.change_unrest(world, kingdom.name, row.unrest, "building", what)


def _improvement_price(world: World, kingdom: Kingdom, hex: Hex, what: str) -> Trace:
    if is_water(world, hex):
        raise _unsuitable(hex, what)
    if what == "road":
        return (_groundwork(world, hex, "road"),)
    if what == "highway":
        _check_highway(world, kingdom, hex)
        road = _groundwork(world, hex, "road")
        return road, rules.HIGHWAY_COST.gives(road.value * (world.rule(rules.HIGHWAY_COST) - 1))
    own = IMPROVEMENTS.gives(world.rule(IMPROVEMENTS)[what].cost, what)
    terms = (_groundwork(world, hex, "farm"), own) if what == "farm" else (own,)
    return tuple(term for term in terms if term.value)


def _check_highway(world: World, kingdom: Kingdom, hex: Hex) -> None:
    if not hex.road:
        raise Refusal.of("no-road", hex=hex.name)
    rule, held = rules.HIGHWAY_HEXES, len(kingdom.hexes)
    if held < (least := world.rule(rule)):
        raise Refusal.of("highway-size", kingdom=kingdom.name, least=least, held=held, rule=rule.id)


def _add_district(world: World, kingdom: Kingdom, hex: Hex, free: bool) -> None:
    town = _town(kingdom, hex)
    world.emit(events.DistrictsChanged(kingdom.name, town.name, town.hex, town.districts + 1))
    if not free:
        effects.check_not_in_anarchy(world, kingdom)
        price = _groundwork(world, hex, "settlement")
        effects.pay(world, kingdom.name, price.value, "settlement", town.name, (price,))


def _raise_building(world: World, kingdom: Kingdom, hex: Hex, what: str, free: bool) -> None:
    town, row, name = _town(kingdom, hex), world.rule(BUILDINGS)[what], kingdom.name
    if row.lots > (room := free_lots(world, town)):
        if not free:
            raise Refusal.of(
                "no-lots", place=town.name, lots=row.lots, room=room, rule=DISTRICT_LOTS.id
            )
        _add_district(world, kingdom, hex, free)
    world.emit(events.BuildingRaised(name, town.name, town.hex, what))
    if row.harbour and not hex.waterfront:
        world.emit(HexImproved(hex.name, "waterfront", name))
    if free:
        return
    if row.harbour and not any(is_water(world, near) for near in hexes_around(world, hex.name)):
        raise Refusal.of("no-waterfront", place=town.name, what=lazy_work(what))
    effects.use_limit(world, name, "buildings")
    effects.pay(world, name, row.cost, "building", town.name, (BUILDINGS.gives(row.cost, what),))
    if not (row.calms_once and what in town.buildings):
        effects.change_unrest(world, name, row.unrest, "building", what)


def _pull_down(world: World, kingdom: Kingdom, town: Settlement, what: str) -> None:
    where = (kingdom.name, town.name, town.hex)
    if what == "settlement":
        world.emit(events.SettlementRazed(*where))
        world.emit(HexSettled(town.hex, None, kingdom.name))
    elif what == "district":
        if max(1, lots_used(world, town)) > (town.districts - 1) * world.rule(DISTRICT_LOTS):
            raise Refusal.of("districts-needed", place=town.name)
        world.emit(events.DistrictsChanged(*where, town.districts - 1))
    elif what in town.buildings:
        world.emit(events.BuildingDemolished(*where, what))
    else:
        raise _missing(town.name, what)
    left = world.get(Kingdom, kingdom.name).settlement_at(town.hex)
    if _has_harbour(world, town) and not _has_harbour(world, left):
        world.emit(HexImprovementRemoved(town.hex, "waterfront", kingdom.name))


def _has_harbour(world: World, town: Settlement | None) -> bool:
    return any(row.harbour for _id, row, _count in buildings_of(world, town))


def _groundwork(world: World, hex: Hex, work: Literal["road", "farm", "settlement"]) -> Modifier:
    """The price of a road, a farm or a settlement on this terrain."""
    rows = world.rule(GROUNDWORK)
    row = hex.terrain if hex.terrain in rows else find_id(hex.terrain, rows) or ""
    price: int | None = getattr(rows.get(row, Groundwork()), work)
    if price is None:
        raise _unsuitable(hex, work)
    return GROUNDWORK.gives(price, hex.terrain)


def _unsuitable(hex: Hex, work: str) -> Refusal:
    terrain, what = lazy_terrain(hex.terrain), lazy_work(work)
    return Refusal.of("bad-terrain", hex=hex.name, terrain=terrain, what=what, rule=GROUNDWORK.id)
