"""Sentences for a kingdom's affairs, ledger and land."""

from collections.abc import Sequence

from kronika.core.i18n import N_, _
from kronika.rulesets.realm.armies.rules import resource_name
from kronika.rulesets.realm.kingdoms.events import (
    ArmyDischarged,
    ArmyEnlisted,
    BuildingDemolished,
    BuildingRaised,
    Cause,
    CheckMade,
    DistrictsChanged,
    EdictIssued,
    EventRolled,
    HexGained,
    HexLost,
    KingdomAdded,
    KingdomAdjusted,
    KingdomOverridden,
    LandWorked,
    LimitsRenewed,
    LimitUsed,
    LossSuffered,
    NoteWritten,
    SettlementEvent,
    SettlementFounded,
    SettlementRazed,
    StanceChanged,
    StanceOffered,
    SupplyChanged,
    TreasuryChanged,
    UnrestChanged,
    UnrestRolled,
)
from kronika.rulesets.realm.kingdoms.rules import (
    called,
    edict_names,
    limit_names,
    militarism_names,
    stance_names,
    statistic_names,
    work_names,
)
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Audience
from kronika_projections.document import Line
from kronika_projections.narration.sentences import says, sentence, summary, tell_faces, tell_trace

CAUSES: dict[Cause, str] = {
    "opening": N_("opening balance"),
    "game-master": N_("game master's entry"),
    "trade": N_("trade"),
    "conquest": N_("conquest"),
    "income": N_("fixed income"),
    "taxes": N_("taxes"),
    "calm": N_("calm in the land"),
    "industry": N_("mines, quarries and sawmills"),
    "kingdom-upkeep": N_("the kingdom's upkeep"),
    "claim": N_("hex claim"),
    "improvement": N_("hex improvement"),
    "settlement": N_("ground for a settlement"),
    "building": N_("building"),
    "recruitment": N_("recruitment"),
    "equipment": N_("equipment"),
    "upkeep": N_("upkeep"),
    "arrears": N_("arrears"),
}

_MOST_LISTED = 20


says(ArmyEnlisted, N_("{kingdom}: on the roster: {army}; soldiers: {soldiers}."), detail=True)
says(ArmyDischarged, N_("{kingdom}: off the roster: {army}."), detail=True)
says(LimitsRenewed, N_("{kingdom}: the turn's limits start afresh."), detail=True)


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


def tell_entry(event: TreasuryChanged) -> str:
    """What a line of the ledger is for."""
    what = ", ".join(filter(None, (_(CAUSES[event.cause]), event.about)))
    if event.reason:
        what += f": {event.reason}"
    if len(event.trace) > 1:
        what += f": {tell_trace(event.trace)}"
    return what


@sentence(TreasuryChanged)
def treasury_changed(event: TreasuryChanged) -> str:
    if event.cause == "opening":
        return _(
            "{kingdom}: opening balance {amount} BP.", kingdom=event.kingdom, amount=event.amount
        )
    return _(
        "{kingdom}: {amount} BP ({what}). Treasury: {balance}.",
        kingdom=event.kingdom,
        amount=f"{event.amount:+}",
        what=tell_entry(event),
        balance=event.balance,
    )


@sentence(CheckMade, detail=True)
def check_made(event: CheckMade) -> str:
    values = {
        "kingdom": f"{event.kingdom} ({event.about})" if event.about else event.kingdom,
        "attribute": statistic_names()[event.attribute],
        "total": event.total,
        "dc": event.dc,
    }
    # Taxes follow the total, whether or not the check passes.
    if event.purpose == "taxes":
        told = _("{kingdom}: Economy check for taxes: {total}.", **values)
    elif event.passed:
        told = _("{kingdom}: check passed, {attribute} {total} against {dc}.", **values)
    else:
        told = _("{kingdom}: check failed, {attribute} {total} against {dc}.", **values)
    dice = _("d20: {face}", face=tell_faces(event.throw))
    return f"{told} ({'; '.join(filter(None, (dice, tell_trace(event.trace))))})"


@sentence(UnrestRolled, detail=True)
def unrest_rolled(event: UnrestRolled) -> str:
    return _(
        "{kingdom}: d4 for Unrest: {face}.", kingdom=event.kingdom, face=tell_faces(event.throw)
    )


@sentence(UnrestChanged)
def unrest_changed(event: UnrestChanged) -> Line:
    cause = {
        "stability": _("Stability check"),
        "debt": _("negative treasury"),
        "weakness": _("{attribute} below 0", attribute=called(statistic_names, event.about)),
        "building": called(work_names, event.about),
        "game-master": _("game master"),
    }[event.cause]
    told = _(
        "{kingdom}: Unrest {before} → {unrest} ({cause}).",
        kingdom=event.kingdom,
        before=event.before,
        unrest=event.unrest,
        cause=cause,
    )
    if event.anarchy:
        return Line(f"{told} {_('The land is in anarchy.')}", "bad")
    return Line(told, "warning" if event.unrest > event.before else "good")


@sentence(EventRolled)
def event_rolled(event: EventRolled) -> Line:
    values = {"kingdom": event.kingdom, "face": tell_faces(event.throw), "chance": event.chance}
    if event.due:
        told = _("{kingdom}: an event is due (d100: {face}, chance {chance}).", **values)
        return Line(told, "accent")
    return Line(_("{kingdom}: no event (d100: {face}, chance {chance}).", **values), "muted")


@sentence(LimitUsed, detail=True)
def limit_used(event: LimitUsed) -> str:
    return _(
        "{kingdom}: {what} this turn: {used} of {most}.",
        kingdom=event.kingdom,
        what=limit_names()[event.limit],
        used=event.used,
        most=event.most,
    )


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
