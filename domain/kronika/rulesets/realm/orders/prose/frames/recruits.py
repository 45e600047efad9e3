"""New armies: their number, name, place and equipment."""

from collections.abc import Mapping, Sequence

from kronika.core.names import fold
from kronika.rulesets.realm.orders.prose.frames.frame import (
    Found,
    Frame,
    Unsure,
    of_kind,
    order,
)
from kronika.rulesets.realm.orders.prose.sentences.groups import Group, paired
from kronika.rulesets.realm.orders.prose.words.inflection import is_form_of
from kronika.rulesets.realm.orders.prose.words.terms import PLACES, Term
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder


def recruits(frame: Frame, group: Group) -> Found:
    types = frame.names.table("unit")
    strange = [term for term in group.of("unit") if term.value not in types.values()]
    guessed = False
    for term in strange if group.of("unit") else group.of("unknown"):
        if unit := _type_called(term.value, types):
            term.kind, term.value, guessed = "unit", unit, True
    if not group.of("unit"):
        return iter([Unsure("unit")])
    found = list(_of_units(frame, group))
    if not guessed:
        return iter(found)
    orders = [one for one in found if isinstance(one, ParsedOrder)]
    return iter([Unsure("unit", [orders] if len(orders) == len(found) else [])])


def _type_called(words: str, types: Mapping[str, str]) -> str:
    """ "Kuszników" may be the Czarni Kusznicy, if they are the only ones."""
    meant = {
        unit
        for name, unit in types.items()
        if all(
            any(is_form_of(word, said, polish=True, surely_a_name=True) for word in name.split())
            for said in fold(words).split()
        )
    }
    return meant.pop() if len(meant) == 1 else ""


def _of_units(frame: Frame, group: Group) -> Found:
    units = group.of("unit")
    for index, (unit, places) in enumerate(paired(group, of_kind("unit"), of_kind(*PLACES))):
        own = _around(frame, group, units, index)
        numbers = [int(term.value) for term in own if term.kind == "number"]
        hired = group.act == "hire" or any(term.kind == "mercenary" for term in own)
        names = [t for t in own if t.kind == "name"] or [t for t in own if t.kind == "proper"]
        goods = [
            t
            for t in own
            if t.kind == "resource" and (t.start > unit.start or t.after in ("with", "from"))
        ]
        counts = [frame.count(group, one) for one in goods]
        for count in {*counts} & {*numbers} - {1}:
            numbers.remove(count)
        where = frame.listed(group, places) or frame.above.places[:1] or [""]
        each = any(term.kind == "each" for term in own)
        times = (
            numbers.pop(0)
            if len(numbers) == 2
            and numbers[0] < 10
            and (each or numbers[0] == 1 or any(t.kind == "times" for t in own))
            else 1
        )
        found = [
            order(
                "hire" if hired else "recruit",
                Argument("unit", unit.value, numbers[0] if numbers else 100),
                *(Argument("resource", one.value, n) for one, n in zip(goods, counts, strict=True)),
                *(Argument("tactic", t.value) for t in own if t.kind == "tactic"),
                name=names[0].value if names else "",
                place=place,
            )
            for place in where * (times if len(where) == 1 else 1)
        ]
        doubtful = ("with", "from", *("in",) * (where == [""]))
        if any(t.kind == "unknown" and t.after in doubtful for t in own) and not goods:
            yield Unsure("words", [found])  # equipment, or a place, that there is not
        elif len(numbers) != 1 or (len(where) > 1 and not each) or (names and len(found) > 1):
            yield Unsure("which" if numbers else "part", [found])
        else:
            yield from found


def _around(frame: Frame, group: Group, heads: Sequence[Term], index: int) -> list[Term]:
    """The terms from one head's clause up to the next head's."""
    terms = [term for clause in group.clauses for term in clause.terms]

    def start(head: Term, earlier: Term) -> int:
        clause = next(clause for clause in group.clauses if head in clause.terms)
        counted = terms[terms.index(head) - 1].kind == "number"
        return (
            terms.index(head) - counted if earlier in clause.terms else terms.index(clause.terms[0])
        )

    first = start(heads[index], heads[index - 1]) if index else 0
    return terms[first : start(heads[index + 1], heads[index]) if index + 1 < len(heads) else None]
