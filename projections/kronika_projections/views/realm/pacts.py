"""Pacts, for people."""

from collections.abc import Iterator

from kronika.core.i18n import N_, _, listed
from kronika.rulesets.realm.pacts.queries import PactList
from kronika.rulesets.realm.pacts.state import Pact, PactStatus
from kronika_projections.document import Block, Facts, Line, Span, Table, Tone
from kronika_projections.narration.realm.pacts import tell_terms
from kronika_projections.views.presenters import shows

_STATUSES: dict[PactStatus, tuple[str, Tone]] = {
    "offered": (N_("offered in turn {first}; waits for: {waiting}"), "accent"),
    "in-force": (N_("in force since turn {first}"), "good"),
    "broken": (N_("broken in turn {last} by: {breakers}"), "bad"),
    "lapsed": (N_("not accepted by turn {last}"), "muted"),
    "expired": (N_("ran its term in turn {last}"), "muted"),
    "ended": (N_("ended in turn {last}"), "muted"),
}


def _status(pact: Pact) -> Span:
    text, tone = _STATUSES[pact.status]
    waiting = listed(name for name in pact.parties if name not in pact.signed)
    turns = {"first": pact.first_turn, "last": pact.ended_in}
    return Span(_(text, waiting=waiting, breakers=listed(pact.broken_by), **turns), tone)


@shows(Pact)
def _pact(pact: Pact) -> Iterator[Block]:
    yield Facts(
        [
            (_("Pact"), pact.name),
            (_("Kingdoms"), listed(pact.parties)),
            (_("Terms"), tell_terms(pact.terms)),
            (_("Status"), _status(pact)),
        ]
    )


@shows(PactList)
def _pacts(found: PactList) -> Iterator[Block]:
    if not found.pacts:
        yield Line(_("There is no such pact."))
        return
    yield Table(
        [_("Pact"), _("Kingdoms"), _("Terms"), _("Status")],
        [[p.name, ", ".join(p.parties), tell_terms(p.terms), _status(p)] for p in found.pacts],
    )
