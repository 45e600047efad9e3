"""`--turns`, for any command that looks back over a range of turns."""

import re
from typing import Annotated

from typer import Option

from kronika.core import BadInput
from kronika.core.i18n import N_
from kronika_projections.statistics.queries import LAST_TURN, Turns

TurnRange = Annotated[
    str, Option("--turns", metavar="N-M", help=N_("Only these turns: 7, 3-9, or 5- and on."))
]

_RANGE = re.compile(r"([0-9]{1,9})(?:(-|\u2013|\.\.)([0-9]{0,9}))?")


def turn_range(text: str) -> Turns:
    if not text:
        return Turns()
    if not (found := _RANGE.fullmatch(text.replace(" ", ""))):
        raise BadInput.of("bad-turns", text=text)
    first, dash, last = found.groups()
    return Turns(int(first), int(last or LAST_TURN) if dash else int(first))
