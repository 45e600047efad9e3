from kronika.core.text import N_
from kronika_cli.handlers import REALM, commands

app = commands(REALM, N_("Raise, equip, move and inspect armies."))
