"""From a line's words to its terms."""

import re
from collections.abc import Sequence

from kronika.core.names import MAX_NAME_LENGTH
from kronika.rulesets.realm.orders.prose.words.gazetteer import Gazetteer
from kronika.rulesets.realm.orders.prose.words.inflection import can_be, in_nominative
from kronika.rulesets.realm.orders.prose.words.numbers import with_numbers
from kronika.rulesets.realm.orders.prose.words.senses import settled
from kronika.rulesets.realm.orders.prose.words.terms import THINGS, UNKNOWN, Term
from kronika.rulesets.realm.orders.prose.words.tokens import Token, tokens_of
from kronika.rulesets.realm.orders.prose.words.vocabulary import Language, Match, Sense, vocabulary

_LONGEST = 8  # words in an expression or a name
_QUOTES = '"„“”«»'
_MARKS = {
    **dict.fromkeys("([", "open"),
    **dict.fromkeys(")]", "close"),
    **dict.fromkeys("+&/", "and"),
    **dict.fromkeys(_QUOTES, "quote"),
    ",": "comma",
    ";": "semicolon",
    ":": "colon",
    "@": "in",
    "%": "percent",
    "×": "times",
    "<": "under",
    ">": "over",
    "|": "dash",
    "=": "dash",
}
# Either language may lend these to the other: "zbuduj smithy", "build kuźnia".
_BORROWED = ("verb", "deed", "work", "resource", "edict", "stance", "level", "bp")
_WARNINGS = ("if", "not", "later", "past", "maybe", "speech")
_AFTER_A_NAME = ("in", "to", "from", "with", "and", "but", "then")
_WITHIN_A_NAME = frozenset({"of", "the", "z", "ze", "spod", "znad"})


def language_of(text: str, otherwise: Language | None = None) -> Language:
    """The one that knows more of its words. To outweigh the post, it must know all or two more."""
    english, polish = vocabulary("en"), vocabulary("pl")
    strange_in = {"en": 0, "pl": 0}
    for index, token in enumerate(tokens_of(text)):
        if token.kind == "word" and (index == 0 or not token.text.istitle()):
            accented = not token.text.isascii() and (
                token.text.islower() or polish.knows(token.key)
            )
            strange_in["en"] += 2 if accented else not english.knows(token.key)
            strange_in["pl"] += not (accented or polish.knows(token.key))
    best: Language = "pl" if strange_in["pl"] < strange_in["en"] else "en"
    lead = abs(strange_in["en"] - strange_in["pl"])
    return best if otherwise is None or lead > 1 or (lead and not strange_in[best]) else otherwise


def terms_of(text: str, language: Language, gazetteer: Gazetteer, turn: int) -> list[Term]:
    scanner = _Scanner(text, language, gazetteer)
    return settled(with_numbers(scanner.scan(), turn), language)


def _without_shouting(tokens: Sequence[Token]) -> Sequence[Token]:
    """Among words that are all in capitals, the one that is not is the name."""
    words = [token for token in tokens if token.kind == "word"]
    if 2 * sum(word.text.isupper() and len(word.text) > 1 for word in words) <= len(words):
        return tokens
    return [one._replace(text=one.text.lower()) if one.text.isupper() else one for one in tokens]


