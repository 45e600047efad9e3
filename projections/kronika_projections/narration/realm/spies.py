"""Sentences for spies, and for checks made in secret."""

from kronika.core.i18n import N_, _
from kronika.rulesets.realm.kingdoms.names import statistic_names
from kronika.rulesets.realm.spies import events
from kronika_projections.document import Line
from kronika_projections.narration.sentences import (
    filled,
    says,
    sentence,
    tell_faces,
    tell_sum,
    tell_trace,
    working,
)

_LEARNT = {
    "sheet": N_("{kingdom}: spies learn how {other} stands."),
    "treasury": N_("{kingdom}: spies learn what the treasury of {other} holds."),
    "orders": N_("{kingdom}: spies read the orders of {other}."),
    "nothing": N_("{kingdom}: spies come back from {other} with nothing."),
}

says(events.SpiesSent, N_("{kingdom}: spies are sent to {other}."), other=lambda e: e.mission.other)
says(events.SecretLearnt, lambda e: _LEARNT[e.report.what], other=lambda e: e.report.other)


@sentence(events.SecretCheckMade)
def checked(event: events.SecretCheckMade) -> Line:
    text = N_("{kingdom}: secret check failed, {attribute} {total} against {dc} (d20: {face}).")
    if event.passed:
        text = N_("{kingdom}: secret check passed, {attribute} {total} against {dc} (d20: {face}).")
    attribute, face = statistic_names()[event.attribute], tell_faces(event.throw)
    return Line(
        filled(text, event, attribute=attribute, face=face), "good" if event.passed else "bad"
    )


@working(events.SecretCheckMade)
def _terms(event: events.SecretCheckMade) -> str:
    bonus = tell_trace(event.trace) or "0"
    return _("Added to the die: {bonus}. DC: {dc}.", bonus=bonus, dc=tell_sum(event.dc_trace))
