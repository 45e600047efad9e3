"""The forms of names, which no fixed vocabulary can hold.

Morfeusz knows those made of Polish words. Invented ones go by their endings, as all do on a machine
that Morfeusz has no build for.
"""

import re
import threading
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from kronika.core.names import fold

_ENDING = re.compile(
    r"(?<=[a-z]{3})(?:i?ami|i?ach|i?owie|i?owi|i?ego|i?emu|ych|ich|ymi|imi|i?em|i?om|i?ow|ym|im|i?ej"
    r"|i?[aeiouy])$"
)
# What a stem's last sounds become before some endings, and a vowel that comes and goes.
_SOUND_CHANGES = (
    (r"(?<=[a-z]{2})ow$", ""),
    (r"rz$", "r"),
    (r"(?<=..)dz$", "d"),
    (r"(?<=..)[ct]$", "k"),
    (r"(?<=..)g$", "d"),
    (r"(?<=..)i?e([kcnl])$", r"\1"),
)
_ADJECTIVE = re.compile(r".*(?:[nw][aey]|[sc]k(?:a|i|ie))$")
_lock = threading.Lock()  # the page reads posts in threads, and Morfeusz keeps state


@cache
def dictionary() -> Any:
    return find_spec("morfeusz2") and import_module("morfeusz2").Morfeusz()


@lru_cache(maxsize=1 << 12)
def _analyses(word: str) -> list[tuple[str, str]]:
    """Each lemma and tag that the word can have."""
    if not (word.isalpha() and dictionary()):
        return []
    with _lock:
        found = [reading[1:3] for _start, _end, reading in dictionary().analyse(word)]
    return [(lemma, tag) for lemma, tag in found if tag != "ign"]


def _readings(word: str) -> list[tuple[str, str]]:
    return [(lemma, tag) for lemma, tag in _analyses(word) if tag.startswith(("subst", "adj:"))]


@lru_cache(maxsize=1 << 12)
def _paradigm(lemma: str) -> list[tuple[str, str]]:
    with _lock:
        return [(form[0], form[2]) for form in dictionary().generate(lemma)]


@lru_cache(maxsize=1 << 12)
def _forms(word: str) -> frozenset[str]:
    lemmas = {lemma for lemma, _tag in _readings(word)}
    return frozenset(map(fold, {form for lemma in lemmas for form, _tag in _paradigm(lemma)}))


@lru_cache(maxsize=1 << 14)
def stem_of(key: str) -> str:
    stem = _ENDING.sub("", key)
    for changed, plain in _SOUND_CHANGES:
        stem = re.sub(changed, plain, stem)
    return stem


@lru_cache(maxsize=1 << 14)
def _singular(key: str) -> str:
    return re.sub(r"ies$", "y", key.replace("men", "man")).removesuffix("s")


@lru_cache(maxsize=1 << 16)
def is_form_of(word: str, key: str, *, polish: bool, surely_a_name: bool) -> bool:
    """Whether a folded word is a form of a name's word. "Ostro" is none of Ostrów."""
    wanted = fold(word)
    if key == wanted or (len(key) > 3 and _singular(key) == _singular(wanted)):
        return True
    if not polish or not key.isalpha() or key[0] != wanted[0]:
        return False
    if key in _forms(word):
        return True
    if surely_a_name and len(key) > 5 and any(is_slip(key, form) for form in _forms(word)):
        return True
    return stem_of(key) == stem_of(wanted) and (
        surely_a_name or not _forms(word) or not _analyses(key)
    )


def is_adjective(word: str) -> bool:
    if readings := _readings(word):
        return any(tag.startswith("adj") for _lemma, tag in readings)
    return bool(_ADJECTIVE.fullmatch(word))


def in_nominative(name: str) -> str:
    """A new name that stands in a sentence: "Dębinę", "Wolną Kompanią", "Sokolimi Oczami"."""
    words = name.split()
    for index, word in enumerate(words[:2]):
        if word.endswith(("ą", "ę")) and not any(":nom" in tag for _lemma, tag in _readings(word)):
            words[index] = f"{word[:-1]}a"
    if len(words) <= 2 and words[-1].endswith("mi") and (noun := _plural(words[-1], "")):
        gender = noun[1].split(":")[3]
        adjectives = [(_plural(word, gender) or (word, ""))[0] for word in words[:-1]]
        words = [word.capitalize() for word in (*adjectives, noun[0])]
    return " ".join(words)


def _plural(word: str, gender: str, case: str = "inst") -> tuple[str, str] | None:
    """The nominative of a plural in this case: of a noun, or of an adjective of this gender."""
    kind = "adj:pl:" if gender else "subst:pl:"
    for lemma, tag in _readings(word.lower()):
        if tag.startswith(kind) and case in tag:
            for form, its_tag in _paradigm(lemma):
                cases, genders = (*its_tag.split(":"), "", "")[2:4]
                if its_tag.startswith(kind) and "nom" in cases and gender in genders:
                    return form, its_tag
    return None


def is_slip(typed: str, meant: str) -> bool:
    """Two letters swapped, or one left out or doubled, inside a word."""
    if len(typed) < 4 or typed == meant or (typed[0], typed[-1]) != (meant[0], meant[-1]):
        return False
    at = next((n for n, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), 0)
    rest, wanted = typed[at:], meant[at:]
    swapped = len(typed) > 4 and rest[1::-1] + rest[2:] == wanted
    return swapped or rest == wanted[1:] or (rest[1:] == wanted and rest[0] == typed[at - 1])


def can_be(word: str, *tags: str) -> bool | None:
    """Whether a Polish word can have a tag that matches one of these. None if nothing is known."""
    found = _analyses(word.lower())
    return any(re.match("|".join(tags), tag) for _lemma, tag in found) if found else None


def target_in_nominative(name: str) -> str:
    """An army's name as the object of a verb: "Gwardię", "Czarnych Strzelców"."""
    *adjectives, last = name.split()
    if last.endswith(("ów", "ych", "ich")) and (noun := _plural(last, "", "acc")):
        gender = noun[1].split(":")[3]
        words = [(_plural(word, gender, "acc") or (word, ""))[0] for word in adjectives]
        return " ".join(word.capitalize() for word in (*words, noun[0]))
    return in_nominative(name)


def person_in_nominative(name: str) -> str:
    """A man who is the object of a verb: "Zbyszka", "Bogumiła". A woman would end in "ę"."""

    def nominative(word: str) -> str:
        found = [(lemma, tag) for lemma, tag in _readings(word) if lemma[0].isupper()]
        men = [lemma for lemma, tag in found if ":sg:" in tag and "acc" in tag and "m1" in tag]
        return men[0].partition(":")[0] if men else word

    return " ".join(map(nominative, name.split()))
