"""Telling a story's dialogue from a list, when both begin with a dash or a name."""

import re

from kronika.rulesets.realm.orders.prose.lines.layout import Line
from kronika.rulesets.realm.orders.prose.passages import Passage
from kronika.rulesets.realm.orders.prose.sentences.agents import looks_past
from kronika.rulesets.realm.orders.prose.sentences.clauses import PREPOSITIONS
from kronika.rulesets.realm.orders.prose.words.terms import THINGS, UNKNOWN


def tells_a_story(passage: Passage) -> bool:
    return not passage.orders and _is_narrated(passage)


def _is_narrated(passage: Passage) -> bool:
    return any(looks_past(clause.terms) or clause.has("speech") for clause in passage.clauses)


def is_spoken(line: Line, passage: Passage, after_story: bool, under_heading: bool) -> bool:
    if not line.text[0].isupper() or not passage.clauses:
        return False
    exclaimed, label = line.text.endswith("!"), passage.clauses[0]
    if label.next_joint == "colon" and label.has(*UNKNOWN, "ruler") and len(label.terms) <= 3:
        is_name = not label.has(*THINGS, *PREPOSITIONS, "topic", "orders", "now", "verb", "us")
        return (
            is_name
            and bool(passage.orders)
            and (
                exclaimed
                or (
                    after_story
                    and not passage.of("we")
                    and not any(c.in_mood("first") for c in passage.clauses)
                )
            )
        )
    if line.marker not in ("–", "—", "-"):
        return False
    if re.search(r"\s[–—-]\s[a-ząćęłńóśźż]", line.text) and _is_narrated(passage):
        return True
    sentence = line.text.endswith((".", "!", "?", "…")) and line.marker != "-"
    return (after_story and (sentence or exclaimed)) or (
        sentence and exclaimed and not under_heading
    )
