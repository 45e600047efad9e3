"""Whom a fighter faces, as people say it: `1 to 5`, `sailor 1-3, 7` or `Old Tom and M2`."""

import re
from collections.abc import Sequence

from kronika.core.names import fold
from kronika.core.words import split_names
from kronika.rulesets.characters.ranges import split_number

_BETWEEN = re.compile(r"([,;]\s*|\s+(?:i|and)\s+|(?<=[0-9])\s+(?=\w))")
_NUMBERED = re.compile(r"([^0-9]*?)\s*([0-9]+)(?:\s*[\u2013-]\s*\1?\s*([0-9]+))?")
_FROM_TO = re.compile(r"(?:\b(?:od|from)\s+)?([^\s,;]*[0-9])\s+(?:do|to)\s+(?=\S*[0-9])", re.I)
_LONGEST_NAME = 9  # pieces, with what parts them


def opponent_words(text: str, opposite: Sequence[str], names: Sequence[str]) -> list[str]:
    """Names and ranges. A number alone belongs to the last mob named, or to the only one."""
    known = set(map(fold, names))
    mobs = list(dict.fromkeys(stem for stem, digits in map(split_number, opposite) if digits))
    pieces, words, last = _BETWEEN.split(_FROM_TO.sub(r"\1-", text)), list[str](), mobs
    while pieces:
        # A name may itself hold a comma or a number.
        ends = range(min(len(pieces), _LONGEST_NAME), 0, -2)
        end = next((n for n in ends if fold("".join(pieces[:n])) in known), 1)
        piece, pieces = "".join(pieces[:end]).strip(), pieces[end + 1 :]
        numbered = _NUMBERED.fullmatch(piece)
        if numbered and fold(numbered[1] + numbered[2]) in known:
            last = [numbered[1]]
        elif numbered and numbered[1]:
            last = [mob for mob in mobs if f" {fold(numbered[1])}" in f" {fold(mob)}"]
        if numbered and len(last) == 1 and fold(piece) not in known:
            words.append(last[0] + "-".join(filter(None, numbered.groups()[1:])))
        else:
            words += split_names(piece, names)
    return words
