from typing import Annotated

from typer import Argument

from kronika.core.text import N_
from kronika_cli.handlers import FIGHTS, commands

app = commands(FIGHTS, N_("Characters: their sheets, wounds, healing and advancement."))

Names = Annotated[list[str], Argument(metavar="NAME...", help=N_("Names, or ranges such as M1-5."))]
