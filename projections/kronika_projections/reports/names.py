"""One name for each thing throughout a report: the one that it had when the turn ended."""

from collections.abc import Iterable

from kronika.core import AnyEvent
from kronika.core.aliases import respelt
from kronika.rulesets.realm.armies.events import ArmyRenamed
from kronika.rulesets.realm.kingdoms.events import KingdomRenamed

_FIELDS = {
    ArmyRenamed: "army target by ally winners met others",
    KingdomRenamed: "kingdom target_kingdom other to owner giver",
}


def under_last_names(events: Iterable[AnyEvent]) -> list[AnyEvent]:
    """The events before a change of name take the new one. The change itself is still told."""
    told: list[AnyEvent] = []
    for event in events:
        if isinstance(event, ArmyRenamed | KingdomRenamed):
            change = _FIELDS[type(event)], event.subject(), event.new
            told = [one if type(one) is type(event) else respelt(one, *change) for one in told]
        told.append(event)
    return told
