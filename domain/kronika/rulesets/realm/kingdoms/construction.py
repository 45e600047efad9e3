"""Raising, upgrading, damaging and pulling down what stands in a settlement."""

from kronika.core import Modifier, Origin, Refusal, Rule, Trace, World, total
from kronika.core.i18n import N_, _
from kronika.rulesets.realm.council.offices import check_not_barred
from kronika.rulesets.realm.kingdoms import effects, events, rules, town_events
from kronika.rulesets.realm.kingdoms.buildings import Building
from kronika.rulesets.realm.kingdoms.improvements import groundwork
from kronika.rulesets.realm.kingdoms.names import lazy_work
from kronika.rulesets.realm.kingdoms.requirements import check_building, check_site_ready
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, DISTRICT_LOTS, row_of
from kronika.rulesets.realm.kingdoms.settlements import buildings_of, counted, free_lots, lots_used
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement, Trial
from kronika.rulesets.realm.land.events import HexImproved, HexImprovementRemoved, HexSettled
from kronika.rulesets.realm.land.features import FEATURES, RUIN
from kronika.rulesets.realm.land.state import Hex

RUBBLE = Rule("realm.rubble", Origin.BASE_GAME, N_("rubble"))
REPAIR = Rule("realm.repair", Origin.BASE_GAME, N_("repair, at half the price"))
RUBBLE.wording = lambda id: f"{_(RUBBLE.title)} ({lazy_work(id)})"
REPAIR.wording = lambda id: f"{_(REPAIR.title)} ({lazy_work(id)})"
_RUBBLE_SHARE = 4


def add_district(world: World, kingdom: Kingdom, town: Settlement, *, free: bool) -> None:
    world.emit(events.DistrictsChanged(kingdom.name, town.name, town.hex, town.districts + 1))
    if free:
        return
    effects.check_not_in_anarchy(world, kingdom)
    check_not_barred(world, kingdom, "district")
    if world.rule(rules.FULL_DISTRICTS) and (room := free_lots(world, town)):
        rule = rules.FULL_DISTRICTS.id
        raise Refusal.of("district-not-full", place=town.name, room=room, rule=rule)
    price = groundwork(world, world.get(Hex, town.hex), "settlement")
    effects.pay(world, kingdom.name, price.value, "settlement", town.name, (price,))


