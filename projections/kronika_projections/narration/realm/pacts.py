"""Sentences for pacts and their tribute."""

from kronika.core.i18n import N_, _, listed, pgettext
from kronika.rulesets.realm.pacts import events
from kronika.rulesets.realm.pacts.state import PactTerms
from kronika_projections.narration.sentences import says

_ENDINGS = {
    "lapsed": N_("The offer of the pact {pact} has lapsed ({parties})."),
    "expired": N_("The pact {pact} has run its term ({parties})."),
    "ended": N_("The pact {pact} is ended ({parties})."),
}
_MISSED = {
    "funds": N_(
        "{payer} fails to pay {payee} a tribute of {amount} BP, due under the pact {pact}."
    ),
    "war": N_("{payer} pays {payee} no tribute while they are at war, despite the pact {pact}."),
}


def tell_terms(terms: PactTerms) -> str:
    tributes = (
        _("{payer} pays {payee} {amount} BP a turn", payer=t.payer, payee=t.payee, amount=t.amount)
        for t in terms.tributes
    )
    parts = [
        *[pgettext("pact", "secret")] * terms.secret,
        *[pgettext("pact", "non-aggression")] * terms.non_aggression,
        *tributes,
        "" if terms.last_turn is None else _("until turn {count}", count=terms.last_turn),
        _("“{text}”", text=terms.words) if terms.words else "",
    ]
    return "; ".join(filter(None, parts))


def _parties(event: events.PactEvent) -> str:
    return listed(event.parties)


def _terms(event: events.PactOffered | events.PactMade) -> str:
    return tell_terms(event.terms)


says(
    events.PactOffered,
    N_("{kingdom}: the pact {pact} is offered to {others}: {terms}."),
    others=lambda event: listed(name for name in event.parties if name != event.kingdom),
    terms=_terms,
)
says(events.PactAccepted, N_("{kingdom} accepts the pact {pact}, which still waits for others."))
for _kind in (events.PactMade, events.PactRecorded):
    says(
        _kind,
        N_("{parties} make the pact {pact}: {terms}."),
        tone="good",
        parties=_parties,
        terms=_terms,
    )
says(
    events.PactBroken,
    lambda event: (
        N_("{kingdom} breaks the pact {pact} by making war on {against}.")
        if event.against
        else N_("{kingdom} breaks the pact {pact} ({parties}).")
    ),
    tone="bad",
    parties=_parties,
)
says(events.PactEnded, lambda event: _ENDINGS[event.how], parties=_parties)
says(events.TributeMissed, lambda event: _MISSED[event.cause], tone="warning")
