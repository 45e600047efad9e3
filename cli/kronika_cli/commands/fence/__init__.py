from typing import Annotated

from typer import Argument

from kronika.core.text import N_
from kronika_cli.handlers import FIGHTS, commands

app = commands(FIGHTS, N_("Monastyr: fencing, from a duel to a mutiny."))

WhichFight = Annotated[
    str, Argument(metavar="FIGHT", help=N_("The fight or any fighter in it, if several are open."))
]
