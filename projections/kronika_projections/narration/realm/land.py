"""Sentences for changes to the map."""

from kronika.core.i18n import _
from kronika.rulesets.realm.land.events import (
    HexImproved,
    HexImprovementRemoved,
    HexNamed,
    HexOwnerChanged,
    HexSet,
    HexSettled,
)
from kronika.rulesets.realm.land.rules import terrain_name
from kronika.rulesets.realm.land.state import features, improvement_name
from kronika_projections.narration.sentences import sentence


@sentence(HexSet, detail=True)
def hex_set(event: HexSet) -> str:
    words = [terrain_name(event.terrain), *map(improvement_name, features(event.begin()))]
    what = ", ".join([*words, event.place] if event.place else words)
    return _("Hex {hex}: {what}.", hex=event.hex, what=what)


@sentence(HexNamed)
def hex_named(event: HexNamed) -> str:
    if not event.place:
        return _("Hex {hex} has no name.", hex=event.hex)
    return _("Hex {hex} is named {place}.", hex=event.hex, place=event.place)


@sentence(HexOwnerChanged, detail=True)
def owner_changed(event: HexOwnerChanged) -> str:
    if event.owner is None:
        return _("Hex {hex} belongs to nobody.", hex=event.hex)
    return _("Hex {hex} belongs to {kingdom}.", hex=event.hex, kingdom=event.owner)


@sentence(HexImproved, detail=True)
def improved(event: HexImproved) -> str:
    return _("Hex {hex} gains: {what}.", hex=event.hex, what=improvement_name(event.improvement))


@sentence(HexImprovementRemoved, detail=True)
def improvement_removed(event: HexImprovementRemoved) -> str:
    return _("Hex {hex} loses: {what}.", hex=event.hex, what=improvement_name(event.improvement))


@sentence(HexSettled, detail=True)
def settled(event: HexSettled) -> str:
    if event.settlement is None:
        return _("Hex {hex} has no settlement.", hex=event.hex)
    return _("Hex {hex} holds the settlement {name}.", hex=event.hex, name=event.settlement)
