from kronika.core.text import N_
from kronika_cli.handlers import REALM, commands

app = commands(REALM, N_("End the kingdoms' turn, and see what it holds."))
