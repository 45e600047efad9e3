"""A kingdom's derived statistics, each as a trace."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import wraps

from kronika.core import Modifier, Origin, Rule, Trace, World, total
from kronika.core.i18n import N_
from kronika.rulesets.realm.council.offices import barred_by, council_terms
from kronika.rulesets.realm.kingdoms import rules
from kronika.rulesets.realm.kingdoms.settlements import (
    at_least_zero,
    buildings_of,
    counted,
    lots_used,
    settlement_trace,
)
from kronika.rulesets.realm.kingdoms.sites import land_terms
from kronika.rulesets.realm.kingdoms.state import EDICTS, Attribute, Edict, Kingdom
from kronika.rulesets.realm.lasting.state import effect_terms

ENTERED = Rule("realm.kingdom-entered", Origin.GAME_MASTER, N_("as the game master entered"))
OVERRIDE = Rule("realm.kingdom-override", Origin.GAME_MASTER, N_("overridden by the game master"))
LOST_ARMY = Rule("realm.kingdom-lost-army", Origin.BASE_GAME, N_("army lost"))
HEXES = Rule("realm.kingdom-hexes", Origin.BASE_GAME, N_("hexes held"))
DISTRICTS = Rule("realm.kingdom-districts", Origin.BASE_GAME, N_("districts"))
NO_REFUND = Rule("realm.kingdom-no-refund", Origin.BASE_GAME, N_("upkeep is never below 0"))
NO_REFUND.is_bound = True

Statistic = Callable[[World, Kingdom], Trace]
_Terms = Callable[[World, Kingdom], Iterator[Modifier]]

STATISTICS: dict[str, Statistic] = {}


def _statistic(id: str) -> Callable[[_Terms], Statistic]:
    """Make a trace of the terms that count, unless the game master overrode the whole."""

    def register(terms: _Terms) -> Statistic:
        @wraps(terms)
        def trace(world: World, kingdom: Kingdom) -> Trace:
            if (value := dict(kingdom.overrides).get(id)) is not None:
                return (OVERRIDE.gives(value),)
            return tuple(term for term in terms(world, kingdom) if term.value)

        STATISTICS[id] = trace
        return trace

    return register


@_statistic("economy")
def economy(world: World, kingdom: Kingdom) -> Iterator[Modifier]:
    yield from _common_terms(world, kingdom, "economy")
    stance = rules.row_of(world, rules.MILITARISM, kingdom.militarism)
    yield rules.MILITARISM.gives(stance.economy, kingdom.militarism)
    yield from land_terms(world, kingdom, "economy")


@_statistic("loyalty")
def loyalty(world: World, kingdom: Kingdom) -> Iterator[Modifier]:
    yield from _common_terms(world, kingdom, "loyalty")
    yield from land_terms(world, kingdom, "loyalty")
    for town in (town for town in kingdom.settlements if town.beast):
        for id, row, _count in buildings_of(world, town):
            yield rules.BUILDINGS.gives(row.beast_share and town.beast // row.beast_share, id)
    excess = under_arms(kingdom)[0] - total(soldier_limit(world, kingdom))
    if excess > 0 and (people := total(population(world, kingdom))) > 0:
        started_percents = -(-excess * 100 // people)
        yield rules.OVER_RECRUITMENT.gives(started_percents * world.rule(rules.OVER_RECRUITMENT))
    for enlisted in kingdom.armies:
        if enlisted.mercenary:
            yield rules.MERCENARIES.gives(world.rule(rules.MERCENARIES), enlisted.army)


@_statistic("stability")
def stability(world: World, kingdom: Kingdom) -> Iterator[Modifier]:
    yield from _common_terms(world, kingdom, "stability")
    yield from land_terms(world, kingdom, "stability")


@_statistic("control-dc")
def control_dc(world: World, kingdom: Kingdom) -> Iterator[Modifier]:
    yield rules.CONTROL_DC.gives(world.rule(rules.CONTROL_DC))
    yield HEXES.gives(len(kingdom.hexes))
    yield DISTRICTS.gives(kingdom.districts)
    yield from effect_terms(kingdom.effects, "control-dc")


@_statistic("upkeep")
def own_upkeep(world: World, kingdom: Kingdom) -> Iterator[Modifier]:
    """What the kingdom itself costs a turn, without its armies."""
    if kingdom.simple:
        return
    terms = (
        HEXES.gives(len(kingdom.hexes)),
        DISTRICTS.gives(kingdom.districts),
        *(_edict_term(world, kingdom, e, _edict_level(world, kingdom, e).upkeep) for e in EDICTS),
        *land_terms(world, kingdom, "upkeep"),
    )
    if reliefs := [id for id, row, _n in buildings_of(world, kingdom) if row.halves_promotion]:
        cost = _edict_level(world, kingdom, "promotion").upkeep
        terms += (rules.BUILDINGS.gives(cost // 2 - cost, reliefs[0]),)
    terms += effect_terms(kingdom.effects, "upkeep")
    for share in effect_terms(kingdom.effects, "upkeep-percent"):
        terms += (Modifier(share.rule, max(0, total(terms)) * share.value // 100, share.detail),)
    yield from terms
    yield NO_REFUND.gives(max(0, -total(terms)))


@_statistic("population")
def population(world: World, kingdom: Kingdom) -> Iterator[Modifier]:
    yield ENTERED.gives(kingdom.population)
    yield from effect_terms(kingdom.effects, "population")
    if lots := sum(lots_used(world, town, peopled=True) for town in kingdom.settlements):
        yield rules.LOT_POPULATION.gives(lots * world.rule(rules.LOT_POPULATION))


@_statistic("lore")
def lore(world: World, kingdom: Kingdom) -> Iterator[Modifier]:
    """The sum of all its settlements'."""
    sums: Counter[tuple[str, str]] = Counter()
    for town in kingdom.settlements:
        for term in settlement_trace(world, kingdom, town, "lore"):
            sums[term.rule, term.detail] += term.value
    yield from (Modifier(rule, value, detail) for (rule, detail), value in sorted(sums.items()))


