"""Knowing a name again: after a renaming, or in people's words, where Polish inflects it."""

import re

from kronika.core import World
from kronika.core.names import fold
from kronika.rulesets.realm.kingdoms.state import Kingdom

_SHORTEST_STEM = 3
_LONGEST_ENDING = 4


def lasting_name(world: World, kingdom: str) -> str:
    """Its first name, folded: the only one that answers at every moment of its history."""
    return kingdom and world.home(Kingdom.stream(kingdom)).partition("/")[2]


def is_named(name: str, text: str, *, whole: bool = False) -> bool:
    """With `whole`, the text may hold nothing else."""
    pattern = r"\W+".join(map(_any_form, re.findall(r"\w+", fold(name))))
    pattern = rf"^\W*{pattern}\W*$" if whole else rf"\b{pattern}\b"
    return bool(name.strip()) and re.search(pattern, fold(text)) is not None


def _any_form(word: str) -> str:
    stem = word.rstrip("aeiouy")
    if len(stem) < _SHORTEST_STEM or not word.isalpha():
        return word
    # An "e" before the last consonant drops out: Solec, Solca.
    stem = re.sub(r"(?<=\w\w)(i?e)(?=[^aeiouy]$)", r"(?:\1)?", stem)
    return rf"{stem}(?:[aeiouy][a-z]{{0,{_LONGEST_ENDING - 1}}}|s|mi)?"
