"""Several faces as people run them together: `3,7,12` or `3-7-12`."""

import re
from collections.abc import Sequence

_BETWEEN = re.compile(r"[,\u2013-]")
_RUN = re.compile(r"[0-9/?]+(?:[,\u2013-][0-9/?]*)+|,[0-9/?,]*|[\u2013-]")


def split_faces(words: Sequence[str]) -> list[str]:
    """A word for each face. Other words stay whole."""
    pieces = (_BETWEEN.split(word) if _RUN.fullmatch(word) else [word] for word in words)
    # A dash with no face beside it parts nothing, and is refused as a face.
    return [word for piece in pieces for word in piece if word] or [
        w for w in words if w.strip(",")
    ]
