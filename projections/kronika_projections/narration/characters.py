"""Sentences for what happens to a character."""

from typing import assert_never

from kronika.core import Modifier
from kronika.core.i18n import N_, _
from kronika.rulesets.characters.events import (
    BladeChanged,
    BoutEntered,
    BoutLeft,
    CharacterAdded,
    CharacterEdited,
    EditKind,
    FoughtOn,
    GunFired,
    GunLoaded,
    MinionsChanged,
    PastCarriedOver,
    Scarred,
    ScarsHealed,
    SheetChange,
    SheetChanged,
    StaminaLost,
    StaminaRegained,
    StatusChanged,
    Wounded,
    WoundReplaced,
    WoundsHealed,
    WoundTested,
)
from kronika.rulesets.characters.state import Blade, Severity, Status, Weapon
from kronika.rulesets.characters.terms import (
    tell_blade,
    tell_gun,
    tell_severity,
    tell_statistic,
    tell_status,
    tell_weapon,
)
from kronika_projections.narration.sentences import (
    says,
    sentence,
    tell_faces,
    tell_modifier,
    tell_trace,
)

# In a fight, the round's own line tells all of this, so most of these are details.


says(CharacterAdded, N_("New character: {name}."), detail=True)
says(BoutEntered, "", detail=True)
says(BoutLeft, "", detail=True)
says(Scarred, N_("{name}: a lasting scar."), detail=True)
says(FoughtOn, N_("{name} fights on at Stamina 0. The next wound kills."), tone="warning")
says(ScarsHealed, N_("{name}: the scars are gone."), detail=True)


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


def _change(name: str, before: int, after: int, cause: str) -> str:
    text = _("{name}: Stamina {before} → {after}", name=name, before=before, after=after)
    return f"{text} ({tell_modifier(Modifier(cause, 0))})" if cause else text


@sentence(StaminaLost, detail=True)
def stamina_lost(event: StaminaLost) -> str:
    text = _change(event.target, event.before, event.after, event.cause)
    return (_("{wound}, dealt by {name}", wound=text, name=event.by) if event.by else text) + "."


@sentence(StaminaRegained, detail=True)
def stamina_regained(event: StaminaRegained) -> str:
    return f"{_change(event.name, event.before, event.after, event.cause)}."


@sentence(MinionsChanged, detail=True)
def minions_changed(event: MinionsChanged) -> str:
    if event.serves:
        return _("{name} has a new minion: {minion}.", name=event.name, minion=event.minion)
    return _("{name} loses a minion: {minion}.", name=event.name, minion=event.minion)


def _with_reason(text: str, reason: str) -> str:
    return f"{text} ({reason})." if reason else f"{text}."


@sentence(CharacterEdited)
def entry_made(event: CharacterEdited) -> str:
    if event.entry is EditKind.RELOAD and not event.reason:
        return ""
    what = _entry(event)
    if event.by:
        what = _("{wound}, dealt by {name}", wound=what, name=event.by)
    facts = [what]
    if event.entry in (EditKind.WOUND, EditKind.HEALING) and event.penalty is not None:
        facts.append(_("penalty {penalty}", penalty=event.penalty))
    if event.entry in (EditKind.STAMINA, EditKind.HEALING) and event.stamina is not None:
        facts.append(_("Stamina {stamina}", stamina=event.stamina))
    if len(facts) > 1 and (event.status is not Status.STANDING or event.entry is EditKind.HEALING):
        facts.append(tell_status(event.status))
    return _with_reason(f"{event.name}: {'; '.join(facts)}", event.reason)


def _entry(event: CharacterEdited) -> str:
    match event.entry:
        case EditKind.WOUND:
            return tell_severity(Severity(event.value))
        case EditKind.STAMINA:
            return _("a wound") if event.value == "1" else f"{_('a wound')} ×{event.value}"
        case EditKind.HEALING:
            return _("healing")
        case EditKind.SCAR:
            return ", ".join(filter(None, (_("a lasting scar"), event.value)))
        case EditKind.STATUS:
            return tell_status(Status(event.value))
        case EditKind.BLADE:
            return tell_blade(Blade(event.value))
        case EditKind.RELOAD:
            return _("reloading")
        case _:
            assert_never(event.entry)


@sentence(WoundTested)
def wound_tested(event: WoundTested) -> str:
    return _(
        "{name}, Endurance {target}: {faces}; successes: {successes}, needed: {needed}.",
        name=event.name,
        target=event.target,
        faces=tell_faces(event.throw),
        successes=event.successes,
        needed=event.needed,
    )


@sentence(WoundsHealed, detail=True)
def wounds_healed(event: WoundsHealed) -> str:
    wounds = ", ".join(tell_severity(wound.severity) for wound in event.healed)
    return _("{name}, healed: {wounds}.", name=event.name, wounds=wounds)


@sentence(SheetChanged)
def sheet_changed(event: SheetChanged) -> str:
    return _with_reason(
        f"{event.name}: {', '.join(map(_sheet_change, event.changes))}", event.reason
    )


def _sheet_change(change: SheetChange) -> str:
    before, after = (_value(change.statistic, value) for value in (change.before, change.after))
    if change.statistic == "has":
        return (
            _("learns {trait}", trait=after) if change.after else _("loses {trait}", trait=before)
        )
    name = tell_statistic(change.statistic)
    return f"{name} {after}" if change.before is None else f"{name} {before} → {after}"


def _value(statistic: str, value: int | str | bool | None) -> str:
    if value is None:
        return "–"
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if statistic in ("has", "school"):
        from kronika.rulesets.monastyr.traits.lookup import tell_trait

        return tell_trait(str(value))
    return tell_weapon(Weapon(str(value))) if statistic == "weapon" else str(value)


@sentence(PastCarriedOver, detail=True)
def past_carried_over(event: PastCarriedOver) -> str:
    facts = [tell_status(event.status), *(tell_severity(wound.severity) for wound in event.wounds)]
    facts += [_("a lasting scar")] * len(event.scars)
    facts += [_("Stamina {stamina}", stamina=event.stamina)] * (event.stamina is not None)
    return _("{name}, from earlier play: {facts}.", name=event.name, facts=", ".join(facts))
