"""Choosing among a word's senses by its neighbours."""

from collections.abc import Sequence

from kronika.rulesets.realm.orders.prose.words.terms import ARTICLES, Term
from kronika.rulesets.realm.orders.prose.words.vocabulary import Language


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
        if term.kind == "though":  # a joint only after a comma
            term.kind = "but" if last.kind in ("comma", "stop", "dash", "but") else "filler"
        if term.kind == "deed":
            term.kind, term.moods = "verb", frozenset({"noun"})
        elif term.kind == "verb" and language == "en" and last.key in ARTICLES:
            term.moods = frozenset({"noun"})
        kept.append(term)
    return kept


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
