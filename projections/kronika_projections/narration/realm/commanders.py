"""Sentences for commanders and their boons."""

from collections.abc import Iterator

from kronika.core.i18n import N_, _, pgettext
from kronika.rulesets.realm.armies.state import Officer
from kronika.rulesets.realm.armies.talents import boon_name
from kronika.rulesets.realm.commanders import events
from kronika_projections.document import Line
from kronika_projections.narration.sentences import (
    filled,
    says,
    sentence,
    tell_faces,
    tell_trace,
    working,
)

_LEFT = {
    "": "",  # told with the army that he takes
    "unpaid": N_("{army}: no commander from now on, and 1 Morale less each turn."),
    "paid-double": N_("{army}: no commander from now on, and double pay."),
}


def _who(
    event: events.BoonGained
    | events.BoonLost
    | events.BoonSought
    | events.CommanderFell
    | events.CommanderFreed,
) -> str:
    """Such as "Spears, commander Orla", which needs no inflection."""
    return _("{army}, commander {name}", army=event.army, name=event.commander).strip()


def _boon(event: events.BoonGained | events.BoonLost | events.BoonSought | events.BoonDrawn) -> str:
    return boon_name(event.boon)


says(events.BoonGained, N_("{who}: a new boon, {boon}."), tone="good", who=_who, boon=_boon)
says(events.BoonLost, N_("{who}: a boon is lost, {boon}."), who=_who, boon=_boon)
says(events.BoonSought, N_("{who}: the next boon won is to be {boon}."), who=_who, boon=_boon)
says(
    events.BoonDrawn,
    N_("{army}: d{sides} {face} picks the boon, {boon}."),
    detail=True,
    sides=lambda e: e.throw.sides,
    face=lambda e: tell_faces(e.throw),
    boon=_boon,
)


@sentence(events.CommandLeft, tone="warning")
def command_left(event: events.CommandLeft) -> str:
    return filled(_LEFT[event.leaderless], event) if event.leaderless else ""


def tell_commander(name: str, bonus: int, officer: Officer) -> str:
    """Empty for one with no name and nothing on his sheet."""
    head = f"{name} {bonus:+}".strip()
    if sheet := "; ".join(_sheet(officer)):
        return f"{head} ({sheet})"
    return head if name or bonus else ""


def _sheet(officer: Officer) -> Iterator[str]:
    if officer == Officer():
        return
    yield _("Leadership {score}", score=officer.leadership)
    boons = ", ".join(map(boon_name, officer.boons))
    room = _("boons {count}/{most}", count=len(officer.boons), most=officer.most_boons)
    yield f"{room}: {boons}" if boons else room
    if officer.sought:
        yield _("next: {boon}", boon=boon_name(officer.sought))


@sentence(events.CommandTaken)
def command_taken(event: events.CommandTaken) -> str:
    commander = tell_commander(event.commander, event.bonus, event.officer) or f"{event.bonus:+}"
    if event.former_army:
        text = N_("{army}: a new commander, {commander}. Former army: {former_army}.")
        return filled(text, event, commander=commander)
    return filled(N_("{army}: commander {commander}."), event, commander=commander)


@working(events.CommandTaken)
def bonus_terms(event: events.CommandTaken) -> str:
    return tell_trace(event.trace)


def tell_lot(fate: str, captor: str | None, ransom: int) -> str:
    """Nouns, since a Polish verb would have to know the commander's gender."""
    if fate == "captured":
        held = _("in captivity ({captor})", captor=captor) if captor else _("in captivity")
        return _("{held}, ransom {amount} BP", held=held, amount=ransom)
    return {
        "dead": pgettext("commander", "killed"),
        "escaped": pgettext("commander", "at liberty, with no army"),
        "ransomed": pgettext("commander", "ransomed, with no army"),
    }.get(fate, "")


@sentence(events.CommanderFell)
def fell(event: events.CommanderFell) -> Line:
    text = f"{_who(event)}: {tell_lot(event.fate, event.captor, event.ransom)}."
    return Line(text, "warning" if event.fate == "escaped" else "bad")


@working(events.CommanderFell)
def fate_die(event: events.CommanderFell) -> str:
    return _("d100 {face}", face=tell_faces(event.throw)) if event.throw else ""


@sentence(events.CommanderFreed, tone="good")
def freed(event: events.CommanderFreed) -> str:
    if event.ransom:
        return _(
            "{who}: free again, for a ransom of {amount} BP.", who=_who(event), amount=event.ransom
        )
    return _("{who}: free again, with no ransom.", who=_who(event))
