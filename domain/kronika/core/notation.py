"""How people write numbers, sides and the parts of a round, in the shell and on the page alike."""

import re
from collections.abc import Sequence

from kronika.core.errors import BadInput
from kronika.core.i18n import current_language

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,9}|1000000000)")
_IN_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:\s[0-9]{3})+")
_UNIT = re.compile(r"(?<=[0-9])\s*BP$", re.IGNORECASE)


def is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None


def number(word: str) -> int:
    """Also as a person writes it in a field of its own: 10 000, 85 BP, or a typographic minus."""
    digits = _UNIT.sub("", word.strip()).replace("\u2212", "-").replace("\u2013", "-")
    # In English, 1.500 is one and a half.
    spaced = digits.replace(".", " ") if current_language() == "pl" else digits
    if _IN_THOUSANDS.fullmatch(spaced):
        digits = "".join(spaced.split())
    if not is_number(digits):
        raise BadInput.of("not-a-number", text=word)
    return int(digits)


def named_number(word: str, default: int | None = None) -> tuple[str, int]:
    """Read NAME=N. With a default, the number may be left out."""
    name, equals, value = word.rpartition("=")
    if equals:
        return name, number(value)
    if default is None:
        raise BadInput.of("needs-number", text=word, usage=f"{word}=N")
    return word, default


def split_sides(words: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Read NAME... vs NAME..."""
    cuts = [index for index, word in enumerate(words) if word.lower() == "vs"]
    if len(cuts) != 1 or cuts[0] in (0, len(words) - 1):
        raise BadInput.of("two-sides", usage="NAME... vs NAME...")
    return tuple(words[: cuts[0]]), tuple(words[cuts[0] + 1 :])


def split_parts(words: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Read `Ann: ... Bob: ...` into each name with its words. A name may come twice."""
    parts: list[tuple[str, list[str]]] = []
    for word in words:
        name, colon, rest = word.partition(":")
        if colon and name:
            parts.append((name, [rest] if rest else []))
        elif parts:
            parts[-1][1].append(word)
        else:
            raise BadInput.of("no-speaker", text=word)
    return parts
