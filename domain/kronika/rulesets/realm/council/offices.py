"""Who serves, which roles are vacant, and what both do to a kingdom's attributes."""

from collections.abc import Iterator

from kronika.core import Modifier, Refusal, World
from kronika.rulesets.realm.council.rules import (
    ROLES,
    RULER,
    RULER_REACH,
    VACANCY,
    Role,
    lazy_role,
)
from kronika.rulesets.realm.kingdoms.rules import row_of
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Attribute, Kingdom, Leader


def serving(kingdom: Kingdom) -> list[Leader]:
    """Two wedded rulers both count while either is present."""
    present = {one.role for one in kingdom.leaders if not one.absent} - {"", *kingdom.unsettled}
    return [leader for leader in kingdom.leaders if leader.role in present]


def regent(world: World, kingdom: Kingdom) -> Leader | None:
    """Whoever stands in for a missing ruler."""
    leaders = serving(kingdom)
    if any(leader.role == RULER for leader in leaders):
        return None
    return next((one for one in leaders if row_of(world, ROLES, one.role).stands_in), None)


def vacancies(world: World, kingdom: Kingdom) -> dict[str, Role]:
    """Those that cost something. A kingdom that has never named a leader has none."""
    if not kingdom.council:
        return {}
    filled = {one.role for one in serving(kingdom)} | ({RULER} if regent(world, kingdom) else set())
    return {
        id: row
        for id, row in world.rule(ROLES).items()
        if id not in filled and any((row.economy, row.loyalty, row.stability, row.unrest, row.bars))
    }


def barred_by(world: World, kingdom: Kingdom, deed: str) -> str | None:
    """The vacant role without which the kingdom cannot do this."""
    return next((id for id, row in vacancies(world, kingdom).items() if deed in row.bars), None)


def check_not_barred(world: World, kingdom: Kingdom, deed: str) -> None:
    if role := barred_by(world, kingdom, deed):
        raise Refusal.of("role-vacant", kingdom=kingdom.name, role=lazy_role(role), rule=ROLES.id)


def bonus_of(world: World, leader: Leader) -> int:
    if (entered := dict(leader.bonuses).get(leader.role)) is not None:
        return entered
    row, known = row_of(world, ROLES, leader.role), dict(leader.abilities)
    best = max((known[id] for id in row.abilities if id in known), default=0)
    return (best // 2 if row.half else best) + leader.leadership


def lacks_bonus(world: World, leader: Leader) -> bool:
    """The game master has entered nothing from which it follows in his role."""
    abilities = row_of(world, ROLES, leader.role).abilities
    entered = leader.role in dict(leader.bonuses)
    return not entered and dict(leader.abilities).keys().isdisjoint(abilities)


def reach_of(world: World, kingdom: Kingdom, role: str) -> int:
    """How many attributes a leader who chooses may add to."""
    rows = world.rule(RULER_REACH) if role == RULER else {}
    return rows.get(max((n for n in rows if n <= len(kingdom.hexes)), default=0), 1)


def attributes_of(world: World, kingdom: Kingdom, leader: Leader) -> tuple[Attribute, ...]:
    if fixed := row_of(world, ROLES, leader.role).adds:
        return (fixed,)
    reach = reach_of(world, kingdom, leader.role)
    return ATTRIBUTES if reach >= len(ATTRIBUTES) else (leader.attributes or ATTRIBUTES[:1])[:reach]


def council_terms(world: World, kingdom: Kingdom, attribute: Attribute) -> Iterator[Modifier]:
    for leader in serving(kingdom):
        if attribute in attributes_of(world, kingdom, leader):
            yield ROLES.gives(bonus_of(world, leader), leader.role)
    for id, row in vacancies(world, kingdom).items():
        yield VACANCY.gives(getattr(row, attribute), id)
