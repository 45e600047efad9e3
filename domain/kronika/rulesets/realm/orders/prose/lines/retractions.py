"""Orders that a later line takes back, or turns out to have been only quoting.

They become unclear rather than lost, unless the words leave no room for doubt.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.prose.lines.layout import Line
from kronika.rulesets.realm.orders.prose.passages import Passage
from kronika.rulesets.realm.orders.prose.sentences.afterthoughts import afterthought, refers_back
from kronika.rulesets.realm.orders.prose.sentences.clauses import Clause
from kronika.rulesets.realm.orders.prose.words.terms import PLACES, THINGS, UNKNOWN
from kronika.rulesets.realm.orders.readings import Aside, Doubt, LineMeaning, ParsedOrder
from kronika.rulesets.realm.orders.wording import as_understood

_HEADS = ("work", "unit", "resource", "edict", "stance", "amount")
_KINDS = {"send": "march", "take": "claim", "found": "settle", "pay": "pay-arrears", "give": "send"}
_ITEM = re.compile(
    r"(?i)\b(?:punkt\w*|pkt\.?|pozycj\w+|items?|points?|numbers?|nr\.?)"
    r"\s*#?((?:(?:[0-9]+|[a-h]\b)(?:, | i | and | oraz )?)+)"
)
_WHICH = re.compile(r"(?i)\b(?:which|better|pick|choose|kt[oó]r[yae]|lepsz\w+|lepiej|wybra\w+)\b")
_REAL = re.compile(r"(?:real|actual|wlasciw|prawdziw)\w* (?:orders|rozkaz)")


@dataclass(slots=True)
class Read:
    line: Line
    meanings: tuple[LineMeaning, ...]  # the last holds unless a name comes later


def take_back(names: NameResolver, earlier: Sequence[Read], line: Line, passage: Passage) -> None:
    if (
        not passage.sentences
        or not earlier
        or (earlier[-1].line.number == line.number and earlier[-1].line.hidden)
    ):
        return
    first = passage.sentences[0]
    leads_in = line.text.endswith(":") and len(passage.sentences) == 1
    if passage.of("disclaimer") and not (line.after_blank or leads_in or passage.of(*THINGS)):
        _doubt(_last_block(earlier), "retracted")
    elif not leads_in and (why := afterthought(first)):
        for read in _last_block(earlier) if refers_back(first) else earlier[-1:]:
            last = read.meanings[-1]
            if last.orders or last.doubts or last.mistake:
                read.meanings = (LineMeaning(asides=(Aside(why),)),)
    elif _asks_about_them(line, passage, line.after_blank and not line.before_blank):
        _doubt(_last_block(earlier), "choice")
    elif any(clause.has("slip") for clause in first.clauses):
        _doubt(earlier[-1:], "retracted")
    elif _says_no(first.clauses) and not leads_in:
        _doubt(_last_block(earlier), "retracted")
    if line.text.endswith(":") and any(_REAL.match(term.key) for term in passage.of("now")):
        _doubt(earlier, "retracted")
    for clause in passage.clauses:
        if clause.why == "negation" or "stop" in clause.acts:
            _retract(names, earlier, clause, passage)


def _asks_about_them(line: Line, passage: Passage, leads: bool) -> bool:
    first = passage.clauses[0]
    if first.why != "question":
        return False
    refers = any(term.can_be("above") for term in first.terms) or not line.text[0].isupper()
    chooses = bool(_WHICH.search(passage.text)) and not passage.of(*THINGS) and not leads
    return chooses or (refers and not line.after_blank and not first.has(*THINGS))


def _says_no(clauses: Sequence[Clause]) -> bool:
    """ "lol, no", "I'm not doing any of that"."""
    denials = [clause for clause in clauses[:2] if clause.has("not") and not clause.opener]
    refers = any(term.can_be("above") for clause in denials for term in clause.terms)
    bare = any(all(t.kind in ("not", "filler") for t in clause.terms) for clause in denials)
    return (refers or bare) and not any(
        c.has(*THINGS) for c in clauses[: clauses.index(denials[-1]) + 1]
    )


def _last_block(earlier: Sequence[Read]) -> Sequence[Read]:
    """The paragraph or list before, or back to a quotation that the words may mean instead."""
    start = len(earlier) - 1
    while start and not earlier[start].line.after_blank and not earlier[start].line.hidden:
        start -= 1
    return earlier[start:]


def _retract(
    names: NameResolver, earlier: Sequence[Read], clause: Clause, passage: Passage
) -> None:
    if item := _ITEM.search(passage.text):
        numbers = tuple(
            f"{n}{mark}" for n in re.findall(r"[0-9]+|\b[a-h]\b", item[1]) for mark in ".)"
        )
        _doubt((read for read in earlier if read.line.text.startswith(numbers)), "retracted")
    elif clause.has(*THINGS):
        _doubt(earlier, "retracted", partial(_is_taken_back, names, clause))
    elif (
        clause.act == "stop" and clause.in_mood("first", "command") and clause is passage.clauses[0]
    ) and not clause.has(*UNKNOWN, "topic"):
        _doubt([read for read in earlier if read.meanings[-1].orders][-1:], "retracted")


def _is_taken_back(names: NameResolver, clause: Clause, order: ParsedOrder) -> bool:
    if order.kind in ("stop-supply", "in-battle", "halt"):
        return False
    if clause.why != "negation" and (clause.has("edict", "stance") or clause.act != "stop"):
        return False
    named = {term.value for term in clause.of(*_HEADS, *PLACES, "army", "kingdom")}
    same_verb = order.kind in (clause.act, _KINDS.get(clause.act)) or clause.act in ("stop", "")
    heads = {term.kind for term in clause.of("work", "unit", "resource")}
    if not (clause.has(*_HEADS) or (same_verb and clause.has("hex", "army"))) or not all(
        map(order.each, heads)
    ):
        return False
    arguments = as_understood(names, order).arguments
    return named <= {order.kind, *(one.words or str(one.count) for one in arguments)}


def _doubt(
    reads: Iterable[Read], why: str, meant: Callable[[ParsedOrder], bool] = lambda _order: True
) -> None:
    for read in reads:
        last = read.meanings[-1]
        if gone := tuple(filter(meant, last.orders)):
            kept = tuple(order for order in last.orders if order not in gone)
            doubts = (*last.doubts, Doubt(why, "", (gone,)))
            read.meanings = (replace(last, orders=kept, doubts=doubts),)
