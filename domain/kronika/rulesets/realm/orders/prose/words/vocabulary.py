"""The fixed words of orders, from english.toml and polish.toml.

There, each key lists expressions. `a/b` is either word, `a?` may be left out, and `a*` takes any of
its forms, as does the verb of an expression under [verb]. A term's kind is its section, and its
value the key; under [cue], [word] and [fight] the key is the kind.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import product
from typing import Literal, NamedTuple

from kronika.core.names import fold
from kronika.rulesets.realm.orders.prose.words.inflection import is_slip

Language = Literal["en", "pl"]

FORMS_FILE = files(__package__) / "polish_forms.txt"
_SOURCES = {"en": "english.toml", "pl": "polish.toml"}
_KEY_IS_KIND = ("cue", "word", "fight")
_BEAR_ORDERS = ("verb", "work", "resource", "edict")
_GRAVE = ("disband", "demolish", "declare", "cede", "discard")  # never guessed from a slip
_FORM = re.compile(r"(?<=[:,])[^ ,]+")
_REFLEXIVE = "się"
_NO_MOODS = frozenset[str]()
# Polish adds the person to a past form, and "by" for "would".
_PERSON = re.compile(r"(.{3,}?(?:l|la|lo|li|ly))(by)?(em|m|es|s|smy|scie)?")
_IRREGULAR = {
    "build": "built",
    "buy": "bought",
    "bring": "brought",
    "come": "came",
    "dig": "dug",
    "drink": "drank",
    "fall": "fell",
    "fight": "fought",
    "flee": "fled",
    "get": "got",
    "give": "gave given",
    "go": "went gone",
    "hold": "held",
    "keep": "kept",
    "lay": "laid",
    "lead": "led",
    "leave": "left",
    "make": "made",
    "pay": "paid",
    "rebuild": "rebuilt",
    "ride": "rode",
    "rise": "rose",
    "sell": "sold",
    "stand": "stood",
    "throw": "threw thrown",
    "break": "broke broken",
    "sink": "sank sunk",
    "send": "sent",
    "spend": "spent",
    "take": "took taken",
    "tear": "tore torn",
    "withdraw": "withdrew withdrawn",
}


class Sense(NamedTuple):
    kind: str
    value: str = ""


class Form(NamedTuple):
    lemma: str
    mood: str
    spelling: str


class Branch:
    """A tree of expressions, word by word. A lemma's key ends with a star."""

    def __init__(self) -> None:
        self.senses: list[Sense] = []
        self.next: dict[str, Branch] = {}


class Match(NamedTuple):
    length: int
    senses: tuple[Sense, ...]
    moods: frozenset[str]


def _expressions(language: Language) -> Iterator[tuple[Sense, tuple[str, ...]]]:
    source = tomllib.loads((files(__package__) / _SOURCES[language]).read_text("utf-8"))
    for section, entries in source.items():
        for key, listed in entries.items():
            sense = Sense(key) if section in _KEY_IS_KIND else Sense(section, key)
            for words in map(str.split, listed.split(",")):
                if section == "verb":
                    words[words[0] == _REFLEXIVE] += "*"
                choices = ([*w.rstrip("?").split("/"), *[""] * w.endswith("?")] for w in words)
                yield from ((sense, tuple(filter(None, said))) for said in product(*choices))


def lemmas(language: Language) -> dict[str, bool]:
    """Each word that takes any form, and whether it is only ever a verb."""
    found: dict[str, bool] = {}
    for _sense, said in _expressions(language):
        for word in (word[:-1] for word in said if word.endswith("*")):
            found[word] = word.endswith(("ać", "eć", "ić", "yć", "ąć", "uć")) and word != "ćwierć"
    return found


def _english_forms(lemma: str) -> Iterator[tuple[str, str]]:
    stem = re.sub(r"(?<=[^aeiou])y$", "i", lemma)
    doubled = re.sub(r"(?<![aeiou])([aeiou])([bdglmnprt])$", r"\1\2\2", lemma)
    yield "command", lemma
    yield "third", stem + ("es" if re.search(r"(?:[sxzoi]|[cs]h)$", stem) else "s")
    for base in {lemma.removesuffix("e"), doubled.removesuffix("e")}:
        yield "ing", f"{base}ing"
        yield "past", f"{base if stem == lemma else stem}ed"
    yield from (("past", form) for form in _IRREGULAR.get(lemma, "").split())


