"""Recognising a fraction that a spreadsheet has turned into a date."""

import datetime
import re

from kronika.core.names import fold

_MONTHS = {
    prefix: number
    for names in (
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "sty lut mar kwi maj cze lip sie wrz paz lis gru",
    )
    for number, prefix in enumerate(names.split(), 1)
}
_DAY_ZERO = datetime.date(1899, 12, 30)
_SERIALS = range(36_526, 73_051)  # the years 2000 to 2099


def day_and_month(cell: str) -> tuple[int, int] | None:
    """The two numbers, the lower first, of a cell such as 03.sty, 1-Mar, 2026-01-03 or 46025."""
    text = re.sub(r"[ t]\d{1,2}:\d\d.*|(?<=\d) ?r\.?$", "", fold(cell))
    if re.fullmatch(r"[0-9]{5}([.,]0+)?", text) and int(text[:5]) in _SERIALS:
        date = _DAY_ZERO + datetime.timedelta(days=int(text[:5]))
        return min(date.day, date.month), max(date.day, date.month)
    parts = re.findall(r"[0-9]{1,9}|[a-z]+", text)
    words = [part for part in parts if not part.isdigit()]
    if any(word[:3] not in _MONTHS for word in words):
        return None
    numbers = [int(part) if part.isdigit() else _MONTHS[part[:3]] for part in parts]
    padded = re.fullmatch(r"0[1-9][-./]0[1-9]\.?", text)
    if len(numbers) == 3:
        numbers = numbers[1:] if len(parts[0]) == 4 else numbers[:2]
    elif len(numbers) != 2 or not (words or padded):
        return None
    low, high = sorted(numbers)
    return (low, high) if 1 <= low <= 12 and high <= 31 else None