class _Scanner:
    def __init__(self, text: str, language: Language, gazetteer: Gazetteer) -> None:
        self.text, self.language, self.gazetteer = text, language, gazetteer
        self.tokens = _without_shouting(tokens_of(text)) if not text.isupper() else tokens_of(text)
        self.has_capitals = not text[1:].islower() and not text.isupper()
        self.terms: list[Term] = []

    def scan(self) -> list[Term]:
        at = self._after_numbering()
        while at < len(self.tokens):
            at += self._quoted(at) or self._new_name(at) or self._known(at) or self._other(at)
        return self.terms

    def _after_numbering(self) -> int:
        """ "1. Pułk" is an army, not a numbered line."""
        numbering = re.match(r"\(?(?:[0-9]{1,3}|[a-z]|[IVX]{1,4})[.)]\s", self.text)
        if not numbering or self.gazetteer.find(self.tokens, polish=True, parts=False):
            return 0
        return sum(token.end <= numbering.end() for token in self.tokens)

    def _add(self, senses: Sequence[Sense], at: int, length: int, found: Match | None) -> int:
        words = self.tokens[at : at + length]
        key, moods = " ".join(word.key for word in words), found.moods if found else frozenset()
        self.terms.append(
            Term(*senses[0], words[0].start, words[-1].end, key, moods, tuple(senses[1:]))
        )
        return length

    def _name(self, kind: str, at: int, length: int) -> int:
        if not length:
            return 0
        name = self.text[self.tokens[at].start : self.tokens[at + length - 1].end]
        name = in_nominative(name) if self.language == "pl" else name
        return self._add([Sense(kind, name)], at, length, None)

    def _quoted(self, at: int) -> int:
        """Quotes hold a name, or else what somebody said."""
        if self.tokens[at].text not in _QUOTES:
            return 0
        closing = (n for n, token in enumerate(self.tokens) if n > at and token.text in _QUOTES)
        end = next(closing, len(self.tokens))
        if not (inner := self.tokens[at + 1 : end]):
            return 2
        words = self.text[inner[0].start : inner[-1].end]
        found = self.gazetteer.find(inner, polish=self.language == "pl", parts=False)
        if found and found.length == len(inner) and not self._awaits_name():
            self._add(found.senses, at + 1, len(inner), None)
        else:
            short = len(words) <= MAX_NAME_LENGTH and len(inner) <= 6
            is_name = short and not any(token.kind == "stop" for token in inner[-1:])
            kind = "name" if self._awaits_name() else "proper" if is_name else "saying"
            self._add(
                [Sense(kind, words.rstrip(",.") if short else words)], at + 1, len(inner), None
            )
        return end - at + 1

    def _awaits_name(self) -> bool:
        solid = (
            term
            for term in reversed(self.terms)
            if term.kind not in ("colon", "dash", "filler", "them", "is", "will")
        )
        last = next(solid, None)
        return last is not None and (last.kind == "named" or last.key == "as")

    def _new_name(self, at: int) -> int:
        """After "called", any words are a name: a run of capitals, or all up to the next mark."""
        if not self._awaits_name() or self.tokens[at].kind not in ("word", "number"):
            return 0
        found = self._expression(at)
        kinds = {sense.kind for sense in found.senses} if found else set()
        if "role" in kinds and any(term.value_as("verb") == "appoint" for term in self.terms):
            return 0
        if self.tokens[at].text[0].isupper() or self.tokens[at].kind == "number":
            if self.tokens[at].key == "the" or (
                self.tokens[at].kind == "number" and not self._run(at + 1, True)
            ):
                return 0
            return self._name("name", at, self._run(at, numbered=True))
        if kinds & {"filler", "mercenary", "them", "will", "is", "level"} or (
            kinds and self.has_capitals
        ):
            return 0
        length = 0
        for token in self.tokens[at : at + 4]:
            found = self._expression(at + length)
            ends = found and found.senses[0].kind in _AFTER_A_NAME
            if token.kind != "word" or ends:
                break
            length += 1
        surely = self.terms[-1].key != "as" or not self.has_capitals
        return self._name("name", at, length) if length and surely else 0

    def _run(self, at: int, numbered: bool = False) -> int:
        """How many words from here begin with a capital."""
        length = 0
        for index, token in enumerate(self.tokens[at:]):
            if token.text[0].isupper() and token.key != "bp" and (token.text != "I" or not index):
                length = index + 1
            elif not (token.key in _WITHIN_A_NAME and self.language == "en") and not (
                numbered and index < 2 and token.kind in ("number", "stop") and not length
            ):
                break
        return length

    def _expression(self, at: int) -> Match | None:
        words = self.tokens[at : at + _LONGEST]
        keys, spellings = [word.key for word in words], [word.text.lower() for word in words]
        own, other = vocabulary(self.language), vocabulary("en" if self.language == "pl" else "pl")
        found = own.match(keys, spellings)
        if (
            found
            and found.moods
            and found.moods <= {"past", "ing"}
            and found.senses[0].kind in THINGS
        ):
            return None  # "bowed" is no bow
        lent = other.match(keys, spellings) if keys[0] == "not" or not found else None
        kind = lent.senses[0].kind if lent else ""
        if (
            lent
            and kind in _WARNINGS
            and (lent.length > 1 or keys[0] == "not" or not own.knows(keys[0]))
        ):
            return lent
        if found or words[0].kind != "word" or own.knows(keys[0]):
            return found
        if kind in _BORROWED and len(keys[0]) > 3:
            return lent
        begins = not self.terms or self.terms[-1].kind in ("stop", "comma", "and", "we", "colon")
        mended = own.mended(keys[0]) if begins or len(keys[0]) > 6 else None
        if mended and (self.language == "en" or can_be(spellings[0], "") is None):
            return own.match([mended, *keys[1:]], [mended, *spellings[1:]])
        return None

    def _known(self, at: int) -> int:
        token, found = self.tokens[at], self._expression(at)
        first = not self.terms or self.terms[-1].kind == "stop"
        capital = token.text[0].isupper()
        parts = (capital and not first) or (not found and (capital or not self.has_capitals))
        parts = parts and not self._is_in_a_longer_name(at)
        name = self.gazetteer.find(
            self.tokens[at : at + _LONGEST * 2], polish=self.language == "pl", parts=parts
        )
        is_new = (
            name
            and name.part
            and self.terms
            and self.terms[-1].kind == "settlement"
            and name.senses[0].kind != "town"
        )
        if name and not is_new and name.length >= (found.length if found else 0):
            same = found.senses if found and found.length == name.length else ()
            is_common = name.senses[0].kind == "work" and same and same[0].kind != "work"  # "dump"
            senses = [*same, *name.senses] if is_common else [*name.senses, *same]
            return self._add(senses, at, name.length, found)
        if found and capital and not first and self._is_in_new_name(at, found):
            return self._name("proper", at, self._run(at))
        return self._add(found.senses, at, found.length, found) if found else 0

    def _is_in_a_longer_name(self, at: int) -> bool:
        """The Old Guard is not the Iron Guard, nor 2. Pułk the first."""
        before, after = self.tokens[max(at - 2, 0) : at], self.tokens[at + 1 : at + 2]
        numbered = [token.kind for token in before] == ["number", "stop"] and len(before[0].key) < 4
        strange = any(t.kind in UNKNOWN and self.text[t.start].isupper() for t in self.terms[-1:])
        return (
            numbered
            or strange
            or any(
                t.kind == "word"
                and t.text.istitle()
                and t.key != "i"
                and not self.gazetteer.find([t], polish=True, parts=True)
                and not self._expression(at + 1)
                for t in after
            )
        )

    def _is_in_new_name(self, at: int, found: Match) -> bool:
        """ "Nowy Port" after "osadę" is no port."""
        before = self.terms[-1]
        founds = before.kind == "settlement" or (before.kind == "verb" and before.value == "found")
        of = before.key == "of" and self.terms[-2:][0].kind == "settlement"
        return self.has_capitals and (founds or of) and found.senses[0].kind != "in"

    def _other(self, at: int) -> int:
        token = self.tokens[at]
        if token.kind == "word":
            within = any(term.kind != "stop" for term in self.terms[-1:])
            if token.text[0].isupper() and self.has_capitals and within:
                return self._name("proper", at, max(self._unknown_run(at), 1))
            return self._add([Sense("unknown", token.text)], at, 1, None)
        if token.text == ";" and re.search(r"\w;\w.*;", self.text):
            return self._add([Sense("dash")], at, 1, None)  # a row from a spreadsheet
        if token.kind == "mark":
            return self._add([Sense(_MARKS.get(token.text, "dash"))], at, 1, None)
        kind = {"arrow": "to", "number": "digits"}.get(token.kind, token.kind)
        return self._add([Sense(kind, token.text)], at, 1, None)

    def _unknown_run(self, at: int) -> int:
        polish, length = self.language == "pl", self._run(at)
        names = (
            n
            for n in range(1, length)
            if self.gazetteer.find(self.tokens[at + n :], polish=polish, parts=False)
        )
        return next(names, length)
