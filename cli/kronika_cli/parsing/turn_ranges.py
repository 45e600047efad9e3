"""`--turns`, for any command that looks back over a range of turns."""

from typing import Annotated

from typer import Option

from kronika.core.i18n import N_

TurnRange = Annotated[
    str, Option("--turns", metavar="N-M", help=N_("Only these turns: 7, 3-9, or 5- and on."))
]
