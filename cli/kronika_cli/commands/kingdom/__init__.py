"""`kingdom ...`: each module adds its commands to this app."""

from typing import Annotated

from typer import Argument

from kronika.core.text import N_
from kronika_cli.handlers import REALM, commands

app = commands(REALM, N_("Kingdoms: treasuries, edicts, land, buildings and wars."))

Name = Annotated[str, Argument(metavar="KINGDOM", help=N_("The kingdom."))]
Other = Annotated[str, Argument(metavar="OTHER", help=N_("The other kingdom."))]
