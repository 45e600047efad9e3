"""A kingdom's part in the end of a turn: its Income, Event and Upkeep phases."""

from collections.abc import Callable

from msgspec.structs import replace

from kronika.core import Origin, Rule, World, total
from kronika.core.i18n import N_
from kronika.rulesets.realm.council import offices
from kronika.rulesets.realm.council.rules import HARSHNESS, ROLES
from kronika.rulesets.realm.incidents.engine import continue_incidents, draw_if_due
from kronika.rulesets.realm.kingdoms import attributes, borders, events, rules
from kronika.rulesets.realm.kingdoms.effects import (
    change_unrest,
    in_anarchy,
    make_check,
    receive,
    roll_unrest,
    turn_slot,
)
from kronika.rulesets.realm.kingdoms.settlements import (
    buildings_of,
    lots_used,
    settlement_trace,
    size_of,
)
from kronika.rulesets.realm.kingdoms.sites import land_terms
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Kingdom
from kronika.rulesets.realm.lasting.engine import expire, give_effect
from kronika.rulesets.realm.lasting.state import Effect, effect_terms

FIXED_INCOME = Rule("realm.kingdom-income", Origin.GAME_MASTER, N_("fixed income"))

_NARROW_FAILURE = 4
_UNREST_DIE = 4

Step = Callable[[World, Kingdom], None]


def run_economies(world: World) -> None:
    """All that comes before the armies are paid. It also renews the turn's limits."""
    for kingdom in world.every(Kingdom):
        name, income = kingdom.name, kingdom.income
        if kingdom.used or kingdom.checks:
            world.emit(events.LimitsRenewed(name))
        if kingdom.ended or kingdom.dormant:
            continue
        for term in effect_terms(kingdom.effects, "income"):
            size = replace(term, value=abs(term.value))
            receive(world, name, term.value, "income", trace=(size,))
        if income is not None:
            receive(world, name, income, "income", trace=(FIXED_INCOME.gives(income),))
        elif world.rule(rules.BOOK_TURN):
            _run(world, name, _collect, event_phase, *(_PAYMENT if kingdom.hexes else ()))
        else:
            _run(world, name, _keep_order, _collect, _pay, _mind_debt, *_UNREST, event_phase)


def close_upkeep(world: World) -> None:
    """What the book's Upkeep phase does once the armies are paid."""
    for kingdom in world.every(Kingdom):
        if not (kingdom.simple or kingdom.ended or kingdom.dormant):
            late = world.rule(rules.BOOK_TURN) and len(kingdom.hexes) > 0
            _run(world, kingdom.name, *(_UNREST if late else ()), borders.keep_together)


def take_census(world: World) -> None:
    for kingdom in world.every(Kingdom) if world.rule(rules.CENSUS) else ():
        for size in attributes.new_milestones(world, kingdom):
            world.emit(events.MilestoneReached(kingdom.name, size, kingdom.renown))
        world.emit(census_of(world, world.get(Kingdom, kingdom.name)))


def census_of(world: World, kingdom: Kingdom) -> events.CensusTaken:
    counted = (*ATTRIBUTES, "fame", "infamy", "population", "upkeep")
    towns = (
        events.TownCount(
            town.name,
            town.hex,
            size_of(world, town)[0],
            town.districts,
            lots_used(world, town),
            lots_used(world, town, peopled=True) * world.rule(rules.LOT_POPULATION),
            total(settlement_trace(world, kingdom, town, "base-value")),
            total(settlement_trace(world, kingdom, town, "defence")),
        )
        for town in kingdom.settlements
    )
    figures = {id: total(attributes.STATISTICS[id](world, kingdom)) for id in counted}
    return events.CensusTaken(kingdom.name, settlements=tuple(towns), **figures)


def _run(world: World, kingdom: str, *steps: Step) -> None:
    for step in steps:
        step(world, world.get(Kingdom, kingdom))


