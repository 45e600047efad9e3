"""Telling hexes from numbers, and numbers from prices, shares and turns."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kronika.rulesets.realm.orders.prose.words.terms import Term


def with_numbers(terms: list[Term], turn: int) -> list[Term]:
    """Tell hexes from numbers, add up number words, and join each number to its unit."""
    found: list[Term] = []
    for index, term in enumerate(terms):
        last, following = found[-1] if found else None, terms[index + 1 : index + 3]
        if term.kind == "digits":
            term = _read_digits(term, last, following)
        if last and last.kind == "number":
            joined = _joined(last, term)
        else:
            joined = _dated(term, turn) if last and last.kind == "turn" else None
        if joined:
            found[-1] = replace(joined, start=found[-1].start, end=term.end)
        else:
            found.append(term)
    for index, term in enumerate(found[:-1]):  # "w ósmej turze", "w 8. turze"
        if term.kind == "number" and found[index + 1].key in ("turze", "ture", "tury"):
            found[index] = _dated(term, turn) or term
    return found


def _read_digits(term: Term, last: Term | None, following: Sequence[Term]) -> Term:
    digits = re.sub(r"[ a-z-]+$| ", "", term.key)
    counts = any(one.can_be("unit", "bp", "mercenary") for one in following[:1]) or " " in term.key
    is_label = not digits.isdigit() or (len(digits) == 4 and (digits[0] == "0" or not counts))
    if is_label or (len(digits) == 3 and last is not None and last.kind == "hex-word"):
        return replace(term, kind="hex", value=digits)
    return replace(term, kind="number", value=digits[:9])


def _joined(number: Term, term: Term) -> Term | None:
    value = int(number.value)
    if term.kind == "bp":
        return replace(number, kind="amount")
    if term.kind == "percent":
        return replace(number, kind="share", value=f"{value}/100")
    if term.kind == "number" and not term.key[0].isdigit():
        more = int(term.value)
        if more in (12, 100, 1000) and value < 20:
            return replace(number, value=str(value * more))
        if not number.key[0].isdigit() and value % 10 ** len(str(more)) == 0:
            return replace(number, value=str(value + more))
    return None


def _dated(number: Term, turn: int) -> Term | None:
    if number.kind != "number":
        return None
    when = int(number.value)
    return replace(number, kind="now" if when == turn else "later" if when > turn else "past")
