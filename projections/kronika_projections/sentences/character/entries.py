from typing import assert_never

from kronika.characters.character import Blade, Severity, Status, Weapon
from kronika.characters.entries import (
    Entry,
    EntryMade,
    PastCarriedOver,
    ScarsHealed,
    SheetChange,
    SheetChanged,
    WoundsHealed,
    WoundTested,
)
from kronika.characters.terms import tell_blade, tell_severity, tell_status, tell_weapon
from kronika.core.text import _
from kronika.roster.terms import tell_statistic
from kronika_projections.narration import sentence, tell_faces


def _with_reason(text: str, reason: str) -> str:
    return f"{text} ({reason})." if reason else f"{text}."


@sentence(EntryMade)
def entry_made(event: EntryMade) -> str:
    if event.entry is Entry.RELOAD and not event.reason:
        return ""
    what = _entry(event)
    if event.by:
        what = _("{wound}, dealt by {name}", wound=what, name=event.by)
    facts = [what]
    if event.entry in (Entry.WOUND, Entry.HEALING) and event.penalty is not None:
        facts.append(_("penalty {penalty}", penalty=event.penalty))
    if event.entry in (Entry.STAMINA, Entry.HEALING) and event.stamina is not None:
        facts.append(_("Stamina {stamina}", stamina=event.stamina))
    if len(facts) > 1 and (event.status is not Status.STANDING or event.entry is Entry.HEALING):
        facts.append(tell_status(event.status))
    return _with_reason(f"{event.name}: {'; '.join(facts)}", event.reason)


def _entry(event: EntryMade) -> str:
    match event.entry:
        case Entry.WOUND:
            return tell_severity(Severity(event.value))
        case Entry.STAMINA:
            return _("a wound") if event.value == "1" else f"{_('a wound')} ×{event.value}"
        case Entry.HEALING:
            return _("healing")
        case Entry.SCAR:
            return ", ".join(filter(None, (_("a lasting scar"), event.value)))
        case Entry.STATUS:
            return tell_status(Status(event.value))
        case Entry.BLADE:
            return tell_blade(Blade(event.value))
        case Entry.RELOAD:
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


@sentence(ScarsHealed, detail=True)
def scars_healed(event: ScarsHealed) -> str:
    return _("{name}: the scars are gone.", name=event.name)


@sentence(SheetChanged)
def sheet_changed(event: SheetChanged) -> str:
    return _with_reason(f"{event.name}: {', '.join(map(_change, event.changes))}", event.reason)


def _change(change: SheetChange) -> str:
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
        from kronika.monastyr.sheets import tell_trait

        return tell_trait(str(value))
    return tell_weapon(Weapon(str(value))) if statistic == "weapon" else str(value)


@sentence(PastCarriedOver, detail=True)
def past_carried_over(event: PastCarriedOver) -> str:
    facts = [tell_status(event.status), *(tell_severity(wound.severity) for wound in event.wounds)]
    facts += [_("a lasting scar")] * len(event.scars)
    facts += [_("Stamina {stamina}", stamina=event.stamina)] * (event.stamina is not None)
    return _("{name}, from earlier play: {facts}.", name=event.name, facts=", ".join(facts))
