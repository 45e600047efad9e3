"""A kingdom's part in the end of a turn: checks, income, its own upkeep, Unrest and events."""

from msgspec.structs import replace

from kronika.core import Origin, Rule, Slot, World, total
from kronika.core.i18n import N_
from kronika.rulesets.realm.kingdoms import attributes, rules
from kronika.rulesets.realm.kingdoms.effects import change_unrest, make_check, receive, transfer_hex
from kronika.rulesets.realm.kingdoms.events import EventRolled, LimitsRenewed, UnrestRolled
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Kingdom
from kronika.rulesets.realm.land.labels import position
from kronika.rulesets.realm.lasting.engine import expire
from kronika.rulesets.realm.lasting.state import effect_terms

FIXED_INCOME = Rule("realm.kingdom-income", Origin.GAME_MASTER, N_("fixed income"))

_NARROW_FAILURE = 4
_UNREST_DIE = 4


def run_economies(world: World) -> None:
    """Each kingdom's income and its own upkeep. It also renews the turn's limits."""
    for kingdom in world.every(Kingdom):
        name, income = kingdom.name, kingdom.income
        if kingdom.used or kingdom.checks:
            world.emit(LimitsRenewed(name))
        if kingdom.dormant:
            continue
        for term in effect_terms(kingdom.effects, "income"):
            receive(
                world, name, term.value, "income", trace=(replace(term, value=abs(term.value)),)
            )
        if income is not None:
            receive(world, name, income, "income", trace=(FIXED_INCOME.gives(income),))
            continue
        _keep_order(world, kingdom)
        _collect(world, world.get(Kingdom, name))
        upkeep = attributes.own_upkeep(world, kingdom)
        receive(world, name, -total(upkeep), "kingdom-upkeep", trace=upkeep)
        _stir_unrest(world, world.get(Kingdom, name))
        _lose_a_hex(world, world.get(Kingdom, name))
        expire(world, world.get(Kingdom, name), only_early=True)
        _roll_for_event(world, kingdom)


def _slot(world: World, kingdom: Kingdom, purpose: str) -> Slot:
    return Slot(Kingdom.stream(kingdom.name), 0, world.turn, purpose)


def _keep_order(world: World, kingdom: Kingdom) -> None:
    name = kingdom.name
    bonus = 0 if kingdom.unrest else world.rule(rules.CALM_BONUS)
    slot = _slot(world, kingdom, "stability")
    check = make_check(world, kingdom, "stability", slot, brings=lambda _total, ok: bonus * ok)
    if check.passed and not kingdom.unrest:
        receive(world, name, bonus, "calm", trace=(rules.CALM_BONUS.gives(bonus),))
    elif check.passed:
        change_unrest(world, name, -1, "stability")
    elif check.dc - check.total <= _NARROW_FAILURE:
        change_unrest(world, name, 1, "stability")
    else:
        throw = world.throw(name, _slot(world, kingdom, "unrest"), _UNREST_DIE)
        world.emit(UnrestRolled(name, throw))
        change_unrest(world, name, throw.total, "stability")


def _collect(world: World, kingdom: Kingdom) -> None:
    divisor, slot = world.rule(rules.TAX_DIVISOR), _slot(world, kingdom, "taxes")
    check = make_check(world, kingdom, "economy", slot, brings=lambda n, _ok: max(0, n // divisor))
    taxes = check.bp_by_face[check.throw.total - 1]
    trace = (rules.TAX_DIVISOR.gives(taxes, f"{check.total}/{divisor}"),)
    receive(world, kingdom.name, taxes, "taxes", trace=trace)
    works = tuple(
        rules.IMPROVEMENTS.gives(row.income * count, id)
        for id, row, count in attributes.improvements_of(world, kingdom)
        if row.income
    )
    receive(world, kingdom.name, total(works), "industry", trace=works)


def _stir_unrest(world: World, kingdom: Kingdom) -> None:
    if kingdom.treasury < 0:
        change_unrest(world, kingdom.name, world.rule(rules.DEBT_UNREST), "debt")
    for attribute in ATTRIBUTES:
        if total(attributes.STATISTICS[attribute](world, kingdom)) < 0:
            unrest = world.rule(rules.WEAKNESS_UNREST)
            change_unrest(world, kingdom.name, unrest, "weakness", attribute)


def _lose_a_hex(world: World, kingdom: Kingdom) -> None:
    """Bare land goes first and settlements last; among equals, the highest label."""
    if kingdom.hexes and kingdom.unrest >= world.rule(rules.SECESSION):
        lost = max(
            attributes.hexes_of(world, kingdom),
            key=lambda hex: (not hex.settlement, not hex.improvements, position(hex.name)),
        )
        transfer_hex(world, lost, None, "unrest")


def _roll_for_event(world: World, kingdom: Kingdom) -> None:
    chance = world.rule(rules.EVENT_CHANCE_AFTER_QUIET if kingdom.quiet else rules.EVENT_CHANCE)
    throw = world.throw(kingdom.name, _slot(world, kingdom, "event"), 100)
    world.emit(EventRolled(kingdom.name, throw, chance, throw.total <= chance))
