"""Sentences for what befalls a settlement and its buildings."""

from kronika.core.i18n import N_
from kronika.rulesets.realm.kingdoms import town_events as events
from kronika.rulesets.realm.kingdoms.names import lazy_work
from kronika_projections.document import Tone
from kronika_projections.narration.sentences import says

_TOLD: dict[type[events.TownEvent], tuple[str, Tone]] = {
    events.BuildingDamaged: (N_("{kingdom}, {place}: damaged: {what}."), "bad"),
    events.BuildingDestroyed: (N_("{kingdom}, {place}: destroyed: {what}."), "bad"),
    events.BuildingRepaired: (N_("{kingdom}, {place}: repaired: {what}."), "plain"),
    events.BuildingUpgraded: (N_("{kingdom}, {place}: upgraded: {old} → {what}."), "plain"),
    events.DiscountUsed: (
        N_("{kingdom}, {place}: at half price: {what}, thanks to: {giver}."),
        "muted",
    ),
    events.RubbleCleared: (N_("{kingdom}, {place}: rubble is cleared: {what}."), "muted"),
    events.SitePrepared: (
        N_("{kingdom}, {place}: the site takes buildings from turn {ready}."),
        "plain",
    ),
    events.TownDescribed: (
        N_("{kingdom}, {place}: water borders: {water}; the CR of its beast: {beast}."),
        "plain",
    ),
}
for _kind, (_text, _tone) in _TOLD.items():
    says(
        _kind,
        _text,
        tone=_tone,
        detail=False,
        place=lambda e: f"{e.settlement} ({e.hex})",
        what=lambda e: lazy_work(getattr(e, "building", "")),
        old=lambda e: lazy_work(getattr(e, "old", "")),
        giver=lambda e: lazy_work(getattr(e, "giver", "")),
    )
# The events of the hex's changing hands tell these.
says(events.TownTakenOver, "", detail=True)
says(events.FreeCityChanged, "", detail=True)