@_statistic("fame")
def fame(world: World, kingdom: Kingdom) -> Iterator[Modifier]:
    yield from _renown(world, kingdom, "fame", ("lore", "society"))


@_statistic("infamy")
def infamy(world: World, kingdom: Kingdom) -> Iterator[Modifier]:
    yield from _renown(world, kingdom, "infamy", ("corruption", "crime"))


@_statistic("soldier-limit")
def soldier_limit(world: World, kingdom: Kingdom) -> Iterator[Modifier]:
    yield _share(world, kingdom, rules.row_of(world, rules.MILITARISM, kingdom.militarism).soldiers)


@_statistic("elite-limit")
def elite_limit(world: World, kingdom: Kingdom) -> Iterator[Modifier]:
    yield _share(world, kingdom, rules.row_of(world, rules.MILITARISM, kingdom.militarism).elites)


def under_arms(kingdom: Kingdom) -> tuple[int, int]:
    """The soldiers that count toward the limit, and the elites among them."""
    own = [enlisted for enlisted in kingdom.armies if not enlisted.mercenary]
    return sum(t.soldiers for t in own), sum(t.soldiers for t in own if t.elite)


def new_milestones(world: World, kingdom: Kingdom) -> list[int]:
    """Sizes that it has reached, and that no turn's end has recorded yet."""
    reached = (size for size in world.rule(rules.MILESTONES) if size <= len(kingdom.hexes))
    return [size for size in reached if size not in dict(kingdom.milestones)]


def _share(world: World, kingdom: Kingdom, percent: int) -> Modifier:
    return rules.MILITARISM.gives(
        total(population(world, kingdom)) * percent // 100, kingdom.militarism
    )


def _common_terms(world: World, kingdom: Kingdom, attribute: Attribute) -> Iterator[Modifier]:
    yield ENTERED.gives(getattr(kingdom, attribute))
    if not kingdom.simple:
        for edict in EDICTS:
            value = getattr(_edict_level(world, kingdom, edict), attribute)
            if value > 0 and edict != "taxes" and barred_by(world, kingdom, edict):
                continue
            yield _edict_term(world, kingdom, edict, value)
            if (edict, attribute) == ("taxes", "loyalty") and value < 0:
                yield from _tax_relief(world, kingdom, -value)
    for id, row, count in buildings_of(world, kingdom):
        yield rules.BUILDINGS.gives(getattr(row, attribute) * count, id)
    for loss in kingdom.losses:
        yield LOST_ARMY.gives(getattr(loss, attribute), loss.army)
    halves = kingdom.alignment.split("-") if kingdom.alignment else []
    for id, leaning, count in counted(world, rules.ALIGNMENTS, (halves * 2)[:2]):
        yield rules.ALIGNMENTS.gives(getattr(leaning, attribute) * count, id)
    yield from council_terms(world, kingdom, attribute)
    yield from effect_terms(kingdom.effects, attribute)


def _renown(world: World, kingdom: Kingdom, which: str, modifiers: tuple[str, str]) -> Trace:
    militarism = rules.row_of(world, rules.MILITARISM, kingdom.militarism)
    towns = sum(
        total(settlement_trace(world, kingdom, town, modifier))
        for town in kingdom.settlements
        for modifier in modifiers
    )
    divisor = world.rule(rules.RENOWN_DIVISOR)
    sizes = (*kingdom.milestones, *((n, kingdom.renown) for n in new_milestones(world, kingdom)))
    terms = (
        ENTERED.gives(getattr(kingdom, which)),
        *(
            rules.BUILDINGS.gives(getattr(row, which, 0) * count, id)
            for id, row, count in buildings_of(world, kingdom)
        ),
        rules.RENOWN_DIVISOR.gives(towns // divisor, f"{towns}/{divisor}"),
        rules.MILITARISM.gives(getattr(militarism, which), kingdom.militarism),
        *(rules.MILESTONES.gives(1, str(size)) for size, renown in sizes if renown == which),
        *effect_terms(kingdom.effects, which),
    )
    return at_least_zero(terms)


def _tax_relief(world: World, kingdom: Kingdom, penalty: int) -> list[Modifier]:
    reliefs = [id for id, row, _count in buildings_of(world, kingdom) if row.halves_tax_penalty]
    return [rules.BUILDINGS.gives(penalty - penalty // 2, id) for id in reliefs[:1]]


def _level(world: World, kingdom: Kingdom, edict: Edict) -> int:
    """With nobody to collect them, taxes are as if there were none."""
    level: int = getattr(kingdom, edict)
    return 0 if edict == "taxes" and barred_by(world, kingdom, edict) else level


def _edict_level(world: World, kingdom: Kingdom, edict: Edict) -> rules.EdictLevel:
    return rules.row_of(world, rules.EDICT_TABLES[edict], _level(world, kingdom, edict))


def _edict_term(world: World, kingdom: Kingdom, edict: Edict, value: int) -> Modifier:
    return rules.EDICT_TABLES[edict].gives(value, str(_level(world, kingdom, edict)))
