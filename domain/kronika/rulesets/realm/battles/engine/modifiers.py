"""The numbers of a round: OM, DV, damage and the bonus to a Morale check, each with its trace."""

from collections.abc import Callable, Iterator, Sequence

from kronika.core import Modifier, Trace, total
from kronika.rulesets.realm.armies.ability_rows import Check
from kronika.rulesets.realm.armies.talents import Talent
from kronika.rulesets.realm.battles import rules
from kronika.rulesets.realm.battles.engine import talents
from kronika.rulesets.realm.battles.engine.field import Battlefield, Stance
from kronika.rulesets.realm.battles.state import AttackKind

DAMAGE_DIE = 4

ExtraDice = Callable[[Talent], int]


def offence(field: Battlefield, by: Stance, on: Stance, kind: AttackKind = "attack") -> Trace:
    army, tactic = field.armies[by.army], field.tactic(by.tactic)
    rides_them_down = army.mounted and not field.armies[on.army].mounted
    from_tactic = (
        tactic.om
        + tactic.mounted_om * rides_them_down
        + tactic.first_strike_om * by.first_strike
        + tactic.feint * (by.feint_on == on.army)
    )
    trace = (army.om if by.has_engines else army.om_without_engines) + some(
        rules.STRATEGIES.gives(field.strategy(by.strategy).om, by.strategy),
        rules.TACTICS.gives(from_tactic, by.tactic),
        *(
            rules.CONDITIONS.gives(row.om + row.ranged_om * by.ranged, id)
            for id, row in felt(field, by.army)
        ),
    )
    if field.plain:
        return trace
    ours, theirs = in_attack(field, by, on, kind)
    trace += talents.terms(ours, "om") + talents.terms(theirs, "foe_om")
    return talents.with_cuts(trace, ours, theirs)


def defence(field: Battlefield, by: Stance, on: Stance, kind: AttackKind = "attack") -> Trace:
    tactic = field.tactic(on.tactic)
    from_tactic = (
        tactic.dv
        + tactic.spellcaster_dv * field.armies[by.army].spellcaster
        + tactic.feint * (on.feint_on == by.army)
    )
    trace = field.armies[on.army].dv + some(
        rules.FORTIFICATION.gives(on.fortification),
        rules.STRATEGIES.gives(field.strategy(on.strategy).dv, on.strategy),
        rules.TACTICS.gives(from_tactic, on.tactic),
        *(rules.CONDITIONS.gives(row.dv, id) for id, row in felt(field, on.army)),
    )
    if field.plain:
        return trace
    theirs, ours = in_attack(field, by, on, kind)
    trace += talents.terms(ours, "dv") + talents.terms(theirs, "foe_dv")
    return talents.with_cuts(trace, ours, theirs, field.armies[on.army].defences)


def in_attack(
    field: Battlefield, by: Stance, on: Stance, kind: AttackKind
) -> tuple[Sequence[Talent], Sequence[Talent]]:
    """What holds for the attacker, and what for his target."""
    return (
        talents.in_force(field, by, on, "attacking", kind),
        talents.in_force(field, on, by, "defending", kind),
    )


def _mean(talent: Talent) -> int:
    return talent.effect.damage_dice * (DAMAGE_DIE + 1) // 2


def damage_by_face(
    field: Battlefield, kind: AttackKind, by: Stance, on: Stance, om: int, dv: int
) -> tuple[int, ...]:
    """An ability's dice count as their mean."""
    faces = range(1, 21)
    return tuple(total(damage(field, kind, by, on, n, om, dv, _mean) or ()) for n in faces)


def damage(
    field: Battlefield,
    kind: AttackKind,
    by: Stance,
    on: Stance,
    face: int,
    om: int,
    dv: int,
    dice: ExtraDice,
) -> Trace | None:
    """What an attack deals; None for a miss."""
    lucky = face == 20 and field.natural_twenty
    if face + om < dv and not lucky:
        return None
    ours, theirs = ((), ()) if field.plain else in_attack(field, by, on, kind)
    if face + om < dv:
        return _reduced((rules.NATURAL_TWENTY.gives(1),), ours, theirs)
    margin = (
        rules.MARGIN.gives(face + om - dv)
        if field.damage == "margin"
        else rules.DAMAGE.gives(om - dv, field.damage)
    )
    strategy = rules.STRATEGIES.gives(field.strategy(by.strategy).damage, by.strategy)
    terms = (margin, *some(strategy), *field.armies[by.army].damage)
    if ours:
        terms += talents.terms(ours, "damage")
    if (full := total(terms)) <= 0:
        if lucky:
            return _reduced((*terms, rules.NATURAL_TWENTY.gives(1 - full)), ours, theirs)
        return terms + some(rules.LEAST_DAMAGE.gives(-full))
    if not field.plain:
        supported = field.armies[by.army].ranged and not by.ranged
        snipers = rules.TACTICS.gives(field.tactic(by.tactic).melee_damage * supported, by.tactic)
        rolled = (talent.gives(dice(talent)) for talent in ours if talent.effect.damage_dice)
        terms = talents.with_cuts(terms + some(snipers, *rolled), (), theirs)
        full = total(terms)
    for id, row in field.conditions.items():
        if row.halves_damage and full > 0:
            lost = some(rules.CONDITIONS.gives(max(1, full // 2) - full, id))
            terms += talents.with_cuts(lost, ours, ()) if ours else lost
            break
    return _reduced(terms, ours, theirs) if ours or theirs else terms


def _reduced(terms: Trace, ours: Sequence[Talent], theirs: Sequence[Talent]) -> Trace:
    shares = [(one, one.effect.deals) for one in ours] + [(one, one.effect.takes) for one in theirs]
    for talent, share in shares:
        terms += some(talent.gives(total(terms) * share // 100 - total(terms)))
    return terms


def nerve(field: Battlefield, own: Stance, *checks: Check, foe: Stance | None = None) -> Trace:
    """The bonus to a Morale check."""
    trace = field.armies[own.army].morale + some(
        rules.TACTICS.gives(field.tactic(own.tactic).morale, own.tactic)
    )
    if field.plain:
        return trace
    return trace + talents.check_terms(talents.in_force(field, own, foe), ("morale", *checks))


def felt(field: Battlefield, army: int) -> Iterator[tuple[str, rules.Condition]]:
    sees = field.armies[army].darkvision
    return ((id, row) for id, row in field.conditions.items() if not (row.dark and sees))


def some(*terms: Modifier) -> Trace:
    return tuple(term for term in terms if term.value)
