"""The pacts in a report: those that hold, and the offers that wait for the reader."""

from collections.abc import Iterator

from kronika.core.i18n import N_, _
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder
from kronika.rulesets.realm.orders.wording import tell_order
from kronika.rulesets.realm.pacts.state import pacts_of
from kronika_projections.document import Line, Span
from kronika_projections.narration.realm.pacts import tell_terms
from kronika_projections.reports.record import TurnRecord

_OFFER = N_(
    "{kingdom} offers a pact ({parties}): {terms}. To accept, order by turn {turn}: “{order}”."
)


def pacts_in_force(record: TurnRecord) -> Iterator[Line]:
    for pact in pacts_of(record.world):
        if pact.holds_in(record.world.turn):
            told = f" ({', '.join(pact.parties)}) – {tell_terms(pact.terms)}."
            yield Line([Span(pact.name, "strong"), Span(told)])


def pact_offers(record: TurnRecord) -> Iterator[Line]:
    for pact in pacts_of(record.world, record.reader):
        if pact.awaits(record.reader, record.world.turn):
            order = tell_order(ParsedOrder("accept-pact", (Argument("pact", pact.name),)))
            about = {"parties": ", ".join(pact.parties), "terms": tell_terms(pact.terms)}
            told = _(_OFFER, kingdom=pact.signed[0], turn=pact.accept_by, order=order, **about)
            yield Line(told, "accent")
