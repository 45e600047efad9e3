"""A line's words, read from left to right, regardless of case, diacritics and Polish endings."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeVar

from kronika.core import Refusal
from kronika.core.names import fold
from kronika.rulesets.realm.orders.post import QUOTES

T = TypeVar("T")

_TOKEN = re.compile(
    rf"[{QUOTES}](?P<quoted>[^{QUOTES}]*)[{QUOTES}]|-+>|=>|[→,;:]|(?:(?!-+>|=>)[^\s→,;:{QUOTES}])+"
)
_ARROWS = re.compile(r"-+>|=>|→")
_ENDING = re.compile(
    r"(?<=[a-z]{3})(?:iami|ami|ach|owie|owi|ego|ych|ich|ymi|imi|iem|zie|om|ow|em|ie|ii|ia|ym|im|ej"
    r"|[aeiouy])$"
)
_MARKS = frozenset({",", ";", ":", "-", "–", "—", "=", ""})
_MOST_WORDS = 6  # in one expression of the language


class Token(NamedTuple):
    key: str
    start: int
    end: int
    quoted: bool  # then it is a name, and never a word of the language


@lru_cache(maxsize=1 << 12)
def _words(text: str) -> tuple[Token, ...]:
    found = []
    for token in _TOKEN.finditer(text):
        if token["quoted"] is not None:
            at = token.start("quoted")
            inner = _words(token["quoted"])
            found += [Token(word.key, at + word.start, at + word.end, True) for word in inner]
        else:
            key = "→" if _ARROWS.fullmatch(token[0]) else fold(token[0]).rstrip(".!")
            found.append(Token(key, token.start(), token.end(), False))
    return tuple(found)


@lru_cache(maxsize=1 << 14)
def _keys(text: str) -> list[str]:
    return [word.key for word in _words(text)]


@lru_cache(maxsize=1 << 8)
def _by_keys(expressions: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    return {tuple(_keys(said)): said for said in reversed(expressions)}


@lru_cache(maxsize=1 << 14)
def _stems(text: str) -> list[str]:
    return [_stem(key) for key in _keys(text)]


@lru_cache(maxsize=1 << 14)
def _stem(key: str) -> str:
    """Włócznicy and Włóczników have one stem, and so have Pikinierzy and Pikinierów.

    In Żarnów and Łęgowia, the "ow" that is elsewhere an ending stays before the real one.
    """
    stem = re.sub(r"(?<=[a-z]{3})ow$", "", _ENDING.sub("", key))
    return re.sub(r"c$", "k", re.sub(r"rz$", "r", stem))


class Phrase:
    """The part of a line that is still to be read."""

    def __init__(self, line: str, words: Iterable[Token] | None = None) -> None:
        self._line = line
        self._words = list(_words(line) if words is None else words)

    def __bool__(self) -> bool:
        return any(word.key not in _MARKS for word in self._words)

    def copy(self) -> "Phrase":
        return Phrase(self._line, self._words)

    @property
    def text(self) -> str:
        """As it was typed, without the quotes and punctuation around it."""
        solid = [word for word in self._words if word.key not in _MARKS]
        if not solid:
            return ""
        text = self._line[solid[0].start : solid[-1].end]
        return text if solid[-1].quoted else text.rstrip(".!")

    @property
    def tail(self) -> str:
        """All that is left of the line, exactly as it was typed."""
        if not self._words:
            return ""
        first = self._words[0]
        return self._line[first.start - first.quoted :]

    @property
    def typed(self) -> str:
        """With its quotes, so that it gives the same words again. A comma stands for a gap."""
        runs = (
            list(run) for gap, run in groupby(self._words, lambda w: w.start == w.end) if not gap
        )
        return ", ".join(
            '"' * run[0].quoted + self._line[run[0].start : run[-1].end] + '"' * run[-1].quoted
            for run in runs
        )

    def before(self, rest: "Phrase") -> "Phrase":
        """What has been read from a copy, of which `rest` is left."""
        return Phrase(self._line, self._words[: len(self._words) - len(rest._words)])

    def end(self) -> None:
        if self:
            raise Refusal.of("not-understood", text=self.text)

    def skip_marks(self) -> bool:
        count = len(self._words)
        while self._words and self._words[0].key in _MARKS:
            del self._words[0]
        return len(self._words) < count

    def take(self, choices: Mapping[str, T]) -> T | None:
        """Read the longest of these expressions of the language, if the phrase begins with one."""
        index = _by_keys(tuple(choices))
        keys = tuple("" if word.quoted else word.key for word in self._words[:_MOST_WORDS])
        for length in range(len(keys), 0, -1):
            if said := index.get(keys[:length]):
                del self._words[:length]
                return choices[said]
        return None

    def skip(self, expressions: str) -> bool:
        """Pass over one of these expressions, which are parted by bars."""
        return bool(self.take(dict.fromkeys(expressions.split("|"), True)))

    def take_matching(self, pattern: str) -> str | None:
        if self._words and re.fullmatch(pattern, self._words[0].key):
            return self._words.pop(0).key
        return None

    def take_number(self) -> int | None:
        number = self.take_matching(r"x?[0-9]{1,9}[x×]?")
        return None if number is None else int(number.strip("x×"))

    def take_name(self, names: Mapping[str, str]) -> tuple[str, bool] | None:
        """Read the longest of these names: what it stands for, and whether it was inflected."""
        keys = [word.key for word in self._words]
        stems = [_stem(key) for key in keys]
        fits: dict[tuple[int, bool], set[str]] = {}
        for name, meant in names.items():
            if (wanted := _stems(name)) and stems[: len(wanted)] == wanted:
                exact = keys[: len(wanted)] == _keys(name)
                fits.setdefault((len(wanted), exact), set()).add(meant)
        if not fits or len(fits[best := max(fits)]) > 1:
            return None
        del self._words[: best[0]]
        return fits[best].pop(), not best[1]

    def clauses(self, **openers: str) -> dict[str, "Phrase"]:
        """Cut the rest at these expressions. What comes before the first is under ""."""
        roles = {said: role for role, many in openers.items() for said in many.split("|")}
        parts = {role: Phrase(self._line, ()) for role in ("", *openers)}
        current = parts[""]
        while self._words:
            first = self._words[0]
            if role := self.take(roles):
                current = parts[role]
                current._words.append(Token(",", first.start, first.start, False))
            else:
                current._words.append(self._words.pop(0))
        for part in parts.values():
            part.skip_marks()
        return parts

    def items(self) -> list["Phrase"]:
        """The rest as a list, parted by commas or by "and"."""
        found = [Phrase(self._line, ())]
        while self._words:
            if self.skip(",|;|and|i|oraz|+|&"):
                found.append(Phrase(self._line, ()))
            else:
                found[-1]._words.append(self._words.pop(0))
        return [item for item in found if item]
