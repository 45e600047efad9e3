from typing import Annotated

from typer import Option

from kronika.core.text import N_
from kronika_cli.handlers import FIGHTS, commands

app = commands(FIGHTS, N_("Wstęga: clashes, duels, groups, bosses and minions."))

InFight = Annotated[
    str,
    Option(
        "--fight", metavar="NAME", help=N_("The fight or any fighter in it, if several are open.")
    ),
]
