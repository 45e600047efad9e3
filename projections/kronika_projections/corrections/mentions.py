"""Finding a name in people's own words, where Polish gives it another ending."""

import re

from kronika.core.names import fold

_SHORTEST_STEM = 3
_LONGEST_ENDING = 4


def is_named(name: str, text: str, *, whole: bool = False) -> bool:
    """With `whole`, the text may hold nothing else."""
    pattern = r"\W+".join(map(_any_form, re.findall(r"\w+", fold(name))))
    pattern = rf"^\W*{pattern}\W*$" if whole else rf"\b{pattern}\b"
    return bool(name.strip()) and re.search(pattern, fold(text)) is not None


def _any_form(word: str) -> str:
    stem = word.rstrip("aeiouy")
    if len(stem) < _SHORTEST_STEM or not word.isalpha():
        return word
    return rf"{stem}(?:[aeiouy][a-z]{{0,{_LONGEST_ENDING - 1}}}|s|mi)?"
