"""Telling a sentence that a mail program has broken over lines from a list of short orders."""

import re
from collections.abc import Callable

from kronika.rulesets.realm.orders.post import QUOTES
from kronika.rulesets.realm.orders.prose.lines.headings import reason_in
from kronika.rulesets.realm.orders.prose.lines.layout import Line
from kronika.rulesets.realm.orders.prose.passages import Passage
from kronika.rulesets.realm.orders.prose.sentences.clauses import JOINTS, OPENERS, PREPOSITIONS
from kronika.rulesets.realm.orders.prose.words.terms import ARTICLES, THINGS, Term

WRAPPED_FROM = 45  # characters: a shorter line was ended by its writer
CLOSED = (".", "!", "?", "…", ")", *QUOTES)
_HANGING = (*JOINTS, *OPENERS, *PREPOSITIONS, "will", "would", "not", "is", "was", "us", "speech")


def hangs(text: str, terms: list[Term]) -> bool:
    """Whether a line stops where no sentence can."""
    if text.rpartition(" ")[2].istitle() or (
        len(text) < WRAPPED_FROM and any(t.kind == "us" for t in terms[-1:])
    ):
        return False
    loose = any(
        (t.kind in _HANGING and t.kind != "dash") or t.key in (*ARTICLES, "of") for t in terms[-1:]
    )
    return loose and not text.endswith(CLOSED)


def is_wrapped(
    line: Line, passage: Passage, following: Line, read: Callable[[str], Passage]
) -> bool:
    """`passage` ends with this line, and may have begun above it."""
    if (
        following.after_blank
        or following.hidden
        or following.marker
        or following.style != line.style
    ):
        return False
    text, is_long = passage.text, len(line.text) >= WRAPPED_FROM
    unclosed = len(re.findall(f"[{QUOTES}]", text)) % 2 or text.count("(") > text.count(")")
    if unclosed and len(text) >= WRAPPED_FROM // 2:
        return True
    if line.text.endswith((".", "!", "?", ":", "…", ";")) or " | " in line.text:
        return False
    rest = read(following.text)
    ending = passage.sentences[-1].clauses if passage.sentences else []
    if rest.is_strict and reason_in(ending) and not any(clause.has(*THINGS) for clause in ending):
        return False  # it leads in a list, which may go on
    if not passage.is_strict and hangs(line.text, passage.scanned):
        return not (line.text.endswith(",") and _is_greeting(passage))
    rounded = (
        bool(ending)
        and not ending[0].opener
        and ending[0].has(*THINGS)
        and reason_in(ending) == "condition"
    )
    commanding = passage.is_plain and any(term.kind == "verb" for term in passage.scanned[:1])
    if rest.is_strict and (passage.is_strict or rounded or commanding):
        return False
    leans = any(t.kind in (*JOINTS, *OPENERS, *PREPOSITIONS, "named") for t in rest.scanned[:1])
    lower = following.text[0].islower()
    if not is_long and not (leans and lower and passage.orders):
        return False
    if following.text.endswith(":"):
        return lower and not (passage.orders and rest.clauses and rest.clauses[0].opener)
    stands = bool(rest.orders) and not rest.doubts
    finished = bool(passage.orders) and not passage.doubts and not passage.clauses[-1].why
    if leans and lower:
        fragment = bool(rest.asides) and len(rest.sentences) > 1 and not rest.clauses[0].verb
        return not (finished and ((stands and not fragment) or _begins_anew(rest)))
    if lower or following.text[0].isdigit():
        return not (finished and stands)
    whole = read(f"{text} {following.text}").scanned
    splits_a_name = any(
        term.start < len(text) < term.end and term.kind not in ("proper", "name") for term in whole
    )
    goes_on = any(term.kind not in ("unknown", "we", "topic", "sum") for term in rest.scanned[:1])
    return splits_a_name or (goes_on and not finished and not stands)


def _is_greeting(passage: Passage) -> bool:
    return (
        len(passage.clauses) == 1
        and passage.is_plain
        and not (passage.orders or passage.of("verb", "army"))
    )


def _begins_anew(rest: Passage) -> bool:
    """ "jeśli odmówią, idziemy ..." and "w Lipniku kuźnia" lean on nothing before them."""
    if not rest.clauses:
        return False
    if rest.clauses[0].opener:
        return len(rest.clauses) > 1 and rest.clauses[1].verb is not None
    return any(clause.has("work", "unit", "edict") for clause in rest.sentences[0].clauses)
