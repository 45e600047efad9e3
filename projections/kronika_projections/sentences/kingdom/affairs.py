"""What is entered for a kingdom, its edicts, its roster and its dealings with others."""

from kronika.core.text import _
from kronika.realm.armies.names import resource_name
from kronika.realm.kingdoms.relations import StanceChanged, StanceOffered
from kronika.realm.kingdoms.service import ArmyDischarged, ArmyEnlisted, LossSuffered
from kronika.realm.kingdoms.state import ATTRIBUTES
from kronika.realm.kingdoms.words import (
    called,
    edict_names,
    militarism_names,
    stance_names,
    statistic_names,
)
from kronika.realm.statecraft.founding import KingdomAdded, KingdomAdjusted, KingdomOverridden
from kronika.realm.statecraft.governing import EdictIssued
from kronika.realm.statecraft.notes import Audience, NoteWritten
from kronika.realm.statecraft.trade import SupplyChanged
from kronika_projections.document import Line
from kronika_projections.narration import sentence


@sentence(KingdomAdded, tone="strong")
def kingdom_added(event: KingdomAdded) -> str:
    figures = ["population", *(["income"] if event.income is not None else [*ATTRIBUTES, "unrest"])]
    told = ", ".join(f"{statistic_names()[id]} {getattr(event, id)}" for id in figures)
    return _("A new kingdom: {kingdom}. {figures}.", kingdom=event.kingdom, figures=told)


@sentence(KingdomAdjusted)
def kingdom_adjusted(event: KingdomAdjusted) -> str:
    if event.value is None:
        return _("{kingdom}: no fixed income; the full rules apply.", kingdom=event.kingdom)
    return _(
        "{kingdom}: {figure}, as entered: {before} → {value}.",
        kingdom=event.kingdom,
        figure=statistic_names()[event.figure],
        before="–" if event.before is None else event.before,
        value=event.value,
    )


@sentence(KingdomOverridden, tone="accent")
def kingdom_overridden(event: KingdomOverridden) -> str:
    values = {"kingdom": event.kingdom, "figure": statistic_names()[event.statistic]}
    if event.value is None:
        told = _("{kingdom}: {figure} follows the rules again.", **values)
    else:
        told = _(
            "{kingdom}: {figure} {before} → {value}, by the game master's word.",
            before=event.before,
            value=event.value,
            **values,
        )
    return f"{told} ({event.reason})" if event.reason else told


@sentence(EdictIssued)
def edict_issued(event: EdictIssued) -> str:
    return _(
        "{kingdom}: edict, {edict}: {before} → {level}.",
        kingdom=event.kingdom,
        edict=edict_names()[event.edict],
        before=called(militarism_names, event.before),
        level=called(militarism_names, event.level),
    )


@sentence(SupplyChanged)
def supply_changed(event: SupplyChanged) -> str:
    what = resource_name(event.resource) + f" ({event.other})" * bool(event.other)
    if event.supplied:
        return _("{kingdom}: a supply by trade: {what}.", kingdom=event.kingdom, what=what)
    return _("{kingdom}: a supply ends: {what}.", kingdom=event.kingdom, what=what)


@sentence(StanceChanged)
def stance_changed(event: StanceChanged) -> Line:
    both = {"kingdom": event.kingdom, "other": event.other}
    if event.stance == "war":
        return Line(_("{kingdom} and {other} are at war.", **both), "bad")
    if event.stance == "alliance":
        return Line(_("{kingdom} and {other} are allies.", **both), "good")
    if event.before == "alliance":
        return Line(_("{kingdom} and {other} are no longer allies.", **both), "warning")
    return Line(_("{kingdom} and {other} make peace.", **both), "good")


@sentence(StanceOffered)
def stance_offered(event: StanceOffered) -> str:
    return _(
        "{kingdom} → {other}: {stance} is offered, until the end of turn {turn}.",
        kingdom=event.kingdom,
        other=event.other,
        stance=stance_names()[event.stance],
        turn=event.turn + 1,
    )


@sentence(ArmyEnlisted, detail=True)
def army_enlisted(event: ArmyEnlisted) -> str:
    return _(
        "{kingdom}: on the roster: {army}; soldiers: {soldiers}.",
        kingdom=event.kingdom,
        army=event.army,
        soldiers=event.soldiers,
    )


@sentence(ArmyDischarged, detail=True)
def army_discharged(event: ArmyDischarged) -> str:
    return _("{kingdom}: off the roster: {army}.", kingdom=event.kingdom, army=event.army)


@sentence(LossSuffered, tone="bad")
def loss_suffered(event: LossSuffered) -> str:
    changes = {statistic_names()[id]: getattr(event, id) for id in ATTRIBUTES}
    return _(
        "{kingdom} feels the loss of an army ({army}): {penalties}.",
        kingdom=event.kingdom,
        army=event.army,
        penalties=", ".join(f"{name} {change:+}" for name, change in changes.items() if change),
    )


def tell_note(audience: Audience, kingdom: str | None, text: str) -> str:
    return {
        "public": _("For all: {text}", text=text),
        "kingdom": _("In private ({kingdom}): {text}", kingdom=kingdom, text=text),
        "game-master": _("The game master's own note: {text}", text=text),
    }[audience]


@sentence(NoteWritten, tone="accent")
def note_written(event: NoteWritten) -> str:
    return tell_note(event.audience, event.kingdom, event.text)
