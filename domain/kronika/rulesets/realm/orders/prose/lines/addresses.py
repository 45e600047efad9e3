"""Words that are addressed to somebody: a message to the game master, or a letter to a kingdom."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from kronika.rulesets.realm.orders.post import QUOTES
from kronika.rulesets.realm.orders.prose.lines.layout import Line
from kronika.rulesets.realm.orders.prose.lines.wrapping import CLOSED, WRAPPED_FROM, hangs
from kronika.rulesets.realm.orders.prose.passages import PassageReader
from kronika.rulesets.realm.orders.prose.words.terms import THINGS
from kronika.rulesets.realm.orders.readings import EVERY_TURN, IF_AFFORDABLE, Argument

_GAME_MASTER = r"(?:the\s+)?(?:gm|mg|dm|game ?master|mistrz\w* gry|prowadz[aą]c\w+)"
_MESSAGE = re.compile(
    r"(?:[0-9]{1,3}[.)]\s*)?[(\[]?"
    r"(?:(?:message|note|complaint|wiadomo[sś][cć]|uwag[ai]|notatka|reklamacja|skarga|za[zż]alenie)"
    r"(?:\s+(?:to|for|do|dla)\s[^:]{1,20})?"
    rf"|(?:(?:\w+\s+){{0,3}}(?:to|for|do|dla)\s+)?@?{_GAME_MASTER}|p\.?s\.?)\s*:\s*(?P<text>.*)"
    rf"|@{_GAME_MASTER},?\s+(?P<called>[^:]*)",
    re.I,
)


class Address(NamedTuple):
    kingdoms: list[str]  # none, for the game master
    text: str
    lines: int  # that it takes up
    roles: list[Argument]


def address_at(reader: PassageReader, lines: Sequence[Line]) -> Address | None:
    """The message or letter that these lines begin with."""
    first = lines[0].text
    if found := _letter(reader, first):
        kingdoms, words = found
    elif message := _MESSAGE.fullmatch(first):
        kingdoms, words = [], message["text"] or message["called"] or ""
    elif person := _to_a_person(reader, first):
        kingdoms, words = [], person
    else:
        return None
    paragraph = next(
        (
            n
            for n, line in enumerate(lines)
            if n and (line.after_blank and (n > 1 or (words and not words.endswith(":"))))
        ),
        len(lines),
    )
    taken = paragraph if _runs_on(reader, words, lines[:paragraph]) else 1
    if not words and not kingdoms and lines[1:2] and lines[1].after_blank:
        taken = 1
    text = "\n".join(filter(None, [words, *(line.text for line in lines[1:taken])]))
    head = {term.kind for term in reader.terms(first.partition(":")[0])}
    roles = [
        Argument(role)
        for role, cue in ((EVERY_TURN, "every-turn"), (IF_AFFORDABLE, "money"))
        if cue in head
    ]
    return Address(
        kingdoms,
        quoted[1]
        if kingdoms and (quoted := re.fullmatch(f"[{QUOTES}]([^{QUOTES}]*)[{QUOTES}]", text))
        else text,
        taken,
        roles,
    )


def _runs_on(reader: PassageReader, words: str, paragraph: Sequence[Line]) -> bool:
    """A message that was wrapped takes the rest of its paragraph."""
    if (
        not words
        or words.endswith(":")
        or len(paragraph) == 1
        or hangs(words, reader.terms(words[-200:]))
    ):
        return True
    first, second = paragraph[:2]
    if second.marker or _MESSAGE.fullmatch(second.text):
        return False
    if words.endswith(CLOSED):
        unclosed = sum(map(words.count, QUOTES)) % 2 == 1
        # All but the last line of a wrapped paragraph are about as long.
        return unclosed or (
            len(first.text) >= 60
            and len(second.text) >= 60
            and len(paragraph) > 2
            and not second.text.endswith(CLOSED)
        )
    return len(first.text) >= WRAPPED_FROM or any(
        line.text.endswith(CLOSED) and line.text[0].islower() for line in paragraph[1:3]
    )


def _letter(reader: PassageReader, text: str) -> tuple[list[str], str] | None:
    head, colon, words = text.partition(":")
    terms = reader.terms(head) if colon and " " in head and len(head) < 120 else []
    kinds = {term.kind for term in terms}
    kinds -= {"if"} if "money" in kinds else set()
    kingdoms = [term.value for term in terms if term.kind == "kingdom"]
    if not kingdoms or kinds & {
        *THINGS,
        "from",
        "if",
        "later",
        "past",
        "not",
        "speech",
        "us",
        "maybe",
        "was",
    } - {"kingdom"}:
        return None
    writes = any(
        (term.value == "write" and "past" not in term.moods) or term.key in ("tell", "przekaz")
        for term in terms
    )
    at = next(n for n, term in enumerate(terms) if term.kind == "kingdom")
    addressed = any(term.kind in ("to", "for") for term in terms[:at])
    if (writes and at) or (addressed and any(term.can_be("letter") for term in terms)):
        return kingdoms, words.strip()
    # "Do Borowii:" may head gifts too.
    spoken = words.strip()[:1] in QUOTES or len(words.split()) > 7 or _is_a_call(reader, words)
    return (kingdoms, words.strip()) if terms[0].kind == "to" and words.strip() and spoken else None


def _is_a_call(reader: PassageReader, words: str) -> bool:
    """ "Poddajcie się!" bids its readers, where a gift or an embassy would be named."""
    bids = re.match(r"\s*(?:nie\s+)?\w+[jźdłńżbwzć]cie\b", words, re.I)
    return bool(bids) and not any(t.kind in ("amount", "resource") for t in reader.terms(words))


def _to_a_person(reader: PassageReader, text: str) -> str:
    """ "Do królowej Maud: ..." names no kingdom, so the game master must pass it on."""
    head, colon, words = text.partition(":")
    terms = reader.terms(head) if colon and " " in head and len(head) < 60 else []
    kinds = [term.kind for term in terms]
    name = set(takewhile("comma".__ne__, kinds[1:]))  # "To the Queen, in plain words: ..."
    named = "ruler" in name or bool(words and "proper" in name)
    plain = name <= {"ruler", "proper", "filler"} and set(kinds).isdisjoint(THINGS)
    return text * (kinds[:1] == ["to"] and named and plain)
