"""The steps of a round that leave marks: abilities are used, and afflictions come and go."""

from collections.abc import Iterable

from msgspec.structs import replace

from kronika.core import total
from kronika.rulesets.realm.armies.ability_rows import Check
from kronika.rulesets.realm.battles.engine import talents
from kronika.rulesets.realm.battles.engine.field import Battlefield, DiceTable, RoundPlan, Stance
from kronika.rulesets.realm.battles.engine.modifiers import nerve
from kronika.rulesets.realm.battles.engine.talents import (
    BEGINS,
    RESISTED,
    SUFFERS,
    USED,
    USING,
    count_of,
    in_force,
    with_mark,
)
from kronika.rulesets.realm.battles.state import NOBODY, ArmyStanding, CheckKind, Marks

# These last a round, and only a stance holds them.
BLED, PANIC = "bled", "panic"
RESIST_BASE = 10


def morale_check(
    table: DiceTable, kind: CheckKind, own: Stance, check: Check, needs: tuple[int, ...]
) -> tuple[bool, ...]:
    """A new tactic and a new strategy share a die, but pass or fail separately."""
    if talents.passes(in_force(table.field, own), check):
        return (True,) * len(needs)
    bonus = nerve(table.field, own, *[check] * (check != "morale"))
    result = table.throw(own.army, kind) + total(bonus)
    table.checked(kind, own.army, bonus, needs)
    return tuple(result >= need for need in needs)


def bare(army: int, tactic: str, ranged: bool = False, marks: Marks = ()) -> Stance:
    """Enough of a stance for a check, so that the odds can share its chances."""
    return Stance(army, ranged, NOBODY, tactic, marks=marks)


def passing_marks(field: Battlefield, army: int, standing: ArmyStanding, ranged: bool) -> Marks:
    """Its marks, and what is true of it in this round alone."""
    if field.plain:
        return ()
    combatant, marks = field.armies[army], standing.marks
    now = {
        "first-melee": not ranged and not standing.strategy,
        "in-ambush": combatant.ambusher and not standing.engaged,
        "half-hp": 2 * standing.hp <= combatant.max_hp,
    }
    for fact in (fact for fact, true in now.items() if true and fact in field.asked):
        marks = with_mark(marks, fact)
    return marks


def lasting_marks(field: Battlefield, army: int, marks: Marks) -> Marks:
    """Those that outlive the round in which they counted."""
    rows = {USING + id: row.lasts for id, row in talents.powers(field, army).items()}
    rows |= {SUFFERS + id: row.lasts for id, row in field.afflictions.items()}
    return tuple(
        mark
        for mark in marks
        if mark.id.startswith((USED, RESISTED)) or rows.get(mark.id) == "battle"
    )


def open_round(
    table: DiceTable, army: int, standing: ArmyStanding, plan: RoundPlan, ranged: bool
) -> ArmyStanding:
    """Wounds bleed, abilities are used, and healing follows. It may be left at 0 HP."""
    field = table.field
    standing = _bleed(table, army, standing)
    if not standing.hp:
        return standing
    marks, rows = standing.marks, talents.powers(field, army)
    for id in plan.uses:
        target = NOBODY if plan.target is None else plan.target
        marks = with_mark(with_mark(marks, USING + id, target), BEGINS + id)
        if rows[id].times:
            marks = with_mark(marks, USED + (rows[id].group or id), stacks=True)
        table.used(army, id)
    standing = replace(standing, marks=marks)
    now = bare(army, standing.tactic, ranged, passing_marks(field, army, standing, ranged))
    offered, full = talents.terms(in_force(field, now), "heal"), field.armies[army].max_hp
    if (hp := min(full, standing.hp + total(offered))) <= standing.hp:
        return standing
    table.mended(army, offered)
    return replace(standing, hp=hp)


def _bleed(table: DiceTable, army: int, standing: ArmyStanding) -> ArmyStanding:
    """Wounds of several kinds roll one die, for the worst of them."""
    field = table.field
    own = in_force(field, bare(army, standing.tactic, marks=standing.marks))
    wounds = [
        (row.die, sum(one.amount(one.effect.eases.get(id, 0)) for one in own), id)
        for id, _mark in talents.afflictions_of(field, standing.marks)
        if (row := field.afflictions[id]).die
    ]
    if not wounds:
        return standing
    sides, eased, id = max(wounds, key=lambda wound: wound[0] - 2 * wound[1])
    lost = max(0, table.throw(army, "bleed", sides) - eased)
    table.bled(army, id, lost)
    marks = with_mark(standing.marks, BLED) if lost else standing.marks
    return replace(standing, hp=max(0, standing.hp - lost), marks=marks)


def inflicted(field: Battlefield, by: Stance, on: Stance, comes: str) -> tuple[str, ...]:
    """The afflictions that come in this way from one army to another, which is not immune."""
    ids = [talent.effect.inflicts for talent in in_force(field, by, on, "attacking")]
    ids.append(field.tactic(by.tactic).inflicts)
    immune = {id for one in in_force(field, on, by, "defending") for id in one.effect.immune}
    rows = field.afflictions
    coming = [id for id in ids if id in rows and rows[id].comes == comes and id not in immune]
    return tuple(id for n, id in enumerate(coming) if rows[id].stacks or id not in coming[:n])


def afflict(
    table: DiceTable, own: Stance, marks: Marks, coming: Iterable[tuple[str, int]]
) -> tuple[Marks, bool]:
    """Its marks once these afflictions have come, each from an army; and whether it panics."""
    field, panics = table.field, False
    for id, by in coming:
        row = field.afflictions[id]
        if row.check:
            if 0 < row.immune_after <= count_of(marks, RESISTED + id):
                continue
            need = RESIST_BASE + field.armies[by].acr
            if table.stage(morale_check, "resist", own, row.check, (need,))[0]:
                marks = with_mark(marks, RESISTED + id, stacks=True) if row.immune_after else marks
                continue
            panics |= talents.is_afraid(field, own.marks)
        source = by if row.against else NOBODY
        before, marks = marks, with_mark(marks, SUFFERS + id, source, stacks=row.stacks)
        if marks != before:
            table.afflicted(own.army, id, by)
    return marks, panics


def beset(table: DiceTable, own: Stance, coming: tuple[tuple[str, int], ...]) -> Stance:
    """What its enemies do to it by facing it, as with a taunt."""
    marks, panics = afflict(table, own, own.marks, coming)
    return replace(own, marks=with_mark(marks, PANIC) if panics else marks)
