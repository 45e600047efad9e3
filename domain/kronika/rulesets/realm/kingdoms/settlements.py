"""What follows from a settlement's buildings: its lots, its size and its statistics."""

from collections import Counter
from collections.abc import Iterable

from kronika.core import HouseRule, Origin, Rule, Trace, World, total
from kronika.core.i18n import N_
from kronika.rulesets.realm.incidents.state import blocking
from kronika.rulesets.realm.kingdoms import rules
from kronika.rulesets.realm.kingdoms.buildings import ANY_BUILDING, Building
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement
from kronika.rulesets.realm.lasting.state import effect_terms

NEVER_NEGATIVE = Rule("realm.never-negative", Origin.BASE_GAME, N_("it is never below 0"))
NEVER_NEGATIVE.is_bound = True

Counts = list[tuple[str, rules.R, int]]  # (id, row, how many)


def counted(
    world: World, table: HouseRule[dict[str, rules.R]], ids: Iterable[str]
) -> Counts[rules.R]:
    """Each kind among these buildings or improvements, with its row and its count."""
    if not (counts := sorted(Counter(ids).items())):
        return []
    rows = world.rule(table)
    return [(id, rows.get(id) or rules.row_of(world, table, id), n) for id, n in counts]


def buildings_of(world: World, place: Kingdom | Settlement | None) -> Counts[Building]:
    """Those that work: a damaged one gives nothing."""
    return counted(world, rules.BUILDINGS, place.working if place else ())


def lots_used(world: World, town: Settlement, *, peopled: bool = False) -> int:
    standing = counted(world, rules.BUILDINGS, town.buildings)

    def hosts(row: Building) -> int:
        own = ((id, n) for id, other, n in standing if other.lots and not other.shares)
        return sum(n for id, n in own if id in row.shares or ANY_BUILDING in row.shares)

    return sum(
        row.lots * (max(0, count - hosts(row)) if row.shares else count)
        for _id, row, count in standing
        if not (peopled and row.empty)
    )


def free_lots(world: World, town: Settlement) -> int:
    taken = lots_used(world, town) + len(blocking(world, town.hex, "lot"))
    return max(0, town.districts * world.rule(rules.DISTRICT_LOTS) - taken)


def size_of(world: World, town: Settlement) -> tuple[str, rules.Size]:
    lots, sizes = lots_used(world, town), world.rule(rules.SETTLEMENT_SIZES).items()
    return max(sizes, key=lambda size: (size[1].lots <= lots, size[1].lots))


def settlement_trace(world: World, kingdom: Kingdom, town: Settlement, statistic: str) -> Trace:
    """One of the six modifiers, `defence` or `base-value`."""
    column = statistic.replace("-", "_")
    militarism = rules.row_of(world, rules.MILITARISM, kingdom.militarism)
    government = rules.row_of(world, rules.GOVERNMENTS, kingdom.government)
    terms = (
        *(
            rules.BUILDINGS.gives(getattr(row, column) * count, id)
            for id, row, count in buildings_of(world, town)
        ),
        rules.GOVERNMENTS.gives(getattr(government, column, 0), kingdom.government),
        rules.MILITARISM.gives(getattr(militarism, column, 0), kingdom.militarism),
        *effect_terms(kingdom.effects_in(town), statistic),
    )
    trace = tuple(term for term in terms if term.value)
    if statistic == "base-value":
        id, size = size_of(world, town)
        if total(trace) > size.base_value:
            trace += (rules.SETTLEMENT_SIZES.gives(size.base_value - total(trace), id),)
    return trace if statistic in rules.MODIFIERS else at_least_zero(trace)


def at_least_zero(trace: Trace) -> Trace:
    return trace if total(trace) >= 0 else (*trace, NEVER_NEGATIVE.gives(-total(trace)))
