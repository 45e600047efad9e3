"""Which abilities, boons and afflictions hold at one moment of a round, and what they add."""

from collections.abc import Iterable, Iterator, Sequence

from kronika.core import Modifier, Trace
from kronika.rulesets.realm.armies.abilities import AFFLICTIONS
from kronika.rulesets.realm.armies.ability_rows import Ability, Check, holds
from kronika.rulesets.realm.armies.talents import Talent
from kronika.rulesets.realm.battles import rules
from kronika.rulesets.realm.battles.engine.field import Battlefield, Stance, Standings
from kronika.rulesets.realm.battles.state import NOBODY, Mark, Marks

USING, USED, BEGINS, SUFFERS, RESISTED = "using:", "used:", "begins:", "suffers:", "resisted:"

_TERMS = {
    rules.FORTIFICATION.id: "fortification",
    rules.GROUND.id: "terrain",
    rules.ADVANTAGE.id: "advantage",
}


def count_of(marks: Marks, id: str) -> int:
    return sum(mark.count for mark in marks if mark.id == id)


def with_mark(marks: Marks, id: str, army: int = NOBODY, *, stacks: bool = False) -> Marks:
    same = [mark for mark in marks if (mark.id, mark.army) == (id, army)]
    count = 1 + sum(mark.count for mark in same) * stacks
    kept = (*(mark for mark in marks if mark not in same), Mark(id, count, army))
    return tuple(sorted(kept, key=lambda mark: (mark.id, mark.army)))


def afflictions_of(field: Battlefield, marks: Marks) -> Iterator[tuple[str, Mark]]:
    """One whose row has left the table has no effect."""
    for mark in marks:
        if mark.id.startswith(SUFFERS) and (id := mark.id[len(SUFFERS) :]) in field.afflictions:
            yield id, mark


def is_afraid(field: Battlefield, marks: Marks) -> bool:
    return any(field.afflictions[id].frightens for id, _mark in afflictions_of(field, marks))


def _facts(
    field: Battlefield, own: Stance, foe: Stance | None, more: Iterable[str]
) -> frozenset[str]:
    army = field.armies[own.army]
    marked = {mark.id for mark in own.marks}
    now = {
        "at-range" if own.ranged else "in-melee": True,
        f"tactic:{own.tactic}": True,
        "fortified": own.fortification > 0,
        "siege-engines": own.has_engines,
        "after-feint": own.feint_on != NOBODY,
        "idle": not own.attacks,
    }
    in_use = (talent for talent in army.talents if USING + talent.id in marked)
    aimed = (mark.id for mark in (foe.marks if foe else ()) if mark.army == own.army)
    return army.facts.union(
        marked,
        more,
        (fact for fact, true in now.items() if true),
        (word for talent in in_use for word in talent.effect.counts_as),
        (f"object-of:{id.partition(':')[2]}" for id in aimed),
    )


def in_force(
    field: Battlefield, own: Stance, foe: Stance | None = None, role: str = "", roll: str = ""
) -> Sequence[Talent]:
    """With no foe, those that ask something of one are left out."""
    if not (field.armies[own.army].talents or own.marks):
        return ()
    key = own, foe, role, roll
    if (found := field.known.get(key)) is None:
        rolled = [f"roll:{roll}"]
        ours = _facts(field, own, foe, [role, *rolled])
        theirs = foe and _facts(field, foe, own, rolled)
        # Several enemies may have brought one affliction about, and it counts once.
        suffered = {
            id: Talent(AFFLICTIONS.id, id, field.afflictions[id], times=mark.count)
            for id, mark in afflictions_of(field, own.marks)
        }
        holding = [
            talent
            for talent in (*field.armies[own.army].talents, *suffered.values())
            if (not talent.must_be_used or USING + talent.id in ours)
            and holds(talent.effect.when, ours)
            and (holds(talent.effect.against, theirs) if theirs else not talent.effect.against)
        ]
        barred = {id for talent in holding for id in talent.effect.bars}
        # A strategy and a boon may share an id, and the strategy is what is meant.
        barred -= field.strategies.keys()
        found = field.known[key] = [talent for talent in holding if talent.id not in barred]
    return found


