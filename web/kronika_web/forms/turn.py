"""The forms of the turn: events, orders, its end, and what goes out."""

from collections.abc import Iterable

from kronika.campaign import Campaign
from kronika.core import BadInput, Refusal, World
from kronika.core.actor import PUBLIC
from kronika.core.i18n import _
from kronika.core.notation import number
from kronika.formats.text import tidy_text
from kronika.history.receipts import commit, issue_receipts
from kronika.rulesets.common.dice import GiveNonce
from kronika.rulesets.realm.incidents import commands as incidents
from kronika.rulesets.realm.kingdoms.commands.government import WriteNote
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.commands import SubmitOrders, WithdrawOrders
from kronika.rulesets.realm.orders.interpretation import InterpretLine
from kronika.rulesets.realm.orders.queries import CheckOrders
from kronika.rulesets.realm.turns.commands import EndTurn
from kronika_projections.document import Block, Line
from kronika_projections.receipts import audience_of
from kronika_projections.reports.record import PlayedTurn, has_just_ended
from kronika_projections.reports.turn import record_readers
from kronika_web.forms.command_form import FORMS, CommandForm, Submission
from kronika_web.uploads.tray import Tray

# What he does while a turn's reports go out, which is no sign that the next has been played.
_AFTERMATH = ("kingdom.note.", "incident.")


def needs_confirming(campaign: Campaign) -> bool:
    return has_just_ended(campaign.log, _AFTERMATH)


def readers_of(world: World, played: PlayedTurn) -> list[str]:
    """The public, then each kingdom that gets the turn's report, by its present name."""
    return [PUBLIC, *(world.present_name(Kingdom, name) for name in played.players())]


def _end_turn(sent: Submission) -> Iterable[Block]:
    world = sent.campaign.world()
    if sent.text("unkept") or Tray(sent.campaign.path, "orders").files:
        raise Refusal.of("orders-not-kept")
    if sent.text("unsettled"):
        raise Refusal.of("typing-not-used", text=sent.text("unsettled"))
    # A form of an earlier turn gets the turn's own refusal.
    current = sent.text("turn") == str(world.turn) and not sent.previewing
    if current and not sent.text("sure") and needs_confirming(sent.campaign):
        raise Refusal.of("end-unconfirmed", turn=world.turn)
    return CommandForm(EndTurn)(sent)


def _post(sent: Submission) -> str:
    """Leading blank lines stay, so that a mistake's line is the player's own."""
    return tidy_text(sent.fields.get("text", "").rstrip())


def _own_reading(sent: Submission) -> str | None:
    """What was typed counts only when no other button was pressed."""
    pressed = any(map(sent.text, ("meaning", "ignore", "message", "reset")))
    return None if pressed else tidy_text("\n".join(sent.texts("text"))) or None


def _settle(sent: Submission) -> Iterable[Block]:
    """An event that is chosen from the list is never passed over in silence."""
    verdict, other = sent.text("verdict"), sent.text("other")
    if verdict == "replace":
        controls = {"kingdom": "name", "event": "other", "instead_of": "event"}
        return CommandForm(incidents.PlayKingdomEvent, controls)(sent)
    if other and verdict != "dismiss":
        raise BadInput.of("other-event-chosen")
    told = {"text": lambda sent: "" if verdict == "dismiss" else sent.text("text")}
    return CommandForm(incidents.SettleKingdomEvent, {"kingdom": "name", "place": "in"}, told)(sent)


def _note(sent: Submission) -> Iterable[Block]:
    to = sent.texts("to")
    readers = {
        "kingdom": lambda sent: to[0] if to else None,
        "others": lambda sent: tuple(to[1:]),
        "public": lambda sent: not to,
    }
    return CommandForm(WriteNote, readers=readers)(sent)


def _addressed(sent: Submission) -> tuple[int, list[str]]:
    """The turn, and one reader or all of them."""
    campaign = sent.campaign
    played = PlayedTurn(campaign.timeline(), number(sent.text("turn")))
    if sent.text("everyone"):
        return played.turn, readers_of(campaign.world(), played)
    return played.turn, [campaign.world(as_kingdom=sent.text("as") or None).viewer or PUBLIC]


def _report_sent(sent: Submission) -> list[Block]:
    record_readers(sent.campaign, *_addressed(sent))
    return [Line(_("Marked as sent"), "good")]


def _issue_receipts(sent: Submission) -> list[Block]:
    turn, readers = _addressed(sent)
    issue_receipts(sent.campaign, turn, [audience_of(reader) for reader in readers])
    return [Line(_("The receipts can now be saved."), "good")]


def _commit(sent: Submission) -> list[Block]:
    commit(sent.campaign)
    return []


FORMS["settle event"] = _settle
FORMS["play event"] = CommandForm(incidents.PlayKingdomEvent)
FORMS["draw event"] = CommandForm(incidents.DrawKingdomEvent)
FORMS["orders submit"] = CommandForm(
    SubmitOrders,
    readers={"text": _post},
    preview=lambda form, sent: sent.answer(form.bind(CheckOrders, sent)),
)
FORMS["orders interpret"] = CommandForm(InterpretLine, {"kingdom": "name"}, {"text": _own_reading})
FORMS["orders withdraw"] = CommandForm(WithdrawOrders)
FORMS["dice commit"] = _commit
FORMS["dice nonce"] = CommandForm(GiveNonce)
FORMS["turn end"] = _end_turn
FORMS["report note"] = _note
FORMS["report sent"] = _report_sent
FORMS["report receipts"] = _issue_receipts
