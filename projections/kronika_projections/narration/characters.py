"""Sentences for what happens to a character."""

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
    because,
    filled,
    says,
    sentence,
    tell_faces,
    tell_trace,
)

# In a fight, the round's own line tells all of this, so most of these are details.
says(CharacterAdded, N_("New character: {name}."), detail=True)
says(BoutEntered, "", detail=True)
says(BoutLeft, "", detail=True)
says(Scarred, N_("{name}: a lasting scar."), detail=True)
says(FoughtOn, N_("{name} fights on at Stamina 0. The next wound kills."), tone="warning")
says(ScarsHealed, N_("{name}: the scars are gone."), detail=True)
says(GunFired, N_("{name}: {gun} empty."), detail=True, gun=lambda e: tell_gun(e.gun))
says(GunLoaded, N_("{name}: {gun} loaded."), gun=lambda e: tell_gun(e.gun))
says(
    WoundReplaced,
    N_("{name}: that wound's penalty goes from {before} to {after}."),
    detail=True,
    before=lambda e: e.before.penalty,
    after=lambda e: e.after.penalty if e.after else 0,
)
says(
    MinionsChanged,
    lambda e: (
        N_("{name} has a new minion: {minion}.")
        if e.serves
        else N_("{name} loses a minion: {minion}.")
    ),
    detail=True,
)
says(
    WoundTested,
    N_("{name}, Endurance {target}: {faces}; successes: {successes}, needed: {needed}."),
    faces=lambda e: tell_faces(e.throw),
)
says(
    WoundsHealed,
    N_("{name}, healed: {wounds}."),
    detail=True,
    wounds=lambda e: ", ".join(tell_severity(wound.severity) for wound in e.healed),
)
sentence(StatusChanged, detail=True)(
    lambda e: f"{e.name}: {tell_status(e.status)}{because(e.cause)}."
)
sentence(BladeChanged, detail=True)(lambda e: f"{e.name}: {tell_blade(e.blade)}{because(e.cause)}.")
sentence(StaminaLost, detail=True)(lambda e: f"{_dealt(_stamina(e, e.target), e.by)}.")
sentence(StaminaRegained, detail=True)(lambda e: f"{_stamina(e, e.name)}.")


def _stamina(event: StaminaLost | StaminaRegained, name: str) -> str:
    return filled(N_("{name}: Stamina {before} → {after}"), event, name=name) + because(event.cause)


def _dealt(wound: str, by: str) -> str:
    return _("{wound}, dealt by {name}", wound=wound, name=by) if by else wound


@sentence(Wounded, detail=True)
def wounded(event: Wounded) -> str:
    wound = f"{event.target}: {tell_severity(event.severity)}"
    wound += f" ({tell_trace(event.trace)})" if len(event.trace) > 1 else because(event.cause)
    wound = _dealt(wound, event.by)
    if event.endured is None:
        return f"{wound}."
    text = N_("{wound}; penalty {penalty}, {total} in all.")
    return filled(text, event, wound=wound, total=event.total_penalty)


def _with_reason(text: str, reason: str) -> str:
    return f"{text} ({reason})." if reason else f"{text}."


@sentence(CharacterEdited)
def entry_made(event: CharacterEdited) -> str:
    if event.entry is EditKind.RELOAD and not event.reason:
        return ""
    facts = [_dealt(_entry(event), event.by)]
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