def terms(talents: Iterable[Talent], column: str) -> Trace:
    on_sheet = column in ("om", "dv")
    counted = (talent for talent in talents if not (on_sheet and talent.constant))
    return _summed((talent, talent.amount(getattr(talent.effect, column))) for talent in counted)


def potion_terms(talents: Iterable[Talent]) -> Trace:
    """What makes potions heal more does so whether or not it is in use."""
    return terms(talents, "potion")


def check_terms(talents: Iterable[Talent], checks: Sequence[Check]) -> Trace:
    return _summed(
        (talent, talent.amount(talent.effect.checks.get(check, 0)))
        for talent in talents
        for check in checks
    )


def _summed(amounts: Iterable[tuple[Talent, int]]) -> Trace:
    """The parts of one row are one term."""
    sums: dict[tuple[str, str], int] = {}
    for talent, value in amounts:
        key = talent.rule, talent.title or talent.id
        sums[key] = sums.get(key, 0) + value
    return tuple(Modifier(rule, value, id) for (rule, id), value in sums.items() if value)


def passes(talents: Iterable[Talent], check: Check) -> bool:
    return any({check, "morale"} & set(talent.effect.passes) for talent in talents)


def with_cuts(
    trace: Trace,
    own: Sequence[Talent],
    foes: Sequence[Talent],
    defences: Sequence[tuple[str, int]] = (),
) -> Trace:
    """An army's abilities cut its own penalties, and its foe's cut its bonuses."""
    cuts: list[Modifier] = []
    for term in trace:
        cutters = [talent for talent in (own if term.value < 0 else foes) if talent.effect.cuts]
        name = _TERMS.get(term.rule, term.detail.partition(rules.BETWEEN_NAMES)[0])
        parts = _parts(abs(term.value), defences if name == "fortification" else ())
        sign = 1 if term.value < 0 else -1
        offers = (talent.gives(sign * _cut(talent, name, parts)) for talent in cutters)
        best = max(offers, key=lambda offer: abs(offer.value), default=None)
        cuts += [best] if best and best.value else []
    return (*trace, *cuts)


def _parts(size: int, defences: Sequence[tuple[str, int]]) -> list[tuple[str, int]]:
    """What is left of a fortification is shared out among its works, in their order."""
    parts = []
    for id, value in defences:
        parts.append((id, min(size, value)))
        size -= parts[-1][1]
    return [*parts, ("", size)]


def _cut(talent: Talent, name: str, parts: Sequence[tuple[str, int]]) -> int:
    shares = talent.effect.cuts
    hundredths = sum(size * shares.get(part, shares.get(name, 0)) for part, size in parts)
    return -(-hundredths // 100)  # what is left rounds down


def power_of(talent: Talent) -> Ability | None:
    """Its row, if it is the head of one that has to be used."""
    return talent.effect if isinstance(talent.effect, Ability) and talent.effect.use else None


def powers(field: Battlefield, army: int) -> dict[str, Ability]:
    return {t.id: row for t in field.armies[army].talents if (row := power_of(t))}


def is_spent(marks: Marks, id: str, row: Ability) -> bool:
    in_use = any(mark.id == USING + id for mark in marks) and row.lasts == "battle"
    return in_use or 0 < row.times <= count_of(marks, USED + (row.group or id))


def can_use(
    field: Battlefield, ranged: bool, standings: Standings, army: int, target: int, id: str
) -> bool:
    def as_it_stands(place: int) -> Stance:
        now = standings[place]
        return Stance(
            place, ranged, NOBODY, now.tactic, fortification=now.fortification, marks=now.marks
        )

    row, own, foe = powers(field, army)[id], as_it_stands(army), as_it_stands(target)
    return (
        not is_spent(own.marks, id, row)
        and holds(row.when, _facts(field, own, foe, ()))
        and holds(row.against, _facts(field, foe, own, ()))
    )
