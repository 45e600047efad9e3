"""A kingdom's land, settlements and buildings."""

from collections.abc import Sequence

from kronika.core.text import _
from kronika.realm.kingdoms.territory import HexGained, HexLost
from kronika.realm.kingdoms.words import called, work_names
from kronika.realm.statecraft.settlements import (
    BuildingDemolished,
    BuildingRaised,
    DistrictsChanged,
    SettlementEvent,
    SettlementFounded,
    SettlementRazed,
)
from kronika.realm.statecraft.works import LandWorked
from kronika_projections.narration import sentence, summary

_MOST_LISTED = 20


def _hex(event: HexGained | HexLost) -> dict[str, str]:
    hex = f"{event.hex} ({event.settlement})" if event.settlement else event.hex
    return {"kingdom": event.kingdom, "hex": hex}


def _town(event: SettlementEvent) -> dict[str, str]:
    return {"kingdom": event.kingdom, "place": f"{event.settlement} ({event.hex})"}


@sentence(HexGained, tone="good")
def hex_gained(event: HexGained) -> str:
    if event.cause == "conquest":
        return _("{kingdom} conquers hex {hex}.", **_hex(event))
    if event.cause == "claim":
        return _("{kingdom} claims hex {hex}.", **_hex(event))
    return _("{kingdom} holds hex {hex}.", **_hex(event))


@sentence(HexLost, tone="bad")
def hex_lost(event: HexLost) -> str:
    if event.cause == "unrest":
        return _("{kingdom} loses hex {hex} to Unrest.", **_hex(event))
    return _("{kingdom} loses hex {hex}.", **_hex(event))


@sentence(SettlementFounded, tone="good")
def settlement_founded(event: SettlementFounded) -> str:
    return _("{kingdom} founds a settlement: {place}.", **_town(event))


@sentence(SettlementRazed, tone="bad")
def settlement_razed(event: SettlementRazed) -> str:
    return _("{kingdom}: a settlement is razed: {place}.", **_town(event))


@sentence(DistrictsChanged)
def districts_changed(event: DistrictsChanged) -> str:
    return _("{kingdom}, {place}: districts: {count}.", count=event.districts, **_town(event))


@sentence(BuildingRaised)
def building_raised(event: BuildingRaised) -> str:
    what = called(work_names, event.building)
    return _("{kingdom}, {place}: built: {what}.", what=what, **_town(event))


@sentence(BuildingDemolished)
def building_demolished(event: BuildingDemolished) -> str:
    what = called(work_names, event.building)
    return _("{kingdom}, {place}: demolished: {what}.", what=what, **_town(event))


@sentence(LandWorked)
def land_worked(event: LandWorked) -> str:
    what = called(work_names, event.improvement)
    values = {"kingdom": event.kingdom, "place": event.hex, "what": what}
    if event.built:
        return _("{kingdom}, {place}: built: {what}.", **values)
    return _("{kingdom}, {place}: demolished: {what}.", **values)


def _hexes(events: Sequence[HexGained | HexLost | LandWorked]) -> dict[str, object]:
    labels = ", ".join(event.hex for event in events[:_MOST_LISTED])
    more = ", …" * (len(events) > _MOST_LISTED)
    return {"kingdom": events[0].kingdom, "count": len(events), "hexes": labels + more}


def _bare_land(event: HexGained | HexLost) -> tuple[str, str] | None:
    """A hex with a settlement keeps a line of its own."""
    return None if event.settlement or event.cause == "unrest" else (event.kingdom, event.cause)


@summary(HexGained, _bare_land)
def hexes_gained(events: Sequence[HexGained]) -> str:
    if events[0].cause == "conquest":
        return _("{kingdom} conquers hexes ({count}): {hexes}.", **_hexes(events))
    if events[0].cause == "claim":
        return _("{kingdom} claims hexes ({count}): {hexes}.", **_hexes(events))
    return _("{kingdom} holds hexes ({count}): {hexes}.", **_hexes(events))


@summary(HexLost, _bare_land)
def hexes_lost(events: Sequence[HexLost]) -> str:
    return _("{kingdom} loses hexes ({count}): {hexes}.", **_hexes(events))


@summary(LandWorked, lambda event: (event.kingdom, event.improvement, event.built))
def lands_worked(events: Sequence[LandWorked]) -> str:
    values = {"what": called(work_names, events[0].improvement), **_hexes(events)}
    if events[0].built:
        return _("{kingdom}: built: {what}, in hexes ({count}): {hexes}.", **values)
    return _("{kingdom}: demolished: {what}, in hexes ({count}): {hexes}.", **values)
