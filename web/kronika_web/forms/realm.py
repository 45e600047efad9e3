"""The forms of marches."""

from kronika.rulesets.realm.marches.commands import HaltArmy, OrderMarch
from kronika_web.forms.command_form import FORMS, CommandForm

FORMS["army march"] = CommandForm(
    OrderMarch, {"army": "name"}, {"waypoints": lambda sent: sent.places("waypoints")}
)
FORMS["army halt"] = CommandForm(HaltArmy, {"army": "name"})
