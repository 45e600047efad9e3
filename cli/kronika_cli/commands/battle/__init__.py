from kronika.core.text import N_
from kronika_cli.handlers import REALM, commands

app = commands(REALM, N_("Battles between armies, round by round or by standing orders."))
