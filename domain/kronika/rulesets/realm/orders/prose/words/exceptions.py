"""Reading "all armies except the Guard" as the armies that are left."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from kronika.rulesets.realm.orders.prose.words.terms import Term

_EXCEPT = ("oprocz", "procz", "poza", "z wyjatkiem", "except", "apart from")
_AFTER_ALL = ("but", "bez", "without")  # which make an exception only straight after "all armies"
_IN_A_LIST = ("army", "filler", "for", "and", "comma")


def makes_an_exception(terms: Sequence[Term]) -> bool:
    return any(term.key in _EXCEPT for term in terms)


def with_exceptions_applied(terms: list[Term], armies: Sequence[str]) -> list[Term]:
    if not any(term.kind == "all-armies" for term in terms):
        return terms
    sentences = groupby(terms, lambda term: term.kind == "stop")
    return [term for _is_stop, run in sentences for term in _of_a_sentence(list(run), armies)]


def _of_a_sentence(terms: list[Term], armies: Sequence[str]) -> Iterator[Term]:
    exception = _exception(terms)
    excepted = {term.value for term in exception if term.kind == "army"}
    left = [army for army in armies if army not in excepted]
    if not (excepted and left):
        yield from terms
        return
    for term in terms:
        if term.kind == "all-armies":
            yield from (Term("army", army, term.start, term.end, term.key) for army in left)
        elif term not in exception:
            yield term


def _exception(terms: list[Term]) -> list[Term]:
    """The word, its armies and their commas, if they follow "all armies" or end its sentence."""
    wholes = [n for n, term in enumerate(terms) if term.kind == "all-armies"]
    if len(wholes) != 1:
        return []
    for at, word in enumerate(terms[wholes[0] :], wholes[0]):
        start = at - (terms[at - 1].kind == "comma")
        follows = start == wholes[0] + 1
        if word.key in _EXCEPT or (follows and word.key in _AFTER_ALL):
            listed = list(takewhile(lambda term: term.kind in _IN_A_LIST, terms[at + 1 :]))
            end = at + 1 + len(listed)
            is_whole = any(term.kind in ("army", "comma") for term in listed[-1:])
            return terms[start:end] if is_whole and (follows or end == len(terms)) else []
    return []
