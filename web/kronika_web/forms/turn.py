"""The forms of the turn: events, orders, its end, and what goes out."""

from kronika.core.notation import number
from kronika.formats.text import tidy_text
from kronika.rulesets.realm.incidents.commands import SettleKingdomEvent
from kronika.rulesets.realm.orders.commands import SubmitOrders
from kronika.rulesets.realm.orders.interpretation import InterpretLine
from kronika.rulesets.realm.orders.queries import CheckOrders
from kronika.rulesets.realm.turns.commands import EndTurn
from kronika_projections.document import Block
from kronika_projections.reports.turn import record_sent, turn_report
from kronika_web.forms.command_form import FORMS, CommandForm, Submission


def _report_sent(sent: Submission) -> list[Block]:
    turn, reader = number(sent.text("turn")), sent.text("as") or None
    record_sent(sent.campaign, turn_report(sent.campaign, turn, as_kingdom=reader))
    return []


def _own_reading(sent: Submission) -> str | None:
    """What was typed counts only when no other button was pressed."""
    pressed = any(map(sent.text, ("meaning", "ignore", "message", "reset")))
    return None if pressed else tidy_text("\n".join(sent.texts("text"))) or None


def _told(sent: Submission) -> str:
    return "" if sent.text("verdict") == "dismiss" else sent.text("text")


FORMS["orders submit"] = CommandForm(
    SubmitOrders,
    # Leading blank lines stay, so that a mistake's line is the player's own.
    readers={"text": lambda sent: tidy_text(sent.fields.get("text", "").rstrip())},
    preview=lambda form, sent: sent.answer(form.bind(CheckOrders, sent)),
)
FORMS["orders interpret"] = CommandForm(InterpretLine, {"kingdom": "name"}, {"text": _own_reading})
FORMS["settle event"] = CommandForm(
    SettleKingdomEvent, {"kingdom": "name", "place": "in"}, {"text": _told}
)
FORMS["turn end"] = CommandForm(EndTurn)
FORMS["report sent"] = _report_sent
