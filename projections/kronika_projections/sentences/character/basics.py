from kronika.characters.events import (
    BladeChanged,
    BoutEntered,
    BoutLeft,
    CharacterAdded,
    GunFired,
    GunLoaded,
    Scarred,
    StatusChanged,
    Wounded,
    WoundReplaced,
)
from kronika.characters.terms import tell_blade, tell_gun, tell_severity, tell_status
from kronika.core.rules import Modifier
from kronika.core.text import _
from kronika_projections.narration import sentence, tell_modifier, tell_trace

# In a fight, the round's own line tells all of this, so most of these are details.


@sentence(CharacterAdded, detail=True)
def added(event: CharacterAdded) -> str:
    return _("New character: {name}.", name=event.name)


@sentence(BoutEntered, detail=True)
def entered(event: BoutEntered) -> str:
    return ""


@sentence(BoutLeft, detail=True)
def left(event: BoutLeft) -> str:
    return ""


@sentence(StatusChanged, detail=True)
def status_changed(event: StatusChanged) -> str:
    return f"{event.name}: {tell_status(event.status)}{_because(event.cause)}."


@sentence(Wounded, detail=True)
def wounded(event: Wounded) -> str:
    wound = f"{event.target}: {tell_severity(event.severity)}"
    wound += f" ({tell_trace(event.trace)})" if len(event.trace) > 1 else _because(event.cause)
    if event.by:
        wound = _("{wound}, dealt by {name}", wound=wound, name=event.by)
    if event.endured is None:
        return f"{wound}."
    return _(
        "{wound}; penalty {penalty}, {total} in all.",
        wound=wound,
        penalty=event.penalty,
        total=event.total_penalty,
    )


@sentence(WoundReplaced, detail=True)
def wound_replaced(event: WoundReplaced) -> str:
    return _(
        "{name}: that wound's penalty goes from {before} to {after}.",
        name=event.name,
        before=event.before.penalty,
        after=event.after.penalty if event.after else 0,
    )


@sentence(Scarred, detail=True)
def scarred(event: Scarred) -> str:
    return _("{name}: a lasting scar.", name=event.name)


@sentence(BladeChanged, detail=True)
def blade_changed(event: BladeChanged) -> str:
    return f"{event.name}: {tell_blade(event.blade)}{_because(event.cause)}."


@sentence(GunFired, detail=True)
def gun_fired(event: GunFired) -> str:
    return _("{name}: {gun} empty.", name=event.name, gun=tell_gun(event.gun))


@sentence(GunLoaded)
def gun_loaded(event: GunLoaded) -> str:
    return _("{name}: {gun} loaded.", name=event.name, gun=tell_gun(event.gun))


def _because(cause: str) -> str:
    return f" ({tell_modifier(Modifier(cause, 0))})" if cause else ""
