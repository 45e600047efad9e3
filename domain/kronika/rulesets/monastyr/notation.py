"""What is said for a fighter: `NAME: [ACTION] [on TARGET] [with TRAIT] [FACES | ks=N]`."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import asdict

from kronika.core import BadInput
from kronika.core.names import find_id, fold, suggestion
from kronika.core.notation import is_number, number, split_parts
from kronika.rulesets.characters.faces import split_faces
from kronika.rulesets.monastyr.commands.fights import Facing
from kronika.rulesets.monastyr.engine.declarations import FenceDeclaration
from kronika.rulesets.monastyr.traits.lookup import PROFICIENCIES, PROFICIENCY_ALIASES, is_action

POLISH_KEYWORDS = {
    "on": "na",
    "with": "z",
    "endurance": "wytrwałość",
    "shot": "strzał",
    "stray": "zabłąkana",
    "near": "obok",
}
POLISH_VERDICTS = {"pass": "zdany", "fail": "niezdany"}
KEYWORDS = {fold(word): id for id, polish in POLISH_KEYWORDS.items() for word in (id, polish)}
_VERDICTS = {word: id for id, polish in POLISH_VERDICTS.items() for word in (id, polish)}
_COUNTS = {"ks": "successes", "count": "count", "wynik": "count"}
_LONGEST_NAME = 3  # words, as in "Przede wszystkim obrona"


def read_orders(
    words: Sequence[str] | None, *, answering: bool = False
) -> tuple[FenceDeclaration, ...]:
    parts = split_parts(words or ())
    return tuple(read_part(FenceDeclaration(who), said, answering=answering) for who, said in parts)


def read_part(
    declared: FenceDeclaration, words: Sequence[str], *, answering: bool = False
) -> FenceDeclaration:
    """What is already declared for a fighter, with what these words add."""
    return _Reader(declared, words, answering).order()


def read_facing(words: Sequence[str]) -> tuple[Facing, ...]:
    """Each word is NAME:OPPONENT."""
    found = []
    for word in words:
        name, _colon, opponent = (piece.strip() for piece in word.partition(":"))
        if not name or not opponent:
            raise BadInput.of("bad-facing", text=word)
        found.append(Facing(name, opponent))
    return tuple(found)


def write_orders(orders: Sequence[FenceDeclaration]) -> Iterator[object]:
    for one in orders:
        yield from (f"{one.name}:", one.action, one.choice)
        clauses = [
            ("on", one.target),
            *(("with", trait) for trait in one.traits),
            ("", one.faces),
            ("", one.pair and "{}/{}".format(*one.pair)),
            ("", one.successes is not None and f"ks={one.successes}"),
            ("", one.count is not None and f"count={one.count}"),
            ("endurance", one.endurance),
            ("shot", one.shot),
            ("stray", one.stray is not None and str(one.stray)),
            *(("near", who) for who in (("none",) if one.near == () else one.near or ())),
        ]
        for keyword, said in clauses:
            if said:
                yield from (keyword, *said) if isinstance(said, tuple) else (keyword, said)


class _Reader:
    def __init__(self, declared: FenceDeclaration, words: Sequence[str], answering: bool) -> None:
        self.name = declared.name
        self.answering = answering
        self.words = deque(split_faces(words))
        self.fields = {key: value for key, value in asdict(declared).items() if value}

    def order(self) -> FenceDeclaration:
        while self.words:
            word = self.words[0]
            key, equals, value = word.partition("=")
            if is_number(word):
                self._add("faces", self._numbers())
            elif "/" in word:
                one, _slash, other = self.words.popleft().partition("/")
                self._set("pair", (number(one), number(other)))
            elif equals and fold(key) in _COUNTS:
                self._set(_COUNTS[fold(key)], number(value))
                self.words.popleft()
            elif keyword := self._keyword(word):
                self._clause(keyword, self.words.popleft())
            elif word[0].isdigit():
                raise BadInput.of("not-faces", name=self.name, text=word)
            else:
                self._set("choice" if self.answering else "action", self._phrase(self._is_known))
        return FenceDeclaration(**self.fields)

    def _keyword(self, word: str) -> str | None:
        # In Polish one word is both the action and its dice.
        if fold(word) == "strzal" and not (self.answering or "action" in self.fields):
            return None
        return KEYWORDS.get(fold(word))

    def _clause(self, keyword: str, typed: str) -> None:
        wants_dice = keyword in ("endurance", "shot", "stray")
        if keyword == "endurance" and self.words and fold(self.words[0]) in _VERDICTS:
            self._set(keyword, _VERDICTS[fold(self.words.popleft())])
        elif not self.words or (wants_dice and not is_number(self.words[0])):
            raise BadInput.of("no-argument", name=self.name, word=typed)
        elif keyword == "on":
            self._set("target", self.words.popleft())
        elif keyword == "with":
            self._add("traits", (self._phrase(_is_proficiency),))
        elif keyword == "near":
            who = self.words.popleft()
            self._add("near", () if fold(who) in ("none", "nikt") else (who,))
        elif keyword == "stray":
            self._set(keyword, number(self.words.popleft()))
        else:
            self._set(keyword, self._numbers())

    def _numbers(self) -> tuple[int, ...]:
        found = []
        while self.words and is_number(self.words[0]):
            found.append(number(self.words.popleft()))
        return tuple(found)

    def _is_known(self, text: str) -> bool:
        return _is_proficiency(text) if self.answering else is_action(text)

    def _phrase(self, known: Callable[[str], bool]) -> str:
        """The longest name that the next words spell, so that it needs no quotes; else one word."""
        ahead = list(self.words)[:_LONGEST_NAME]
        length = next((n for n in range(len(ahead), 1, -1) if known(" ".join(ahead[:n]))), 1)
        return " ".join(self.words.popleft() for _word in range(length))

    def _add(self, key: str, values: tuple[object, ...]) -> None:
        self.fields[key] = (*self.fields.get(key, ()), *values)

    def _set(self, key: str, value: object) -> None:
        if key not in self.fields:
            self.fields[key] = value
        elif key in ("action", "choice") and not self._is_known(str(value)):
            hint = suggestion(str(value), dict.fromkeys(KEYWORDS.values()))
            raise BadInput.of("unknown-word", hint, name=self.name, text=value)
        else:
            typed = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
            raise BadInput.of("word-too-many", name=self.name, text=typed)


def _is_proficiency(text: str) -> bool:
    return find_id(text, PROFICIENCIES, PROFICIENCY_ALIASES) is not None
