"""What a building asks of its settlement, and an improvement of its hex."""

from collections import Counter
from collections.abc import Iterable

from kronika.core import Refusal, World
from kronika.core.lazy_text import LazyText, lazy_join
from kronika.rulesets.realm.kingdoms import rules, sites
from kronika.rulesets.realm.kingdoms.buildings import Building
from kronika.rulesets.realm.kingdoms.names import lazy_site, lazy_work
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS
from kronika.rulesets.realm.kingdoms.settlements import counted
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement
from kronika.rulesets.realm.land.rules import lazy_terrain
from kronika.rulesets.realm.land.state import Hex, hexes_around


def check_site_ready(world: World, town: Settlement) -> None:
    if town.ready and world.turn < town.ready:
        rule = rules.SITE_TURNS.id
        raise Refusal.of("site-not-ready", place=town.name, turn=town.ready, rule=rule)


def check_building(world: World, town: Settlement, what: str) -> None:
    """`town` is without the new building, and without any that it replaces."""
    row, facts = world.rule(BUILDINGS)[what], {"place": town.name, "what": lazy_work(what)}
    if row.harbour and not sites.has_water(world, town):
        raise Refusal.of("no-waterfront", place=town.name, what=lazy_work(what))
    if row.needs and set(row.needs).isdisjoint(town.working):
        raise Refusal.of("needs-building", **facts, needs=_any_of(row.needs), rule=BUILDINGS.id)
    _check_site(world, world.get(Hex, town.hex), what, row.on, BUILDINGS.id)
    if not world.rule(rules.BUILDING_NEEDS):
        return
    rule = rules.BUILDING_NEEDS.id
    if row.one_per and town.buildings.count(what) >= (most := _most(world, town, row)):
        if row.one_per == "settlement":
            raise Refusal.of("one-a-settlement", **facts, rule=rule)
        raise Refusal.of("districts-limit", **facts, most=most, rule=rule)
    if row.waterside and not sites.has_water(world, town):
        raise Refusal.of("needs-water", **facts, rule=rule)
    if row.adjoins:
        wanted = _neighbours(row)
        unused = _served(world, town, (*town.buildings, what)) - _served(
            world, town, town.buildings
        )
        if unused < wanted:
            needs = _any_of(row.adjoins)
            raise Refusal.of(
                "needs-dwelling", **facts, needs=needs, count=wanted - unused, rule=rule
            )


def _most(world: World, town: Settlement, row: Building) -> int:
    if row.one_per == "border":
        return sites.land_borders(world, town)
    return town.districts if row.one_per == "district" else 1


def _neighbours(row: Building) -> int:
    return max(1, row.neighbours) * bool(row.adjoins)


def _served(world: World, town: Settlement, buildings: Iterable[str]) -> int:
    """How many of these buildings' needs for a dwelling are met. The choosiest choose first."""
    unused: Counter[str] = Counter()
    for id, row, count in counted(world, BUILDINGS, town.working):
        unused[row.serves_as or id] += count
    served = 0
    for _id, row, count in sorted(
        counted(world, BUILDINGS, buildings), key=lambda n: len(n[1].adjoins)
    ):
        wanted = _neighbours(row) * count
        for kind in row.adjoins:
            taken = min(wanted, unused[kind])
            unused[kind] -= taken
            wanted -= taken
            served += taken
    return served


def check_improvement(world: World, kingdom: Kingdom, hex: Hex, what: str) -> None:
    row, rule = world.rule(IMPROVEMENTS)[what], IMPROVEMENTS.id
    facts = {"hex": hex.name, "what": lazy_work(what), "rule": rule}
    for needs in (row.on, sites.WATERED if sites.ground_of(hex) in row.dry else ()):
        _check_site(world, hex, what, needs, rule)
    if rival := next((id for id in hex.improvements if id in row.excludes), None):
        raise Refusal.of("rival-work", **facts, other=lazy_work(rival))
    if row.near:
        around = hexes_around(world, hex.name)
        found = {trait for one in (hex, *around) for trait in sites.own_traits(world, one)}
        alike = sum(what in one.improvements and one.owner == kingdom.name for one in around)
        if found.isdisjoint(row.near) and not 0 < row.or_beside <= alike:
            wanted = lazy_join(", ", *map(lazy_site, row.near))
            raise Refusal.of("nothing-near", **facts, needs=wanted, count=row.or_beside)
    if row.conduit and not sites.is_spring(hex):
        fed = sites.flowing(world, sites.hexes_of(world, kingdom), what)
        if not any(near.name in fed for near in hexes_around(world, hex.name)):
            raise Refusal.of("no-spring", **facts)


def _check_site(world: World, hex: Hex, what: str, needs: tuple[str, ...], rule: str) -> None:
    traits = sites.traits if "coast" in needs else sites.own_traits
    if needs and traits(world, hex).isdisjoint(needs):
        facts = {"hex": hex.name, "what": lazy_work(what), "terrain": lazy_terrain(hex.terrain)}
        choices = lazy_join(", ", *map(lazy_site, needs))
        raise Refusal.of("wrong-site", **facts, needs=choices, rule=rule)


def _any_of(buildings: Iterable[str]) -> LazyText:
    return lazy_join(", ", *map(lazy_work, buildings))
