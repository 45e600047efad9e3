"""Building and demolishing: roads and other improvements of hexes, districts and buildings."""

from kronika.core import Command, Refusal, Trace, World, total
from kronika.core.i18n import _
from kronika.core.lazy_text import lazy_text
from kronika.core.names import pick_id, suggestion
from kronika.rulesets.realm.kingdoms import rules
from kronika.rulesets.realm.kingdoms.attributes import buildings_of
from kronika.rulesets.realm.kingdoms.commands.inputs import check_entry
from kronika.rulesets.realm.kingdoms.commands.land import (
    DISTRICT,
    Spending,
    groundwork,
    lots_used,
    own_hex,
    unsuitable,
)
from kronika.rulesets.realm.kingdoms.effects import (
    change_unrest,
    check_not_in_anarchy,
    pay,
    use_limit,
)
from kronika.rulesets.realm.kingdoms.events import (
    BuildingDemolished,
    BuildingRaised,
    DistrictsChanged,
    LandWorked,
    SettlementRazed,
)
from kronika.rulesets.realm.kingdoms.rules import (
    BUILDINGS,
    DISTRICT_LOTS,
    IMPROVEMENTS,
    aliases,
    lazy_work,
    work_names,
)
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement
from kronika.rulesets.realm.land.events import HexImproved, HexImprovementRemoved, HexSettled
from kronika.rulesets.realm.land.labels import expand_labels, read_position
from kronika.rulesets.realm.land.state import Hex, features, hexes_around, is_water

MOST_AT_ONCE = 1000
_COUNT = lazy_text("count")(lambda: _("The count"))()
_WAYS = ("road", "highway")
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
        check_entry(_COUNT, self.count, 1, MOST_AT_ONCE)
        for label in _labels(before, self.places) * self.count:
            kingdom = world.get(Kingdom, before.name)
            hex = own_hex(world, kingdom, label)
            if what == DISTRICT:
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
        for label in _labels(world.get(Kingdom, self.kingdom), self.places):
            kingdom = world.get(Kingdom, self.kingdom)
            hex = own_hex(world, kingdom, label)
            if what in (DISTRICT, "settlement", *world.rule(BUILDINGS)):
                _pull_down(world, kingdom, _town(kingdom, hex), what)
            elif _stands(hex, what):
                world.emit(LandWorked(kingdom.name, hex.name, what, False))
                world.emit(HexImprovementRemoved(hex.name, what, kingdom.name))
            else:
                raise _missing(hex.name, what)


def pick_work(world: World, word: str, *others: str) -> str:
    ids = (*_WAYS, *world.rule(IMPROVEMENTS), DISTRICT, *world.rule(BUILDINGS), *others)
    plurals = {f"{id[:-1]}ies" if id.endswith("y") else f"{id}s": id for id in ids}
    words = plurals | aliases(work_names) | _OTHER_WORDS
    return pick_id(word, ids, words, "unknown-work")


def _labels(kingdom: Kingdom, places: tuple[str, ...]) -> list[str]:
    towns = [town.name for town in kingdom.settlements]
    if not places and len(towns) != 1:
        raise Refusal.of("no-place")
    labels: list[str] = []
    for place in places or towns:
        if label := kingdom.locate(place):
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
    world.emit(LandWorked(kingdom.name, hex.name, what, True))
    world.emit(HexImproved(hex.name, what, kingdom.name))
    if not free:
        price = _improvement_price(world, kingdom, hex, what)
        use_limit(world, kingdom.name, "improvements")
        pay(world, kingdom.name, total(price), "improvement", hex.name, price)
        if row := world.rule(IMPROVEMENTS).get(what):
            change_unrest(world, kingdom.name, row.unrest, "building", what)


def _improvement_price(world: World, kingdom: Kingdom, hex: Hex, what: str) -> Trace:
    if is_water(world, hex):
        raise unsuitable(hex, what)
    if what == "road":
        return (groundwork(world, hex, "road"),)
    if what == "highway":
        _check_highway(world, kingdom, hex)
        road = groundwork(world, hex, "road")
        return road, rules.HIGHWAY_COST.gives(road.value * (world.rule(rules.HIGHWAY_COST) - 1))
    own = IMPROVEMENTS.gives(world.rule(IMPROVEMENTS)[what].cost, what)
    terms = (groundwork(world, hex, "farm"), own) if what == "farm" else (own,)
    return tuple(term for term in terms if term.value)


def _check_highway(world: World, kingdom: Kingdom, hex: Hex) -> None:
    if not hex.road:
        raise Refusal.of("no-road", hex=hex.name)
    if len(kingdom.hexes) < (least := world.rule(rules.HIGHWAY_HEXES)):
        raise Refusal.of(
            "highway-size",
            kingdom=kingdom.name,
            least=least,
            held=len(kingdom.hexes),
            rule=rules.HIGHWAY_HEXES.id,
        )


def _add_district(world: World, kingdom: Kingdom, hex: Hex, free: bool) -> None:
    town = _town(kingdom, hex)
    world.emit(DistrictsChanged(kingdom.name, town.name, town.hex, town.districts + 1))
    if not free:
        check_not_in_anarchy(world, kingdom)
        price = groundwork(world, hex, "settlement")
        pay(world, kingdom.name, price.value, "settlement", town.name, (price,))


def _raise_building(world: World, kingdom: Kingdom, hex: Hex, what: str, free: bool) -> None:
    town, row, name = _town(kingdom, hex), world.rule(BUILDINGS)[what], kingdom.name
    room = town.districts * world.rule(DISTRICT_LOTS) - lots_used(world, town)
    if row.lots > max(0, room):
        if not free:
            raise Refusal.of(
                "no-lots", place=town.name, lots=row.lots, room=max(0, room), rule=DISTRICT_LOTS.id
            )
        _add_district(world, kingdom, hex, free)
    world.emit(BuildingRaised(name, town.name, town.hex, what))
    if row.harbour and not hex.waterfront:
        world.emit(HexImproved(hex.name, "waterfront", name))
    if free:
        return
    if row.harbour and not any(is_water(world, near) for near in hexes_around(world, hex.name)):
        raise Refusal.of("no-waterfront", place=town.name, what=lazy_work(what))
    use_limit(world, name, "buildings")
    pay(world, name, row.cost, "building", town.name, (BUILDINGS.gives(row.cost, what),))
    if not (row.calms_once and what in town.buildings):
        change_unrest(world, name, row.unrest, "building", what)


def _pull_down(world: World, kingdom: Kingdom, town: Settlement, what: str) -> None:
    where = (kingdom.name, town.name, town.hex)
    if what == "settlement":
        world.emit(SettlementRazed(*where))
        world.emit(HexSettled(town.hex, None, kingdom.name))
    elif what == DISTRICT:
        if max(1, lots_used(world, town)) > (town.districts - 1) * world.rule(DISTRICT_LOTS):
            raise Refusal.of("districts-needed", place=town.name)
        world.emit(DistrictsChanged(*where, town.districts - 1))
    elif what in town.buildings:
        world.emit(BuildingDemolished(*where, what))
    else:
        raise _missing(town.name, what)
    left = world.get(Kingdom, kingdom.name).settlement_at(town.hex)
    if _has_harbour(world, town) and not (left and _has_harbour(world, left)):
        world.emit(HexImprovementRemoved(town.hex, "waterfront", kingdom.name))


def _has_harbour(world: World, town: Settlement) -> bool:
    return any(row.harbour for _id, row, _count in buildings_of(world, town.buildings))
