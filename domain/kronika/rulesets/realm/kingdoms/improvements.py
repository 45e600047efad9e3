"""Building and removing roads, farms and the other improvements of a hex."""

from typing import Literal

from kronika.core import Modifier, Refusal, Trace, World, total
from kronika.core.names import find_id
from kronika.rulesets.realm.council.offices import check_not_barred
from kronika.rulesets.realm.kingdoms import effects, events, rules
from kronika.rulesets.realm.kingdoms.names import lazy_work
from kronika.rulesets.realm.kingdoms.requirements import check_improvement
from kronika.rulesets.realm.kingdoms.rules import GROUNDWORK, IMPROVEMENTS, Groundwork
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.events import HexImproved, HexImprovementRemoved
from kronika.rulesets.realm.land.features import OLD_BRIDGE, RIVER
from kronika.rulesets.realm.land.rules import lazy_terrain
from kronika.rulesets.realm.land.state import Hex, built_on, is_water


def stands(hex: Hex, what: str) -> bool:
    return what in built_on(hex) or (what == "road" and hex.road)


def improve(
    world: World, kingdom: Kingdom, hex: Hex, what: str, *, free: bool, waive: bool = False
) -> None:
    if stands(hex, what):
        if free:
            return
        raise Refusal.of("already-built", hex=hex.name, what=lazy_work(what))
    row = world.rule(IMPROVEMENTS).get(what)
    old = row.replaces if row and row.replaces in hex.improvements else None
    if old:
        remove(world, kingdom, hex, old)
    world.emit(events.LandWorked(kingdom.name, hex.name, what, True))
    world.emit(HexImproved(hex.name, what, kingdom.name))
    if free:
        return
    if is_water(world, hex) and not (row and "water" in row.on):
        raise _unsuitable(hex, what)
    price = _price(world, hex, what) if row else _way_price(world, kingdom, hex, what)
    if old:
        price += (IMPROVEMENTS.gives(-min(total(price), total(_price(world, hex, old))), old),)
    if not waive:
        check_not_barred(world, kingdom, what)
        if row:
            check_improvement(world, kingdom, hex, what)
    effects.use_limit(world, kingdom.name, "improvements")
    effects.pay(world, kingdom.name, total(price), "improvement", hex.name, price)
    if row:
        effects.change_unrest(world, kingdom.name, row.unrest, "building", what)


def remove(world: World, kingdom: Kingdom, hex: Hex, what: str) -> None:
    if not stands(hex, what):
        raise Refusal.of("nothing-built", place=hex.name, what=lazy_work(what))
    world.emit(events.LandWorked(kingdom.name, hex.name, what, False))
    world.emit(HexImprovementRemoved(hex.name, what, kingdom.name))


def _price(world: World, hex: Hex, what: str) -> Trace:
    row = rules.row_of(world, IMPROVEMENTS, what)
    ground = (groundwork(world, hex, "farm"),) if what == "farm" else ()
    in_roads = row.roads * groundwork(world, hex, "road", what).value if row.roads else 0
    terms = (*ground, IMPROVEMENTS.gives(row.cost + in_roads, what))
    return tuple(term for term in terms if term.value)


def _way_price(world: World, kingdom: Kingdom, hex: Hex, what: str) -> Trace:
    if what == "highway":
        _check_highway(world, kingdom, hex)
    price: Trace = (groundwork(world, hex, "road"),)
    if what == "highway":
        price += (rules.HIGHWAY_COST.gives(total(price) * (world.rule(rules.HIGHWAY_COST) - 1)),)
    if hex.has(RIVER) and not hex.has(OLD_BRIDGE) and world.rule(rules.BRIDGES):
        price += (rules.BRIDGES.gives(total(price)),)
    return price


def _check_highway(world: World, kingdom: Kingdom, hex: Hex) -> None:
    if not hex.road:
        raise Refusal.of("no-road", hex=hex.name)
    rule, held = rules.HIGHWAY_HEXES, len(kingdom.hexes)
    if held < (least := world.rule(rule)):
        raise Refusal.of("highway-size", kingdom=kingdom.name, least=least, held=held, rule=rule.id)


def groundwork(
    world: World, hex: Hex, work: Literal["road", "farm", "settlement"], called: str = ""
) -> Modifier:
    """The price of a road, a farm or a settlement on this terrain."""
    rows = world.rule(GROUNDWORK)
    row = hex.terrain if hex.terrain in rows else find_id(hex.terrain, rows) or ""
    price: int | None = getattr(rows.get(row, Groundwork()), work)
    if price is None:
        raise _unsuitable(hex, called or work)
    return GROUNDWORK.gives(price, hex.terrain)


def _unsuitable(hex: Hex, work: str) -> Refusal:
    terrain, what = lazy_terrain(hex.terrain), lazy_work(work)
    return Refusal.of("bad-terrain", hex=hex.name, terrain=terrain, what=what, rule=GROUNDWORK.id)
