"""A line's words, numbers and marks."""

import re
from functools import lru_cache
from typing import NamedTuple

from kronika.core.names import fold

_TOKEN = re.compile(
    r"""(?P<face>(?<!\S)(?:[:;]-?[()DPp/]+|[xX]D+|\^\^|<3)(?!\w))
    |(?P<arrow>[-=–—]+>|[→⇒➡➔➜⟶]|(?<=\s)>+(?=\s))
    |(?P<share>(?<![0-9/])[1-3]/[2-4](?![0-9/]))
    |(?P<range>(?<=[0-9]{4})(?:\.\.|[-–])(?=[0-9]{4}))
    |(?P<number>[1-9]\ 000(?![0-9])|[0-9]{2}\.[0-9]{2}(?![0-9])|[0-9]{3}-[0-9]{2,3}(?![0-9])
        |[0-9]+(?:(?:st|nd|rd|th|-?(?:ej|go|tu|ciu))\b)?)
    |(?P<word>(?:e\.g|i\.e|p\.s)\b\.?|(?:np|tj|tzn|szt|nr|św|ew|pkt|tzw|vs|max|maks|approx)\.
        |[^\W\d_]+(?:['’][^\W\d_]+|(?<=\bre)-[^\W\d_]+)*)
    |(?P<stop>[.!?…]+)
    |(?P<mark>(?<=\s)[-–—]+(?=\s)|[–—]|["„“”«»,;:()\[\]|+&@%/=×<>])""",
    re.X | re.I,
)
_PRONOUNS = frozenset({"let's", "that's", "it's", "what's", "there's", "here's"})


class Token(NamedTuple):
    kind: str  # the name of its group in `_TOKEN`
    text: str
    key: str
    start: int
    end: int


@lru_cache(maxsize=1 << 12)
def tokens_of(text: str) -> tuple[Token, ...]:
    found = []
    for token in _TOKEN.finditer(text):
        kind, key = token.lastgroup or "", fold(token[0])
        if kind == "word":
            key = key.rstrip(".") if key in _PRONOUNS else key.rstrip(".").removesuffix("'s")
        if key:
            found.append(Token("stop" if kind == "face" else kind, token[0], key, *token.span()))
    return tuple(found)