class Vocabulary:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._root = Branch()
        self._words: dict[str, set[str]] = {}  # the spellings of those that take no forms
        self._rows: dict[str, list[str]] = {}  # for each folded form, the lemmas' rows that hold it
        self.steps = lru_cache(maxsize=1 << 14)(self._steps)
        self.mended = lru_cache(maxsize=1 << 12)(self._mended)
        starred: set[str] = set()
        for sense, said in _expressions(language):
            branch = self._root
            for word in said:
                if word.endswith("*"):
                    starred.add(word)
                else:
                    self._words.setdefault(fold(word), set()).add(word := word.lower())
                branch = branch.next.get(word) or branch.next.setdefault(word, Branch())
            branch.senses.append(sense)
        table = _polish_table() if language == "pl" else _english_table(starred)
        for row, plain in zip(table.splitlines(), _plain(table).splitlines(), strict=True):
            for key in set(_FORM.findall(plain)):
                self._rows.setdefault(key, []).append(row)

    def _forms(self, key: str) -> list[Form]:
        """Rows are taken apart only for the words that a post uses."""
        rows = (row.split() for row in self._rows.get(key, ()))
        cells = ((lemma, *cell.split(":")) for lemma, *cells in rows for cell in cells)
        return [
            Form(f"{lemma}*", mood, spelling)
            for lemma, mood, spellings in cells
            for spelling, plain in zip(
                spellings.split(","), _plain(spellings).split(","), strict=True
            )
            if plain == key
        ]

    def knows(self, key: str) -> bool:
        return key in self._words or key in self._rows

    def _mended(self, key: str) -> str | None:
        """The verb or the thing's name that a strange word is a slip for."""
        letters = set(key)
        for word in self._by_ends.get(key[0] + key[-1], ()):
            if letters.issubset(word) and abs(len(word) - len(key)) < 2 and is_slip(key, word):
                form = self._forms(word)[0]
                senses = self._root.next.get(form.lemma, Branch()).senses
                present = form.mood not in ("past", "passive", "noun")
                grave = any(sense.value in _GRAVE for sense in senses)
                if present and not grave and any(sense.kind in _BEAR_ORDERS for sense in senses):
                    return word
        return None

    @cached_property
    def _by_ends(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for key in sorted(self._rows):
            found.setdefault(key[0] + key[-1], []).append(key)
        return found

    def _steps(self, key: str, spelling: str) -> dict[str, frozenset[str]]:
        """What a word may be, each with its moods. It is what it is spelt like, if that is a word.

        "Kusze" is no "kuszę", but "buduje" may be "buduję" typed in haste.
        """
        found = [Form(word, "", word) for word in sorted(self._words.get(key, ()))]
        found += self._forms(key)
        if self.language == "pl" and (person := _PERSON.fullmatch(key)) and person[1] != key:
            mood = "would" if person[2] else "past"
            past = (form for form in self._forms(person[1]) if form.mood == "past")
            found += (Form(form.lemma, mood, spelling) for form in past)
        if exact := [form for form in found if form.spelling == spelling]:
            lemmas = {form.lemma for form in exact}
            found = exact if spelling != key else [form for form in found if form.lemma in lemmas]
        return {
            form.lemma: frozenset(one.mood for one in found if one.lemma == form.lemma and one.mood)
            for form in found
        }

    def match(self, keys: Sequence[str], spellings: Sequence[str]) -> Match | None:
        """The longest expression that these words begin with."""
        if not self.steps(keys[0], spellings[0]):
            return None
        best, paths = None, [(self._root, _NO_MOODS)]
        for length, (key, spelling) in enumerate(zip(keys, spellings, strict=True), 1):
            steps = self.steps(key, spelling)
            paths = [
                (branch.next[step], moods or more)
                for branch, moods in paths
                for step, more in steps.items()
                if step in branch.next
            ]
            if not paths:
                break
            if senses := [sense for branch, _moods in paths for sense in branch.senses]:
                moods = _NO_MOODS.union(*(m for branch, m in paths if branch.senses))
                best = Match(length, tuple(dict.fromkeys(senses)), moods)
        return best


def _plain(text: str) -> str:
    """As `fold` has it, but many times sooner."""
    for accented, letter in zip("ąćęłńóśźż", "acelnoszz", strict=True):
        text = text.replace(accented, letter)
    return text


def _english_table(starred: set[str]) -> str:
    """In the shape of the Polish one: a lemma, then `mood:form,form` for each mood."""
    rows = (
        [lemma, *map(":".join, _english_forms(lemma))]
        for lemma in sorted(word[:-1] for word in starred)
    )
    return "\n".join(map(" ".join, rows))


def _polish_table() -> str:
    return FORMS_FILE.read_text("utf-8").partition("\n")[2]


@cache
def vocabulary(language: Language) -> Vocabulary:
    return Vocabulary(language)
