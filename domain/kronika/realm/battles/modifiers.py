"""What is added to a round's rolls, term by term."""

from collections.abc import Iterator

from kronika.core.rules import Modifier, Trace, total
from kronika.realm.battles import rules
from kronika.realm.battles.field import Field, Stance
from kronika.realm.battles.tables import CONDITIONS, STRATEGIES, TACTICS, Condition


def offence(field: Field, by: Stance, on: Stance) -> Trace:
    army, tactic = field.armies[by.army], field.tactic(by.tactic)
    rides_them_down = army.mounted and not field.armies[on.army].mounted
    from_tactic = (
        tactic.om
        + tactic.mounted_om * rides_them_down
        + tactic.first_strike_om * by.first_strike
        + tactic.feint * (by.feint_on == on.army)
    )
    return (army.om if by.has_engines else army.om_without_engines) + _some(
        STRATEGIES.gives(field.strategy(by.strategy).om, by.strategy),
        TACTICS.gives(from_tactic, by.tactic),
        *(
            CONDITIONS.gives(row.om + row.ranged_om * by.ranged, id)
            for id, row in _felt(field, by.army)
        ),
    )


def defence(field: Field, by: Stance, on: Stance) -> Trace:
    tactic = field.tactic(on.tactic)
    from_tactic = (
        tactic.dv
        + tactic.spellcaster_dv * field.armies[by.army].spellcaster
        + tactic.feint * (on.feint_on == by.army)
    )
    return field.armies[on.army].dv + _some(
        rules.FORTIFICATION.gives(on.fortification),
        STRATEGIES.gives(field.strategy(on.strategy).dv, on.strategy),
        TACTICS.gives(from_tactic, on.tactic),
        *(CONDITIONS.gives(row.dv, id) for id, row in _felt(field, on.army)),
    )


def hits(face: int, om: int, dv: int) -> bool:
    return face + om >= dv


def damage_by_face(field: Field, by: Stance, om: int, dv: int) -> tuple[int, ...]:
    return tuple(total(damage(field, by, face, om, dv) or ()) for face in range(1, 21))


def damage(field: Field, by: Stance, face: int, om: int, dv: int) -> Trace | None:
    """What an attack deals; None for a miss."""
    if not hits(face, om, dv):
        return None
    margin = (
        rules.MARGIN.gives(face + om - dv)
        if field.damage == "margin"
        else rules.DAMAGE.gives(om - dv, field.damage)
    )
    strategy = STRATEGIES.gives(field.strategy(by.strategy).damage, by.strategy)
    terms = (margin, *_some(strategy), *field.armies[by.army].damage)
    full = total(terms)
    if full <= 0:
        return terms + _some(rules.LEAST_DAMAGE.gives(-full))
    for id, row in field.conditions.items():
        if row.halves_damage:
            return terms + _some(CONDITIONS.gives(max(1, full // 2) - full, id))
    return terms


def nerve(field: Field, army: int, tactic: str) -> Trace:
    """The bonus to a Morale check."""
    return field.armies[army].morale + _some(TACTICS.gives(field.tactic(tactic).morale, tactic))


def cover(field: Field, army: int) -> Trace:
    """The bonus to withdraw."""
    return _some(*(CONDITIONS.gives(row.withdraw, id) for id, row in _felt(field, army)))


def _felt(field: Field, army: int) -> Iterator[tuple[str, Condition]]:
    sees = field.armies[army].darkvision
    return ((id, row) for id, row in field.conditions.items() if not (row.dark and sees))


def _some(*terms: Modifier) -> Trace:
    return tuple(term for term in terms if term.value)
