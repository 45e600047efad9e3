"""Who has paid whom, summed from the view `payments`."""

from collections.abc import Iterator
from typing import Unpack

from kronika.campaign import Campaign
from kronika.core import Value
from kronika.core.i18n import _
from kronika.rulesets.realm.fog.known_state import kingdom_named
from kronika.rulesets.realm.kingdoms.events import Cause
from kronika_projections.document import Block, Line, Table
from kronika_projections.narration.realm.kingdoms import CAUSES
from kronika_projections.narration.sentences import tell_turns
from kronika_projections.statistics.queries import EVERY_TURN, Turns
from kronika_projections.viewpoint import Viewpoint
from kronika_projections.views.presenters import shows
from kronika_projections.warehouse.history import History

_SUMS = """
    SELECT payer, payee, cause, pact, sum(amount)::BIGINT, count(*), min(turn), max(turn)
    FROM payments WHERE coalesce($kingdom::VARCHAR IN (payer, payee), true)
        AND turn BETWEEN $first AND $last
    GROUP BY ALL ORDER BY ALL"""


class PaymentSum(Value, frozen=True):
    payer: str
    payee: str
    cause: Cause
    pact: str | None
    amount: int
    payments: int
    first_turn: int
    last_turn: int


class Payments(Value, frozen=True):
    payments: tuple[PaymentSum, ...]


def payments(campaign: Campaign, kingdom: str | None = None, **view: Unpack[Viewpoint]) -> Payments:
    """All of them, or those to and from one kingdom."""
    name = kingdom and kingdom_named(campaign.world(**view), kingdom)
    with History(campaign, **view) as history:
        return payments_in(history, EVERY_TURN, name)


def payments_in(history: History, turns: Turns, kingdom: str | None = None) -> Payments:
    found = history.rows(_SUMS, {"kingdom": kingdom, "first": turns.first, "last": turns.last})
    return Payments(tuple(PaymentSum(*row) for row in found))


@shows(Payments)
def _payments(found: Payments) -> Iterator[Block]:
    if not found.payments:
        yield Line(_("No kingdom is known to have paid another."))
        return
    yield Table(
        [_("Who paid"), _("To whom"), _("For what"), "BP", _("Payments"), _("When")],
        [
            [
                *(one.payer, one.payee, ": ".join(filter(None, (_(CAUSES[one.cause]), one.pact)))),
                *(one.amount, one.payments, tell_turns(one.first_turn, one.last_turn)),
            ]
            for one in found.payments
        ],
    )
