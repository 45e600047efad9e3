"""The ladder of challenge ratings: 1/8, 1/6, 1/4, 1/3, 1/2, 1, 2, 3 and on.

A rating is kept as text. Its rung is its place on the ladder: 1 for CR 1, 0 for CR 1/2.
"""

import re
import unicodedata
from fractions import Fraction

from kronika.core.errors import Refusal
from kronika.core.text import _

FRACTIONS = ("1/8", "1/6", "1/4", "1/3", "1/2")
LOWEST_RUNG = 1 - len(FRACTIONS)
MAX_RATING = 999

_RATING = re.compile(r"[0-9]{1,9}(?:/[1-9]|\.[0-9]{1,20})?")
_ROUNDING = Fraction(1, 150)  # 0.33 is 1/3, and 0.17 is 1/6


def parse_rating(text: str) -> str:
    """Reads 3, 1/3, ⅓, 0.5 and 0,33."""
    plain = unicodedata.normalize("NFKC", text).replace("\u2044", "/").replace(",", ".")
    plain = re.sub(r"\s*/\s*", "/", plain.strip())
    if _RATING.fullmatch(plain):
        value = Fraction(plain)
        if value.denominator == 1 and 1 <= value <= MAX_RATING:
            return str(value)
        for rating in FRACTIONS:
            if abs(value - Fraction(rating)) < (_ROUNDING if "." in plain else _ROUNDING / 100):
                return rating
    raise Refusal(
        _("“{text}” is not a challenge rating.", text=text),
        _("Ratings run 1/8, 1/6, 1/4, 1/3, 1/2, 1, 2, 3 and on, up to {most}.", most=MAX_RATING),
    )


def rung_of(rating: str) -> int:
    return LOWEST_RUNG + FRACTIONS.index(rating) if rating in FRACTIONS else int(rating)


def rating_at(rung: int) -> str:
    """Below the ladder, its lowest rating."""
    return str(rung) if rung >= 1 else FRACTIONS[max(rung - LOWEST_RUNG, 0)]
