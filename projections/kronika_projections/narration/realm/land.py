"""Sentences for changes to the map."""

from kronika.core.i18n import N_
from kronika.rulesets.realm.land import events
from kronika.rulesets.realm.land.rules import terrain_name
from kronika.rulesets.realm.land.state import features, improvement_name
from kronika_projections.narration.sentences import says


def _ground(event: events.HexSet) -> str:
    words = [terrain_name(event.terrain), *map(improvement_name, features(event.begin()))]
    return ", ".join([*words, event.place] if event.place else words)


def _improvement(event: events.HexImproved | events.HexImprovementRemoved) -> str:
    return improvement_name(event.improvement)


says(events.HexSet, N_("Hex {hex}: {what}."), detail=True, what=_ground)
says(events.HexImproved, N_("Hex {hex} gains: {what}."), detail=True, what=_improvement)
says(events.HexImprovementRemoved, N_("Hex {hex} loses: {what}."), detail=True, what=_improvement)
says(
    events.HexNamed,
    lambda e: N_("Hex {hex} is named {place}.") if e.place else N_("Hex {hex} has no name."),
)
says(
    events.HexOwnerChanged,
    lambda e: (
        N_("Hex {hex} belongs to {kingdom}.") if e.owner else N_("Hex {hex} belongs to nobody.")
    ),
    detail=True,
    kingdom=lambda e: e.owner,
)
says(
    events.HexSettled,
    lambda e: (
        N_("Hex {hex} holds the settlement {name}.")
        if e.settlement
        else N_("Hex {hex} has no settlement.")
    ),
    detail=True,
    name=lambda e: e.settlement,
)
