"""The forms of what lies between kingdoms: war and ties, trade, pacts and spies."""

from typing import Any

from kronika.core import Command
from kronika.core.errors import at_fault
from kronika.core.notation import number
from kronika.rulesets.realm.edicts.commands import BuildEmbassy, OpenTradeRoute, SetTie
from kronika.rulesets.realm.kingdoms.commands.diplomacy import SendBP, SetStance, SetSupply
from kronika.rulesets.realm.kingdoms.commands.land import AnnexKingdom
from kronika.rulesets.realm.pacts.commands import AddPact, BreakPact, EndPact
from kronika.rulesets.realm.pacts.state import Tribute
from kronika.rulesets.realm.spies.commands import MakeSecretCheck, ShowToSpies
from kronika_web.forms.command_form import FORMS, CommandForm, Submission
from kronika_web.forms.sheets.edits import each_change, needed


def _relation(sent: Submission, control: str) -> Command[Any]:
    """A tie's value may be `treaty+KINGDOM`, for the one whom it favours."""
    parties, value = (sent.text("kingdom"), sent.text("other")), sent.text(control)
    if control == "stance":
        return CommandForm(SetStance).bind(SetStance, sent)
    tie, _plus, favoured = value.partition("+")
    return SetTie(*parties, tie, favoured or None)


def _tributes(sent: Submission) -> tuple[Tribute, ...]:
    """Its rows are `payer-1`, `payee-1` and `amount-1`, and so on."""
    found = []
    for row in (name.removeprefix("amount") for name in sent.fields if name.startswith("amount-")):
        if any(sent.text(part + row) for part in ("payer", "payee", "amount")):
            with at_fault(f"amount{row}"):
                payer, amount = needed(sent, f"payer{row}"), number(needed(sent, f"amount{row}"))
            found.append(Tribute(payer, amount, sent.text(f"payee{row}")))
    return tuple(found)


FORMS["relation"] = each_change(_relation)
FORMS["residence"] = CommandForm(BuildEmbassy)
FORMS["send bp"] = CommandForm(SendBP)
FORMS["supplies"] = CommandForm(SetSupply)
FORMS["trade route"] = CommandForm(OpenTradeRoute)
FORMS["annexation"] = CommandForm(AnnexKingdom)
FORMS["new pact"] = CommandForm(AddPact, readers={"tributes": _tributes})
FORMS["pact ends"] = lambda sent: CommandForm(BreakPact if sent.text("kingdom") else EndPact)(sent)
FORMS["spies learn"] = CommandForm(ShowToSpies)
FORMS["secret check"] = CommandForm(MakeSecretCheck)
