"""Building and demolishing: settlements, districts, buildings, roads and other improvements."""

from typing import Self

from kronika.core import Command, Refusal, Value, World, check_range
from kronika.core.i18n import _
from kronika.core.lazy_text import lazy_text
from kronika.core.names import new_name, pick_id, suggestion
from kronika.core.own_names import own_words
from kronika.rulesets.realm.armies.quarters import check_not_besieged
from kronika.rulesets.realm.incidents.state import check_open_to_builders
from kronika.rulesets.realm.kingdoms import construction, effects, events, improvements, rules
from kronika.rulesets.realm.kingdoms.commands.land import locate, own_hex
from kronika.rulesets.realm.kingdoms.names import aliases, lazy_work, work_names
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS
from kronika.rulesets.realm.kingdoms.settlements import counted
from kronika.rulesets.realm.kingdoms.sites import ground_of
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement
from kronika.rulesets.realm.kingdoms.town_events import SitePrepared
from kronika.rulesets.realm.land.events import HexSettled
from kronika.rulesets.realm.land.features import BUILDING, among
from kronika.rulesets.realm.land.labels import expand_labels, read_position
from kronika.rulesets.realm.land.state import Hex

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
        "fishery": "łowiska",
        "arena": "arenę",
        "cistern": "cysternę",
        "dance-hall": "brothel tancbudę zamtuz",
        "foundry": "hutę",
        "guildhall": "guild-hall gildia gildię",
        "inn": "gospodę zajazd",
        "market": "targ rynek",
        "mansion": "rezydencję",
        "mill": "młyny",
        "mint": "mennicę",
        "moat": "fosę",
        "noble-villa": "villa willę",
        "shrine": "kapliczkę",
        "tannery": "garbarnię",
        "tavern": "karczmę tawerna tawernę",
        "tenement": "kamienicę kamienice",
        "theater": "theatre",
    }.items()
    for word in words.split()
}


class Spending(Value, frozen=True):
    cost: int
    treasury: int

    @classmethod
    def since(cls, world: World, before: Kingdom) -> Self:
        treasury = world.get(Kingdom, before.name).treasury
        return cls(before.treasury - treasury, treasury)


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
        if not kingdom.settlements and world.rule(rules.LOST_LAND):
            effects.choose(world, kingdom, "capital", hex.name, name)
        _take_in(world, kingdom, hex)
        if self.free:
            return Spending(0, kingdom.treasury)
        check_open_to_builders(world, hex.name)
        price = improvements.groundwork(world, hex, "settlement")
        effects.use_limit(world, kingdom.name, "foundings")
        effects.pay(world, kingdom.name, price.value, "settlement", name, (price,))
        turns = world.rule(rules.SITE_TURNS)
        if wait := turns.get(hex.terrain, turns.get(ground_of(hex), 0)):
            world.emit(SitePrepared(kingdom.name, name, hex.name, world.turn + wait))
        return Spending.since(world, kingdom)


class BuildWorks(Command[Spending], frozen=True):
    """Build in each of the places: hexes, or settlements by name.

    With no place, it is the kingdom's only settlement. `free` enters what stands already: it
    costs nothing, meets no limit and leaves Unrest alone. `waive` only passes its requirements.
    """

    topic = "kingdom.build.2"
    formerly = (("kingdom.build.1", lambda old: old | {"waive": False}),)

    kingdom: str
    what: str
    places: tuple[str, ...] = ()
    count: int = 1
    free: bool = False
    waive: bool = False

    def decide(self, world: World) -> Spending:
        before = world.get(Kingdom, self.kingdom)
        what, leave = pick_work(world, self.what), {"free": self.free, "waive": self.waive}
        check_range(COUNT, self.count, 1, MOST_AT_ONCE)
        for label in sites_of(world, before, self.places) * self.count:
            kingdom = world.get(Kingdom, before.name)
            hex = own_hex(world, kingdom, label)
            if not self.free:
                check_not_besieged(world, kingdom, hex.name)
            if not (self.free or self.waive):
                check_open_to_builders(world, hex.name)
            if what == "district":
                construction.add_district(world, kingdom, town_at(kingdom, hex), free=self.free)
            elif _is_building(world, hex, what):
                town = town_at(kingdom, hex)
                construction.raise_building(world, kingdom, town, what, old="", **leave)
            else:
                improvements.improve(world, kingdom, hex, what, **leave)
        return Spending.since(world, before)


