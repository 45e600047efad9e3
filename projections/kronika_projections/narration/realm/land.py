"""Sentences for changes to the map."""

from kronika.core.i18n import N_, _
from kronika.rulesets.realm.land import events
from kronika.rulesets.realm.land.features import feature_name
from kronika.rulesets.realm.land.layers import layer_name
from kronika.rulesets.realm.land.rules import terrain_name
from kronika.rulesets.realm.land.state import built_on, improvement_name
from kronika_projections.maps.captions import tell_passage
from kronika_projections.narration.sentences import says, sentence


def _ground(event: events.HexSet) -> str:
    words = [terrain_name(event.terrain), *map(improvement_name, built_on(event.begin()))]
    return ", ".join([*words, event.place] if event.place else words)


def _improvement(event: events.HexImproved | events.HexImprovementRemoved) -> str:
    return improvement_name(event.improvement)


says(
    events.HexFeatureSet,
    lambda e: N_("Hex {hex} gains: {what}.") if e.present else N_("Hex {hex} loses: {what}."),
    detail=True,
    what=lambda e: feature_name(e.feature),
)
says(events.HexSet, N_("Hex {hex}: {what}."), detail=True, what=_ground)
says(events.HexImproved, N_("Hex {hex} gains: {what}."), detail=True, what=_improvement)
says(events.HexImprovementRemoved, N_("Hex {hex} loses: {what}."), detail=True, what=_improvement)
says(
    events.HexNamed,
    lambda e: N_("Hex {hex} is named {place}.") if e.place else N_("Hex {hex} has no name."),
)


@sentence(events.HexOwnerChanged, detail=True)
def owner_changed(event: events.HexOwnerChanged) -> str:
    if event.owner:
        return _("Hex {hex} belongs to {kingdom}.", hex=event.hex, kingdom=event.owner)
    return _("Hex {hex} belongs to nobody.", hex=event.hex)


@sentence(events.HexSettled, detail=True)
def settled(event: events.HexSettled) -> str:
    if event.settlement:
        return _("Hex {hex} holds the settlement {name}.", hex=event.hex, name=event.settlement)
    return _("Hex {hex} has no settlement.", hex=event.hex)


says(events.HexSettlementRenamed, "", detail=True)  # its kingdom's event tells it


says(
    events.PassageSet,
    lambda e: N_("A passage: {ends}.") if e.open else N_("A passage is closed: {ends}."),
    ends=lambda event: tell_passage(event.passage),
)


@sentence(events.LayerSet)
def layer_set(event: events.LayerSet) -> str:
    text = N_("Hexes moved to the layer “{layer}”: {count}.")
    return _(text, layer=layer_name(event.layer), count=len(event.hexes))
