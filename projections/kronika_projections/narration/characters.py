"""Sentences for what happens to a character."""

from kronika.core.i18n import N_, _
from kronika.rulesets.characters import events, terms
from kronika.rulesets.characters.state import Blade, Severity, Status, Weapon
from kronika_projections.narration.sentences import (
    because,
    filled,
    says,
    sentence,
    tell_faces,
    tell_trace,
)

# In a fight, the round's own line tells all of this, so most of these are details.
says(events.CharacterAdded, N_("New character: {name}."), detail=True)
says(events.BoutEntered, "", detail=True)
says(events.BoutLeft, "", detail=True)
says(events.Scarred, N_("{name}: a lasting scar."), detail=True)
says(events.FoughtOn, N_("{name} fights on at Stamina 0. The next wound kills."), tone="warning")
says(events.ScarsHealed, N_("{name}: the scars are gone."), detail=True)
says(events.GunFired, N_("{name}: {gun} empty."), detail=True, gun=lambda e: terms.tell_gun(e.gun))
says(events.GunLoaded, N_("{name}: {gun} loaded."), gun=lambda e: terms.tell_gun(e.gun))
says(
    events.WoundReplaced,
    N_("{name}: that wound's penalty goes from {before} to {after}."),
    detail=True,
    before=lambda e: e.before.penalty,
    after=lambda e: e.after.penalty if e.after else 0,
)
says(
    events.MinionsChanged,
    lambda e: (
        N_("{name} has a new minion: {minion}.")
        if e.serves
        else N_("{name} loses a minion: {minion}.")
    ),
    detail=True,
)
says(
    events.WoundTested,
    N_("{name}, Endurance {target}: {faces}; successes: {successes}, needed: {needed}."),
    faces=lambda e: tell_faces(e.throw),
)
says(
    events.WoundsHealed,
    N_("{name}, healed: {wounds}."),
    detail=True,
    wounds=lambda e: ", ".join(terms.tell_severity(wound.severity) for wound in e.healed),
)
sentence(events.StatusChanged, detail=True)(
    lambda e: f"{e.name}: {terms.tell_status(e.status)}{because(e.cause)}."
)
sentence(events.BladeChanged, detail=True)(
    lambda e: f"{e.name}: {terms.tell_blade(e.blade)}{because(e.cause)}."
)
sentence(events.StaminaLost, detail=True)(lambda e: f"{_dealt(_stamina(e, e.target), e.by)}.")
sentence(events.StaminaRegained, detail=True)(lambda e: f"{_stamina(e, e.name)}.")


def _stamina(event: events.StaminaLost | events.StaminaRegained, name: str) -> str:
    return filled(N_("{name}: Stamina {before} → {after}"), event, name=name) + because(event.cause)


def _dealt(wound: str, by: str) -> str:
    return _("{wound}, dealt by {name}", wound=wound, name=by) if by else wound


@sentence(events.Wounded, detail=True)
def wounded(event: events.Wounded) -> str:
    wound = f"{event.target}: {terms.tell_severity(event.severity)}"
    wound += f" ({tell_trace(event.trace)})" if len(event.trace) > 1 else because(event.cause)
    wound = _dealt(wound, event.by)
    if event.endured is None:
        return f"{wound}."
    text = N_("{wound}; penalty {penalty}, {total} in all.")
    return filled(text, event, wound=wound, total=event.total_penalty)


def _with_reason(text: str, reason: str) -> str:
    return f"{text} ({reason})." if reason else f"{text}."


@sentence(events.CharacterEdited)
def entry_made(event: events.CharacterEdited) -> str:
    if event.entry is events.EditKind.RELOAD and not event.reason:
        return ""
    facts = [_dealt(_entry(event), event.by)]
    if (
        event.entry in (events.EditKind.WOUND, events.EditKind.HEALING)
        and event.penalty is not None
    ):
        facts.append(_("penalty {penalty}", penalty=event.penalty))
    if (
        event.entry in (events.EditKind.STAMINA, events.EditKind.HEALING)
        and event.stamina is not None
    ):
        facts.append(_("Stamina {stamina}", stamina=event.stamina))
    if len(facts) > 1 and (
        event.status is not Status.STANDING or event.entry is events.EditKind.HEALING
    ):
        facts.append(terms.tell_status(event.status))
    return _with_reason(f"{event.name}: {'; '.join(facts)}", event.reason)


def _entry(event: events.CharacterEdited) -> str:
    match event.entry:
        case events.EditKind.WOUND:
            return terms.tell_severity(Severity(event.value))
        case events.EditKind.STAMINA:
            return _("a wound") if event.value == "1" else f"{_('a wound')} ×{event.value}"
        case events.EditKind.HEALING:
            return _("healing")
        case events.EditKind.SCAR:
            return ", ".join(filter(None, (_("a lasting scar"), event.value)))
        case events.EditKind.STATUS:
            return terms.tell_status(Status(event.value))
        case events.EditKind.BLADE:
            return terms.tell_blade(Blade(event.value))
        case events.EditKind.RELOAD:
            return _("reloading")


@sentence(events.SheetChanged)
def sheet_changed(event: events.SheetChanged) -> str:
    return _with_reason(
        f"{event.name}: {', '.join(map(_sheet_change, event.changes))}", event.reason
    )


def _sheet_change(change: events.SheetChange) -> str:
    before, after = (_value(change.statistic, value) for value in (change.before, change.after))
    if change.statistic == "has":
        return (
            _("learns {trait}", trait=after) if change.after else _("loses {trait}", trait=before)
        )
    name = terms.tell_statistic(change.statistic)
    return f"{name} {after}" if change.before is None else f"{name} {before} → {after}"


def _value(statistic: str, value: int | str | bool | None) -> str:
    if value is None:
        return "–"
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if statistic in ("has", "school"):
        from kronika.rulesets.monastyr.traits.lookup import tell_trait

        return tell_trait(str(value))
    return terms.tell_weapon(Weapon(str(value))) if statistic == "weapon" else str(value)


@sentence(events.PastCarriedOver, detail=True)
def past_carried_over(event: events.PastCarriedOver) -> str:
    facts = [
        terms.tell_status(event.status),
        *(terms.tell_severity(wound.severity) for wound in event.wounds),
    ]
    facts += [_("a lasting scar")] * len(event.scars)
    facts += [_("Stamina {stamina}", stamina=event.stamina)] * (event.stamina is not None)
    return _("{name}, from earlier play: {facts}.", name=event.name, facts=", ".join(facts))


@sentence(events.CharacterCorrected)
def character_corrected(event: events.CharacterCorrected) -> str:
    if event.held:
        return filled(N_("{name}: play goes on from what was reported."), event)
    if event.status is None:
        return filled(N_("{name}: taken out of the campaign by a correction."), event)
    return filled(N_("{name}: the record is corrected."), event)


says(events.CharacterRenamed, N_("{name}: from now on called {new}."))
