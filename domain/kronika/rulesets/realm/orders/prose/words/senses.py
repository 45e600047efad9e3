"""Choosing among a word's senses by its neighbours."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from kronika.rulesets.realm.orders.prose.words.terms import ARTICLES, Term
from kronika.rulesets.realm.orders.prose.words.vocabulary import Language

# The verbs after which a word takes its sense as an affair.
_DONE_WITH = {
    "spies": "send set make",
    "embassy": "offer found build send stop make set demolish",
    "demand": "suppress",
    "ransom": "pay give",
    "design": "give send supply",
}
_UNTIL = ("do", "az do", "until", "till", "through", "to")
_BECOMES = ("zostaje", "zostanie", "bedzie", "obejmuje", "obejmie", "becomes", "become", "be")
_APPOINTING = ("appoint", "make", "recruit")
_DISMISSING = ("disband", "stop", "demolish", "discard")
_PEOPLE = ("proper", "name")
_IN_A_LIST = ("colon", "dash", "comma", "semicolon", "and")


def settled(terms: list[Term], language: Language) -> list[Term]:
    """Choose among a word's senses by its neighbours."""
    kept: list[Term] = []
    for index, term in enumerate(terms):
        last = kept[-1] if kept else Term("stop", "", 0, 0)
        following = terms[index + 1] if index + 1 < len(terms) else Term("stop", "", 0, 0)
        if term.kind == "stop" and last.kind == "number" and following.can_be("round", "turn"):
            continue
        if term.key == "and" and _is_within_a_number(last, following):
            following.value = str(int(kept.pop().value) + int(following.value))
            continue
        if term.others or term.key.startswith("zosta"):
            _choose(term, last, terms[index + 1 : index + 3])
        if term.key in ("bede", "bedziemy", "mamy", "mam"):
            term.moods = frozenset({"first"})
        if term.kind == "level" and (last.kind == "too" or last.key == "za"):
            term.kind = "is"  # "taxes too high" is a complaint
        elif last.kind == "too":
            last.kind = "filler"
        if term.key == "more" and last.kind == "number":
            term.kind = "filler"
        if term.kind == "though":  # a joint only after a comma
            term.kind = "but" if last.kind in ("comma", "stop", "dash", "but") else "filler"
        if term.kind == "deed":
            term.kind, term.moods = "verb", frozenset({"noun"})
        elif term.kind == "verb" and language == "en" and last.key in ARTICLES:
            term.moods = frozenset({"noun"})
        kept.append(term)
    for is_stop, run in groupby(kept, lambda term: term.kind == "stop"):
        if not is_stop:
            _choose_affairs(sentence := list(run))
            _choose_roles(sentence)
    return kept


def _acts(terms: Sequence[Term]) -> set[str]:
    verbs = (term for term in terms if term.kind == "verb")
    return {act for verb in verbs for act in (verb.value, *(one.value for one in verb.others))}


def _choose_affairs(terms: list[Term]) -> None:
    """A spy is a speaker, and a demand is speech, unless something is done with them."""
    for index, term in enumerate(terms):
        if (affair := term.value_as("affair")) not in _DONE_WITH:
            continue
        done_with = not _acts(terms[:index]).isdisjoint(_DONE_WITH[affair].split())
        carries = affair == "embassy" and any(t.kind in ("stance", "amount") for t in terms)
        if done_with and not carries and not term.after:
            term.turn_into("affair")
    if any((term.kind, term.value) == ("affair", "pact") for term in terms):
        for before, term in pairwise(terms):
            if before.key in _UNTIL and term.kind == "later" and term.value.isdigit():
                before.kind, term.kind = "filler", "last-turn"


def _choose_roles(terms: list[Term]) -> None:
    """A general is a speaker too, unless he is appointed or dismissed."""
    roles = [term for term in terms if term.can_be("role")]
    if not roles or any(term.kind in ("kingdom", "army", "commander", "speech") for term in terms):
        return
    solid = [term for term in terms if term.kind != "filler"]
    if not _acts(terms).isdisjoint(_DISMISSING) and solid[-1] in roles:
        solid[-1].turn_into("role")
        return
    new = any(term.key.startswith(("new", "now")) for term in terms)
    becomes = [t for t in terms if t.key in _BECOMES or (new and t.key in ("is", "jest"))]
    people = [b for a, b in pairwise(solid) if b.kind in _PEOPLE and a.kind not in ("in", "from")]
    first = terms[:1] if becomes and terms[0].kind == "unknown" and terms[0].value.istitle() else []
    listed = all(term in roles or term in people or term.kind in _IN_A_LIST for term in solid)
    appoints = becomes or listed or not _acts(terms).isdisjoint(_APPOINTING)
    offices = [role for role in roles if _is_an_office(role, terms, becomes)]
    if not (appoints and offices and (people or first)):
        return
    if first and terms[1] in people:  # "Sir Hugh"
        terms[1].value, terms[0].kind, first = f"{terms[0].value} {terms[1].value}", "filler", []
    for term in (*becomes, *people, *first):
        term.kind = "will" if term in becomes else "name"
    for role, following in pairwise([*terms, terms[-1]]):
        if role in offices:
            role.turn_into("role")
            following.kind = "filler" if following.kind in ("colon", "dash") else following.kind


def _is_an_office(role: Term, terms: Sequence[Term], becomes: Sequence[Term]) -> bool:
    """Not a title, as in "król Mieszko", nor whoever does the appointing."""
    if role.key.partition(" ")[0].endswith(("em", "im", "ym")):  # "skarbnikiem"
        return True
    later = terms[terms.index(role) + 1 :]
    is_title = any(term.kind in _PEOPLE for term in later[:1])
    acts = any(term.kind == "verb" and term not in becomes for term in later)
    return not (is_title or acts)


def _choose(term: Term, last: Term, following: Sequence[Term]) -> None:
    counted = last.kind in ("number", "mercenary", "times")
    kinds = [one.kind for one in following[:1]]
    if term.kind == "army" and (
        counted or (last.kind == "verb" and last.value in ("recruit", "hire"))
    ):
        term.turn_into("unit")
    elif term.kind == "army" and kinds == ["number"] and last.key not in ARTICLES:
        term.turn_into("verb")  # "Levy 100 pikemen"
    elif term.can_be("work") and (
        counted or last.key in ARTICLES or last.value == "build" or kinds == ["in"]
    ):
        term.turn_into("work")
    elif term.key == "stac" or (
        term.key.startswith("zosta") and not any("passive" in one.moods for one in following)
    ):
        term.turn_into("verb")
    elif term.key.startswith("zosta") and term.kind == "verb":
        term.kind = "will"  # "zostaje zbudowana"
    elif (
        term.kind == "verb"
        and term.can_be("not", "later")
        and not any(one.kind == "resource" for one in following)
    ):
        term.turn_into("not", "later")
    elif term.kind in ("not", "later") and any(one.kind == "resource" for one in following):
        term.turn_into("verb")  # "odrzucają pancerze"


def _is_within_a_number(last: Term, following: Term) -> bool:
    """ "A hundred and fifty"."""
    numbers = last.kind == following.kind == "number" and not following.key.isdigit()
    return numbers and last.value.endswith("00") and int(following.value) < 100
