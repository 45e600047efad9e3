"""An event's effect as it is written: `WHAT [AMOUNT] [WORD...] [per X] [if X] [for TURNS]`."""

import re
from functools import lru_cache
from typing import NamedTuple

from kronika.rulesets.realm.lasting.rules import kingdom_changes, passing_changes

_WORD = r"[^\W\d][\w-]*"
_STEP = re.compile(
    rf"(?P<what>{_WORD})"
    r"(?: (?P<sign>[+-]?)(?:(?P<count>[1-9][0-9]?)d(?P<sides>[2-9]|[1-9][0-9]{1,2})(?P<open>!)?"
    r"(?P<more>[+-][0-9]{1,6})?|(?P<flat>[0-9]{1,6})))?"
    rf"(?P<words>(?: (?!per |if |for ){_WORD}(?::[1-9][0-9]{{0,2}})?)*)"
    rf"(?: per (?P<per>{_WORD}))?(?: if (?P<given>{_WORD}))?(?: for (?P<turns>[1-9][0-9]{{0,3}}))?"
)
_ANY = ("*",)
# Each kind of effect but a statistic's change: whether it needs an amount, and the words it takes.
DEEDS: dict[str, tuple[bool | None, tuple[str, ...]]] = {
    **dict.fromkeys(("bp", "unrest", "damage", "destroy", "kill-leader", "lose-hex"), (True, ())),
    **dict.fromkeys(("wreck", "settlers"), (False, ())),
    **dict.fromkeys(("gift", "wish"), (False, _ANY)),
    "tell": (None, _ANY),
    "demand": (False, ("building", "improvement")),
    "spread": (False, ("hex", "settlement")),
}


class Amount(NamedTuple):
    sign: int = 1
    dice: int = 0
    sides: int = 0
    more: int = 0
    open: bool = False  # a die's highest face is rolled again and added


class Step(NamedTuple):
    what: str  # a statistic, or one of `DEEDS`
    amount: Amount
    words: tuple[tuple[str, int], ...]  # each with its faces on the die that picks one
    per: str
    given: str
    turns: int | None


@lru_cache(maxsize=1024)
def read_step(text: str) -> Step | None:
    found = _STEP.fullmatch(" ".join(text.lower().replace("−", "-").split()))
    if found is None:
        return None
    what, pairs = found["what"], (word.partition(":") for word in found["words"].split())
    words = tuple((word, int(faces or 1)) for word, _colon, faces in pairs)
    if what not in DEEDS and what not in kingdom_changes() | passing_changes():
        return None
    needs_amount, takes = DEEDS.get(what, (True, ()))
    if needs_amount not in (None, found["sign"] is not None) or bool(takes) != bool(words):
        return None
    if takes != _ANY and any(word not in takes for word, _faces in words):
        return None
    if found["turns"] and what in DEEDS:
        return None
    amount = Amount(
        -1 if found["sign"] == "-" else 1,
        int(found["count"] or 0),
        int(found["sides"] or 0),
        int(found["more"] or found["flat"] or 0),
        bool(found["open"]),
    )
    turns = int(found["turns"]) if found["turns"] else None
    return Step(what, amount, words, found["per"] or "", found["given"] or "", turns)