def _collect(world: World, kingdom: Kingdom) -> None:
    if role := offices.barred_by(world, kingdom, "taxes"):
        world.emit(events.TaxesMissed(kingdom.name, role))
        return
    divisor, slot = world.rule(rules.TAX_DIVISOR), turn_slot(world, kingdom, "taxes")
    check = make_check(world, kingdom, "economy", slot, brings=lambda n, _ok: max(0, n // divisor))
    taxes = check.bp_by_face[check.throw.total - 1]
    trace = (rules.TAX_DIVISOR.gives(taxes, f"{check.total}/{divisor}"),)
    receive(world, kingdom.name, taxes, "taxes", trace=trace)
    works = tuple(term for term in land_terms(world, kingdom, "income") if term.value)
    receive(world, kingdom.name, total(works), "industry", trace=works)


def event_phase(world: World, kingdom: Kingdom) -> None:
    expire(world, kingdom, only_early=True)
    if world.stood is not None:  # a kept correction leaves events as they fell, with their BP
        return
    continue_incidents(world, kingdom)
    chance = world.rule(rules.EVENT_CHANCE_AFTER_QUIET if kingdom.quiet else rules.EVENT_CHANCE)
    throw = world.throw(kingdom.name, turn_slot(world, kingdom, "event"), 100)
    world.emit(events.EventRolled(kingdom.name, throw, chance, throw.total <= chance))
    draw_if_due(world, kingdom.name, due=throw.total <= chance)


def _keep_order(world: World, kingdom: Kingdom) -> None:
    name = kingdom.name
    bonus = 0 if kingdom.unrest else world.rule(rules.CALM_BONUS)
    slot = turn_slot(world, kingdom, "stability")
    check = make_check(world, kingdom, "stability", slot, brings=lambda _total, ok: bonus * ok)
    if check.passed and not kingdom.unrest:
        receive(world, name, bonus, "calm", trace=(rules.CALM_BONUS.gives(bonus),))
    elif check.passed:
        change_unrest(world, name, -1, "stability")
    elif check.dc - check.total <= _NARROW_FAILURE:
        change_unrest(world, name, 1, "stability")
    else:
        change_unrest(world, name, roll_unrest(world, kingdom, "unrest", _UNREST_DIE), "stability")


def _pay(world: World, kingdom: Kingdom) -> None:
    """Granaries keep the farms' surplus, and give it out when the treasury falls short."""
    upkeep = attributes.own_upkeep(world, kingdom)
    granaries = {id: row.stores * n for id, row, n in buildings_of(world, kingdom) if row.stores}
    surplus = sum(term.value for term in upkeep if term.rule == attributes.NO_REFUND.id)
    stores = min(kingdom.stores + surplus, sum(granaries.values()))
    if drawn := min(stores, max(0, total(upkeep) - max(0, kingdom.treasury))):
        upkeep += (rules.BUILDINGS.gives(-drawn, min(granaries)),)
    if stores - drawn != kingdom.stores:
        world.emit(events.StoresChanged(kingdom.name, kingdom.stores, stores - drawn))
    receive(world, kingdom.name, -total(upkeep), "kingdom-upkeep", trace=upkeep)


def _mind_debt(world: World, kingdom: Kingdom) -> None:
    if kingdom.treasury < 0:
        change_unrest(world, kingdom.name, world.rule(rules.DEBT_UNREST), "debt")


def _mind_vacancies(world: World, kingdom: Kingdom) -> None:
    if regent := offices.regent(world, kingdom):
        check = make_check(world, kingdom, "loyalty", turn_slot(world, kingdom, "regency"))
        change_unrest(world, kingdom.name, int(not check.passed), "regency", regent.role)
    for id, row in offices.vacancies(world, kingdom).items():
        change_unrest(world, kingdom.name, row.unrest, "vacancy", id)


def _mind_weakness(world: World, kingdom: Kingdom) -> None:
    for attribute in ATTRIBUTES:
        if total(attributes.STATISTICS[attribute](world, kingdom)) < 0:
            unrest = world.rule(rules.WEAKNESS_UNREST)
            change_unrest(world, kingdom.name, unrest, "weakness", attribute)


def _enforce(world: World, kingdom: Kingdom) -> None:
    if kingdom.enforcer != "on" or not kingdom.unrest or in_anarchy(world, kingdom):
        return
    rows = ((one.role, rules.row_of(world, ROLES, one.role)) for one in offices.serving(kingdom))
    for role, row in [one for one in rows if one[1].calms][:1]:
        change_unrest(world, kingdom.name, -row.calms, "enforcer", role)
        calmer = world.get(Kingdom, kingdom.name)
        if not make_check(world, calmer, "loyalty", turn_slot(world, calmer, "enforcer")).passed:
            harshness = Effect(role, (("loyalty", -1),), rule=HARSHNESS.id)
            give_effect(world, calmer, harshness, stack=True)


_PAYMENT: tuple[Step, ...] = (_keep_order, _pay, _mind_debt)
_UNREST: tuple[Step, ...] = (_mind_vacancies, _mind_weakness, _enforce, borders.lose_a_hex)
