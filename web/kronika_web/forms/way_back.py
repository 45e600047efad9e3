"""The button in a form's outcome that takes back all that the form wrote."""

from typing import Literal

from kronika.core.i18n import _
from kronika.core.notation import number
from kronika.journal.log import Log
from kronika_projections.document import Block, Line
from kronika_web.forms.command_form import FORMS, Submission


def way_back(log: Log, written: range) -> Literal["undo", "redo", ""]:
    kinds = {log.operation(one).kind for one in written}
    if kinds == {"undo"}:
        return "redo"
    return "undo" if kinds and kinds <= {"play", "amend"} else ""


def _take_back(sent: Submission) -> list[Block]:
    campaign = sent.campaign
    first, last = number(sent.text("first")), number(sent.text("last"))
    redoing = sent.text("way") == "redo"
    if not sent.previewing:
        with campaign.batch():
            for operation in range(last, first - 1, -1):
                (campaign.redo if redoing else campaign.undo)(operation)
    return [Line(_("That stands again.") if redoing else _("That is undone."))]


FORMS["take back"] = _take_back
