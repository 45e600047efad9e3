"""Refusing a number that is out of range."""

from kronika.core.errors import Refusal
from kronika.core.text import _


def check_range(what: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise Refusal(
            _("{what} cannot be {value}.", what=what, value=value),
            _("Give a number from {least} to {most}.", least=least, most=most),
        )
    return value
