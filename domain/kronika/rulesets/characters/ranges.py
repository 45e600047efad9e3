"""Naming many characters at once: `M1-5` or `M1-M5`."""

import re
from collections.abc import Container, Iterable

from kronika.core import Refusal, World
from kronika.core.i18n import _, listed
from kronika.core.names import fold, in_counting_order
from kronika.rulesets.characters.state import Character

MAX_RANGE = 1000
MAX_NAMED = 10_000

_RANGE = re.compile(r"(.*[^0-9])([0-9]{1,9})(?:-|\u2013|\.\.)(?:\1)?([0-9]{1,9})", re.IGNORECASE)


def names_in_range(word: str) -> list[str] | None:
    """The names that a range stands for, or None if the word is no range."""
    match = _RANGE.fullmatch(word) or _RANGE.fullmatch(fold(word))
    if match is None:
        return None
    stem, first, last = match[1], int(match[2]), int(match[3])
    if not 0 <= last - first < MAX_RANGE:
        raise Refusal.of("bad-range", text=word, most=MAX_RANGE)
    return [f"{stem}{number:0{len(match[2])}}" for number in range(first, last + 1)]


def characters_named(world: World, words: Iterable[str]) -> list[Character]:
    """The characters that names and ranges mean, in order. An exact name wins over a range."""
    found = []
    for word in words:
        names = None if world.find(Character, word) else names_in_range(word)
        found += [world.get(Character, name) for name in names or [word]]
        if len(found) > MAX_NAMED:
            raise Refusal.of("many-characters", most=MAX_NAMED)
    return found


def nobody_named() -> Refusal:
    return Refusal.of("nobody-named", _("Name at least one character."))


def in_brief(names: Iterable[str]) -> str:
    return listed(as_ranges(by_number(names)))


def by_number(names: Iterable[str]) -> list[str]:
    """Each mob together, where its first member stood, with M9 before M10."""
    return [name for mob in mobs_among(names) for name in sorted(mob, key=in_counting_order)]


def mobs_among(names: Iterable[str]) -> list[list[str]]:
    """Those who differ only by their numbers."""
    mobs: dict[str, list[str]] = {}
    for name in names:
        mobs.setdefault(split_number(name)[0], []).append(name)
    return list(mobs.values())


def count_named(word: str, names: Container[str]) -> int:
    """How many a word of `as_ranges(names)` stands for."""
    return 1 if word in names else len(names_in_range(word) or ())


def as_ranges(names: Iterable[str]) -> list[str]:
    """Shorten each run of three or more numbered names, for people to read."""
    runs: list[list[str]] = []
    for name in names:
        if runs and _successor(runs[-1][-1]) == name:
            runs[-1].append(name)
        else:
            runs.append([name])
    return [
        word
        for run in runs
        for word in (run if len(run) < 3 else [f"{run[0]}-{split_number(run[-1])[1]}"])
    ]


def split_number(name: str) -> tuple[str, str]:
    stem = name.rstrip("0123456789")
    return stem, name[len(stem) :]


def _successor(name: str) -> str | None:
    stem, digits = split_number(name)
    return f"{stem}{int(digits) + 1:0{len(digits)}}" if stem and digits else None