def raise_building(
    world: World,
    kingdom: Kingdom,
    town: Settlement,
    what: str,
    *,
    free: bool,
    waive: bool = False,
    old: str = "",
) -> None:
    """`old` is a building that it is an upgrade of, or else one whose rubble it is built on."""
    row, name, hex = row_of(world, BUILDINGS, what), kingdom.name, world.get(Hex, town.hex)
    where = name, town.name, town.hex
    upgrade = old in town.working and what in row_of(world, BUILDINGS, old).upgrades_to
    rest = town.without(old, whole=True) if upgrade else town
    lots = lots_used(world, rest.with_building(what)) - lots_used(world, rest)
    if lots > (room := free_lots(world, rest)):
        if not free:
            raise Refusal.of(
                "no-lots", place=town.name, lots=lots, room=room, rule=DISTRICT_LOTS.id
            )
        add_district(world, kingdom, town, free=True)
    if upgrade:
        world.emit(town_events.BuildingUpgraded(*where, old, what))
    else:
        world.emit(events.BuildingRaised(*where, what))
    if row.harbour and not hex.waterfront:
        world.emit(HexImproved(hex.name, "waterfront", name))
    price: Trace = (BUILDINGS.gives(row.cost, what),)
    if upgrade:
        price += (BUILDINGS.gives(-min(row.cost, row_of(world, BUILDINGS, old).cost), old),)
    else:
        price += _on_rubble(world, kingdom, town, what, old)
    if free:
        return
    if not waive:
        check_site_ready(world, town)
        check_building(world, rest, what)
    _count_building(world, kingdom, town, what, row)
    if price[-1] != RUBBLE.gives(-(row.cost // 2), what):  # a price is halved only once
        price += _halved(world, kingdom, rest, what, total(price))
    effects.pay(world, name, total(price), "building", town.name, price)
    if not (row.calms_once and what in town.buildings):
        effects.change_unrest(world, name, row.unrest, "building", what)


def _on_rubble(world: World, kingdom: Kingdom, town: Settlement, what: str, old: str) -> Trace:
    """Half off for the same kind. Another gets its lots' share of a quarter of the old price."""
    row, old = row_of(world, BUILDINGS, what), old or what
    if not (left := town.rubble.count(old)):
        return ()
    was = row_of(world, BUILDINGS, old)
    lots = min(left, max(1, row.lots))
    world.emit(town_events.RubbleCleared(kingdom.name, town.name, town.hex, old, lots))
    if old == what and lots >= row.lots:
        return (RUBBLE.gives(-(row.cost // 2), old),)
    share = was.cost * min(lots, max(1, was.lots)) // (_RUBBLE_SHARE * max(1, was.lots))
    return (RUBBLE.gives(-min(share, max(0, row.cost - 1)), old),)


def _halved(world: World, kingdom: Kingdom, town: Settlement, what: str, price: int) -> Trace:
    """A ruin in the hex serves before a building's discount. Either is then spent."""
    hex = world.get(Hex, town.hex)
    if f"{RUIN}:{what}" in hex.features:
        effects.set_feature(world, hex, RUIN, present=False)
        return (FEATURES.gives(-(price // 2), RUIN),)
    terms: tuple[Modifier, ...] = ()
    if giver := discount_for(world, town, what):
        world.emit(town_events.DiscountUsed(kingdom.name, town.name, town.hex, giver, what))
        terms = (rules.DISCOUNTS.gives(-(price // 2), giver),)
    if RUIN in hex.features:  # an order throws no dice, so this comes back at the turn's end
        effects.set_feature(world, hex, RUIN, present=False)
        world.emit(events.TrialSet(kingdom.name, Trial("ruin", town.hex, price + total(terms))))
    return terms


def discount_for(world: World, town: Settlement, what: str) -> str | None:
    """The building whose unspent discount halves this one's price."""
    rule = world.rule(rules.DISCOUNTS)
    for id, row, count in buildings_of(world, town) if rule != "none" else ():
        spent = [kind for giver, kind in town.discounts if giver == id]
        if what in row.halves and count > (spent.count(what) if rule == "each" else len(spent)):
            return id
    return None


def _count_building(
    world: World, kingdom: Kingdom, town: Settlement, what: str, row: Building
) -> None:
    """Hold it against the turn's limit, unless it is the first dwelling or comes with another."""
    effects.check_not_in_anarchy(world, kingdom)
    if kingdom.simple:
        return
    used, mark = kingdom.used, f"{town.hex}:{what}"
    if row.dwelling and world.rule(rules.FREE_DWELLING) and "dwelling" not in used:
        world.emit(events.DeedCounted(kingdom.name, "dwelling"))
    elif row.comes_with and used.count(f"{town.hex}:{row.comes_with}") > used.count(mark):
        world.emit(events.DeedCounted(kingdom.name, mark))
    else:
        effects.use_limit(world, kingdom.name, "buildings")
    companions = (one.comes_with for one in world.rule(BUILDINGS).values())
    if world.rule(rules.FREE_DWELLING) and what in companions:
        world.emit(events.DeedCounted(kingdom.name, mark))


def pull_down(world: World, kingdom: Kingdom, town: Settlement, what: str, *, free: bool) -> None:
    where = (kingdom.name, town.name, town.hex)
    if what == "settlement":
        world.emit(events.SettlementRazed(*where))
        world.emit(HexSettled(town.hex, None, kingdom.name))
    elif what == "district":
        if max(1, lots_used(world, town)) > (town.districts - 1) * world.rule(DISTRICT_LOTS):
            raise Refusal.of("districts-needed", place=town.name)
        world.emit(events.DistrictsChanged(*where, town.districts - 1))
    else:
        check_stands(town, what)
        world.emit(events.BuildingDemolished(*where, what))
        if not free and (cost := world.rule(rules.DEMOLITION)):
            effects.use_limit(world, kingdom.name, "buildings")
            price = (rules.DEMOLITION.gives(cost),)
            effects.pay(world, kingdom.name, cost, "building", town.name, price)
    _follow_harbour(world, kingdom, town)


def damage_building(world: World, kingdom: Kingdom, town: Settlement, what: str) -> None:
    check_stands(town, what)
    if what not in town.working:
        raise Refusal.of("already-damaged", place=town.name, what=lazy_work(what))
    world.emit(town_events.BuildingDamaged(kingdom.name, town.name, town.hex, what))


def destroy_building(
    world: World, kingdom: Kingdom, town: Settlement, what: str, *, unrest: bool = True
) -> None:
    check_stands(town, what)
    lots = row_of(world, BUILDINGS, what).lots
    world.emit(town_events.BuildingDestroyed(kingdom.name, town.name, town.hex, what, lots or 1))
    if unrest:
        effects.change_unrest(
            world, kingdom.name, lots * world.rule(rules.LOST_LOT), "rubble", what
        )
    _follow_harbour(world, kingdom, town)


def repair_building(
    world: World, kingdom: Kingdom, town: Settlement, what: str, *, free: bool
) -> None:
    if what not in town.damaged:
        raise Refusal.of("not-damaged", place=town.name, what=lazy_work(what))
    world.emit(town_events.BuildingRepaired(kingdom.name, town.name, town.hex, what))
    if not free:
        effects.check_not_in_anarchy(world, kingdom)
        price = REPAIR.gives(-(-row_of(world, BUILDINGS, what).cost // 2), what)
        effects.pay(world, kingdom.name, price.value, "building", town.name, (price,))


def check_stands(town: Settlement, what: str) -> None:
    if what not in town.buildings:
        raise Refusal.of("nothing-built", place=town.name, what=lazy_work(what))


def _follow_harbour(world: World, kingdom: Kingdom, before: Settlement) -> None:
    def has_harbour(town: Settlement | None) -> bool:
        rows = counted(world, BUILDINGS, town.buildings if town else ())
        return any(row.harbour for _id, row, _count in rows)

    left = world.get(Kingdom, kingdom.name).settlement_at(before.hex)
    if has_harbour(before) and not has_harbour(left):
        world.emit(HexImprovementRemoved(before.hex, "waterfront", kingdom.name))
