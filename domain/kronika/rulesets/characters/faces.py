"""Several faces as people run them together: `3,7,12` or `3-7-12`."""

import re
from collections.abc import Iterable

_BETWEEN = re.compile(r"[,\u2013-]")
_RUN = re.compile(r"[0-9/?]+(?:[,\u2013-][0-9/?]*)+|,[0-9/?,]*|[\u2013-]")


def split_faces(words: Iterable[str]) -> list[str]:
    """A word for each face. Other words stay whole."""
    pieces = (_BETWEEN.split(word) if _RUN.fullmatch(word) else [word] for word in words)
    return [word for piece in pieces for word in piece if word]