class DemolishWorks(Command[None], frozen=True):
    """Remove an improvement, a building, a district or a whole settlement. Nothing is repaid.

    `free` spares the price and the limit that rules may set on demolishing a building.
    """

    topic = "kingdom.demolish.2"
    formerly = (("kingdom.demolish.1", lambda old: old | {"free": False}),)

    kingdom: str
    what: str
    places: tuple[str, ...] = ()
    free: bool = False

    def decide(self, world: World) -> None:
        what = pick_work(world, self.what, "settlement")
        for label in sites_of(world, world.get(Kingdom, self.kingdom), self.places):
            kingdom = world.get(Kingdom, self.kingdom)
            hex = own_hex(world, kingdom, label)
            in_town = what in ("district", "settlement") or _is_building(world, hex, what)
            if in_town and what not in hex.improvements:
                construction.pull_down(world, kingdom, town_at(kingdom, hex), what, free=self.free)
            else:
                improvements.remove(world, kingdom, hex, what)


def pick_work(world: World, word: str, *more: str) -> str:
    tables = world.rule(IMPROVEMENTS), world.rule(BUILDINGS)
    if word in ("road", "highway") or any(word in table for table in tables):
        return word
    ids = dict.fromkeys(
        ("road", "highway", *world.rule(IMPROVEMENTS), "district", *world.rule(BUILDINGS), *more)
    )
    plurals = {f"{id[:-1]}ies" if id.endswith("y") else f"{id}s": id for id in ids}
    words = plurals | aliases(work_names) | _OTHER_WORDS | own_work_words(world)
    return pick_id(word, ids, words, "unknown-work", lazy_work)


def own_work_words(world: World) -> dict[str, str]:
    return own_words(world.rule(IMPROVEMENTS)) | own_words(world.rule(BUILDINGS))


def check_town_name(world: World, kingdom: Kingdom, name: str) -> None:
    if kingdom.locate(name) or read_position(name):
        raise Refusal.of("place-exists", name=name)
    if town := kingdom.settlement_at(locate(world, kingdom, name)):
        raise Refusal.of("former-name", name=name, holder=town.name)


def sites_of(world: World, kingdom: Kingdom, places: tuple[str, ...]) -> list[str]:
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


def town_at(kingdom: Kingdom, hex: Hex) -> Settlement:
    if (town := kingdom.settlement_at(hex.name)) is None:
        raise Refusal.of("no-settlement", hex=hex.name)
    return town


def _is_building(world: World, hex: Hex, what: str) -> bool:
    """A watchtower is a building in a settlement, and an improvement anywhere else."""
    in_the_open = not hex.settlement and what in world.rule(IMPROVEMENTS)
    return what in world.rule(BUILDINGS) and not in_the_open


def _take_in(world: World, kingdom: Kingdom, hex: Hex) -> None:
    """What stood in the open becomes a part of the new settlement."""
    buildings = [one.partition(":")[2] for one in among(hex.features, [BUILDING]) if ":" in one]
    if buildings:
        effects.set_feature(world, hex, BUILDING, present=False)
    for id, row, _count in counted(world, IMPROVEMENTS, hex.improvements):
        if row.becomes:
            improvements.remove(world, kingdom, hex, id)
            buildings += row.becomes
    for id in buildings:
        kingdom = world.get(Kingdom, kingdom.name)
        construction.raise_building(world, kingdom, town_at(kingdom, hex), id, free=True)
