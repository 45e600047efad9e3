"""Sentences for a kingdom's affairs, ledger and land."""

from collections import Counter
from collections.abc import Sequence

from kronika.core.i18n import N_, _, listed, pgettext
from kronika.rulesets.realm.armies.rules import resource_name
from kronika.rulesets.realm.council.rules import role_name
from kronika.rulesets.realm.incidents.rules import incident_name
from kronika.rulesets.realm.kingdoms import events
from kronika.rulesets.realm.kingdoms.names import (
    PLURAL_IN_POLISH,
    alignment_names,
    called,
    edict_names,
    government_names,
    lazy_limit,
    lazy_stance,
    lazy_statistic,
    lazy_work,
    militarism_names,
    policy_names,
    statistic_names,
    switch_names,
    work_names,
)
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Audience
from kronika.rulesets.realm.land.features import feature_name
from kronika.rulesets.realm.land.labels import with_label
from kronika_projections.document import Line, counted
from kronika_projections.narration.sentences import (
    filled,
    says,
    sentence,
    summary,
    tell_faces,
    tell_purpose,
    tell_trace,
    tell_turns,
)

CAUSES: dict[events.Cause, str] = {
    "opening": N_("opening balance"),
    "game-master": N_("game master's entry"),
    "trade": N_("trade or gift"),
    "conquest": N_("conquest"),
    "income": N_("fixed income"),
    "taxes": N_("taxes"),
    "calm": N_("calm in the land"),
    "industry": N_("mines and other works"),
    "kingdom-upkeep": N_("the kingdom's upkeep"),
    "claim": N_("hex claim"),
    "improvement": N_("hex improvement"),
    "settlement": N_("ground for a settlement"),
    "building": N_("building"),
    "recruitment": N_("recruitment"),
    "equipment": N_("equipment"),
    "upkeep": N_("upkeep"),
    "arrears": N_("arrears"),
    "tribute": N_("tribute"),
    "ransom": N_("ransom"),
    "event": N_("kingdom event"),
    "diplomacy": N_("diplomacy"),
    "exploration": N_("exploration"),
    "trade-route": N_("trade route"),
}

_NOTES: dict[Audience, str] = {
    "public": N_("For all: {text}"),
    "kingdom": N_("In private ({kingdom}): {text}"),
    "game-master": N_("The game master's own note: {text}"),
}
_GAINS = {
    "conquest": N_("{kingdom} conquers hex {hex}."),
    "return": N_("{kingdom}: hex {hex} is joined to the capital again, and returns."),
    "claim": N_("{kingdom} claims hex {hex}."),
    "cession": N_("{kingdom} receives hex {hex}, ceded by {other}."),
}
_OCCASIONS = {
    "office": N_("change of office"),
    "regency": N_("a stand-in on the throne"),
    "enforcer": N_("the enforcer's harshness"),
    "capital": N_("the capital was moved"),
    "free-city": N_("free city"),
    "return": N_("old ties"),
}
_FATES = {
    "": N_("{kingdom}: the kingdom lives on."),
    "landless": N_("{kingdom}: no land is left. Without a settlement in one turn, it is the end."),
    "ended": N_("{kingdom}: the kingdom has come to an end."),
}
_ENTRY = N_("{kingdom}: {amount} BP ({what}). Treasury: {balance}.")
_HELD = N_("as was reported for {turns}, until it is corrected: {what}")
_HOLDS = N_("{kingdom} holds hex {hex}.")
_LOSES = N_("{kingdom} loses hex {hex}.")
_LOSSES = {
    "abandonment": N_("{kingdom}: hex {hex} is abandoned."),
    "cut-off": N_("{kingdom}: hex {hex} is cut off from the capital, and lost."),
    "unrest": N_("{kingdom} loses hex {hex} to Unrest."),
    "cession": N_("{kingdom} cedes hex {hex} to {other}."),
}
_FALLS = N_("{settlement} has fallen: {other} takes it from {kingdom}.")
_MOST_LISTED = 20
_OnLand = events.HexGained | events.HexLost | events.LandWorked


def _hex(event: events.HexGained | events.HexLost) -> str:
    return f"{event.hex} ({event.settlement})" if event.settlement else event.hex


def _town(event: events.SettlementEvent) -> str:
    return with_label(event.settlement, event.hex)


says(
    events.ArmyEnlisted, N_("{kingdom}: on the roster: {army}; soldiers: {soldiers}."), detail=True
)
says(events.ArmyDischarged, N_("{kingdom}: off the roster: {army}."), detail=True)
says(events.LimitsRenewed, N_("{kingdom}: the turn's limits start afresh."), detail=True)
says(
    events.SettlementFounded,
    N_("{kingdom} founds a settlement: {place}."),
    tone="good",
    place=_town,
)
says(
    events.SettlementRazed,
    N_("{kingdom}: a settlement is razed: {place}."),
    tone="bad",
    place=_town,
)
says(
    events.DistrictsChanged,
    N_("{kingdom}, {place}: districts: {count}."),
    place=_town,
    count=lambda e: e.districts,
)
says(
    events.EdictIssued,
    N_("{kingdom}: edict, {edict}: {before} → {level}."),
    edict=lambda e: edict_names()[e.edict],
    before=lambda e: called(militarism_names, e.before),
    level=lambda e: called(militarism_names, e.level),
)
says(
    events.StanceOffered,
    N_("{kingdom} → {other}: {stance} is offered, until the end of turn {turn}."),
    stance=lambda e: lazy_stance(e.stance),
    turn=lambda e: e.turn + 1,
)
says(
    events.UnrestRolled,
    N_("{kingdom}: d{sides} for Unrest: {face}."),
    sides=lambda e: e.throw.sides,
    detail=True,
    face=lambda e: tell_faces(e.throw),
)
says(
    events.LimitUsed,
    N_("{kingdom}: {what} this turn: {used} of {most}."),
    detail=True,
    what=lambda e: lazy_limit(e.limit),
)
says(events.HexGained, lambda e: _GAINS.get(e.cause, _HOLDS), tone="good", hex=_hex)
says(
    events.HexLost,
    lambda e: _FALLS if e.is_hearsay else _LOSSES.get(e.cause, _LOSES),
    tone="bad",
    hex=_hex,
)
says(events.NoteWritten, lambda e: _NOTES[e.audience], tone="accent")


says(events.DeedCounted, "", detail=True)
says(events.TrialsHeld, "", detail=True)
says(events.CensusTaken, "", detail=True)
says(
    events.TrialSet,
    lambda e: (
        N_("{kingdom}: the ruin's stones will repay 1d4 BP at the turn's end.")
        if e.trial.kind == "ruin"
        else N_("{kingdom}: a check follows at the turn's end: {why}.")
    ),
    tone="muted",
    why=lambda e: _(_OCCASIONS[e.trial.kind]) if e.trial.kind in _OCCASIONS else "",
)
says(
    events.SalvageRolled,
    N_("{kingdom}: d4 for the ruin's stones: {face}."),
    detail=True,
    face=lambda e: tell_faces(e.throw),
)
says(
    events.TaxesMissed,
    N_("{kingdom}: nothing is collected, since a role is vacant: {role}."),
    tone="bad",
    role=lambda e: role_name(e.role),
)
says(events.StoresChanged, N_("{kingdom}: BP in the granaries: {before} → {stores}."))
says(
    events.TiesChanged,
    lambda e: N_("{kingdom}: cut off, and held by a leader: {hexes}.") if e.apart else "",
    tone="warning",
    hexes=lambda e: ", ".join(dict(e.apart)),
)
says(
    events.MilestoneReached,
    N_("{kingdom}: hexes held reach {size}: {renown} +1."),
    tone="good",
    renown=lambda e: lazy_statistic(e.renown),
)


def choice_names() -> dict[str, str]:
    return {
        "alignment": _("alignment"),
        "government": _("government"),
        "capital": _("capital"),
        "fame": _("Fame to start from"),
        "infamy": _("Infamy to start from"),
        **policy_names(),
    }


def tell_choice(value: object) -> str:
    tables = (
        alignment_names,
        government_names,
        statistic_names,
        switch_names,
    )
    return next((names()[str(value)] for names in tables if value in names()), str(value) or "–")


@sentence(events.ChoiceMade)
def choice_made(event: events.ChoiceMade) -> str | Line:
    if event.choice == "fate":
        return Line(filled(_FATES[str(event.value)], event), "bad" if event.value else "good")
    value = f"{event.about} ({event.value})" if event.about else tell_choice(event.value)
    return f"{event.kingdom}: {choice_names()[event.choice]} – {value}."


@sentence(events.KingdomAdded, tone="strong")
def kingdom_added(event: events.KingdomAdded) -> str:
    if event.is_hearsay:
        return _("A new kingdom: {kingdom}.", kingdom=event.kingdom)
    figures = ["population", *(["income"] if event.income is not None else [*ATTRIBUTES, "unrest"])]
    told = ", ".join(f"{statistic_names()[id]} {getattr(event, id)}" for id in figures)
    return _("A new kingdom: {kingdom}. {figures}.", kingdom=event.kingdom, figures=told)


@summary(events.KingdomAdded, lambda event: event.is_hearsay or None)
def kingdoms_added(run: Sequence[events.KingdomAdded]) -> str:
    return _("New kingdoms: {names}.", names=listed(event.kingdom for event in run))


@sentence(events.KingdomAdjusted)
def kingdom_adjusted(event: events.KingdomAdjusted) -> str:
    if event.value is None:
        return _("{kingdom}: no fixed income; the full rules apply.", kingdom=event.kingdom)
    text = N_("{kingdom}: {figure}, as entered: {before} → {value}.")
    before = "–" if event.before is None else event.before
    return filled(text, event, figure=statistic_names()[event.figure], before=before)


@sentence(events.KingdomOverridden, tone="accent")
def kingdom_overridden(event: events.KingdomOverridden) -> str:
    text = N_("{kingdom}: {figure} {before} → {value}, by the game master's word.")
    if event.value is None:
        text = N_("{kingdom}: {figure} follows the rules again.")
    told = filled(text, event, figure=statistic_names()[event.statistic])
    return f"{told} ({event.reason})" if event.reason else told


@sentence(events.StanceChanged)
def stance_changed(event: events.StanceChanged) -> Line:
    both = {"kingdom": event.kingdom, "other": event.other}
    if event.stance == "war":
        return Line(_("{kingdom} and {other} are at war.", **both), "bad")
    if event.stance == "alliance":
        return Line(_("{kingdom} and {other} are allies.", **both), "good")
    if event.before == "alliance":
        return Line(_("{kingdom} and {other} are no longer allies.", **both), "warning")
    return Line(_("{kingdom} and {other} make peace.", **both), "good")


@sentence(events.LossSuffered, tone="bad")
def loss_suffered(event: events.LossSuffered) -> str:
    changes = {statistic_names()[id]: getattr(event, id) for id in ATTRIBUTES}
    penalties = ", ".join(f"{name} {change:+}" for name, change in changes.items() if change)
    text = N_("{kingdom} feels the loss of an army ({army}): {penalties}.")
    return filled(text, event, penalties=penalties)


def tell_note(audience: Audience, kingdom: str | None, text: str) -> str:
    return _(_NOTES[audience], kingdom=kingdom, text=text)


def tell_entry(event: events.TreasuryChanged, thing: str = "") -> str:
    """What a line of the ledger is for."""
    about = incident_name(event.about) if event.cause == "event" else event.about
    what = ", ".join(filter(None, (_(CAUSES[event.cause]), about)))
    if event.reason or thing:
        what += f": {event.reason or thing}"
    if len(event.trace) > 1:
        terms = tell_trace(event.trace, _tell_price)
        what += f" ({terms})" if thing else f": {terms}"
    if isinstance(event, events.TreasuryCorrected):
        text = _HELD if event.held else N_("correction for {turns}: {what}")
        return _(text, turns=tell_turns(event.first_turn, event.last_turn), what=what)
    return what


def _tell_price(value: str, name: str) -> str:
    """A bare "9 siege engines" would be taken for a count."""
    return pgettext("ledger", "{value} for {name}", value=value, name=name)


@sentence(events.TreasuryCorrected)
def treasury_corrected(event: events.TreasuryCorrected) -> str:
    return filled(_ENTRY, event, amount=f"{event.amount:+}", what=tell_entry(event))


@sentence(events.KingdomCorrected, detail=True)
def kingdom_corrected(event: events.KingdomCorrected) -> str:
    if event.held:
        return filled(N_("{kingdom}: play goes on from what was reported."), event)
    told = [filled(N_("{kingdom}: the record is corrected."), event)]
    told += (_(_HOLDS, kingdom=event.kingdom, hex=label) for label in event.gained)
    told += (_(_LOSES, kingdom=event.kingdom, hex=label) for label in event.lost)
    return " ".join(told)


@sentence(events.TreasuryChanged)
def treasury_changed(event: events.TreasuryChanged) -> str:
    if event.cause == "opening":
        return filled(N_("{kingdom}: opening balance {amount} BP."), event)
    return filled(_ENTRY, event, amount=f"{event.amount:+}", what=tell_entry(event))


@sentence(events.CheckMade, detail=True)
def check_made(event: events.CheckMade) -> str:
    return tell_check(event, explained=True)


def tell_check(event: events.CheckMade, *, explained: bool) -> str:
    if event.purpose == "taxes":  # they follow the total, whether or not the check passes
        text = N_("{kingdom}: Economy check for taxes: {total}.")
    elif event.passed:
        text = N_("{kingdom}: check passed, {attribute} {total} against {dc}.")
    else:
        text = N_("{kingdom}: check failed, {attribute} {total} against {dc}.")
    about = incident_name(event.about) if event.purpose == "event" else event.about
    who = event.kingdom + f", {about} ({tell_purpose(event.purpose)})" * bool(event.about)
    if not event.about and event.purpose in _OCCASIONS:
        who += f" ({_(_OCCASIONS[event.purpose])})"
    told = filled(text, event, kingdom=who, attribute=statistic_names()[event.attribute])
    dice = _("d20: {face}", face=tell_faces(event.throw))
    if event.purpose != "taxes" and event.passed != (event.total >= event.dc):
        dice += {1: _(", and a 1 always fails"), 20: _(", and a 20 always passes")}.get(
            event.throw.total, ""
        )
    terms = filter(None, (dice, tell_trace(event.trace) if explained else ""))
    return f"{told.removesuffix('.')} ({'; '.join(terms)})."


@sentence(events.UnrestChanged)
def unrest_changed(event: events.UnrestChanged) -> Line:
    cause = {
        "stability": _("Stability check"),
        "debt": _("negative treasury"),
        "weakness": _("{attribute} below 0", attribute=called(statistic_names, event.about)),
        "building": lazy_work(event.about),
        "game-master": _("game master"),
        "event": incident_name(event.about),
        "diplomacy": _("diplomacy"),
        "trade-route": _("trade route"),
        "vacancy": f"{_('vacancy')}: {role_name(event.about)}",
        "regency": _("a stand-in on the throne"),
        "enforcer": role_name(event.about),
        "office": f"{_('change of office')}: {role_name(event.about)}",
        "capital": _("the capital was moved"),
        "free-city": feature_name("free-city"),
        "abandonment": _("land abandoned"),
        "rubble": f"{_('rubble')}: {lazy_work(event.about)}",
    }[event.cause]
    told = filled(N_("{kingdom}: Unrest {before} → {unrest} ({cause})."), event, cause=cause)
    if event.anarchy:
        return Line(f"{told} {_('The land is in anarchy.')}", "bad")
    return Line(told, "warning" if event.unrest > event.before else "good")


@sentence(events.EventRolled)
def event_rolled(event: events.EventRolled) -> Line:
    values = {"kingdom": event.kingdom, "face": tell_faces(event.throw), "chance": event.chance}
    if event.due:
        told = _("{kingdom}: an event is due (d100: {face}, chance {chance}%).", **values)
        return Line(told, "accent")
    return Line(_("{kingdom}: no event (d100: {face}, chance {chance}%).", **values), "muted")


@sentence(events.SupplyChanged)
def supply_changed(event: events.SupplyChanged) -> str:
    what = resource_name(event.resource)
    if event.other and event.supplied:
        return filled(N_("{other} begins to supply {kingdom} with {what}."), event, what=what)
    if event.other:
        return filled(N_("{other} no longer supplies {kingdom} with {what}."), event, what=what)
    if event.supplied:
        return _("{kingdom}: a supply by trade: {what}.", kingdom=event.kingdom, what=what)
    return _("{kingdom}: a supply ends: {what}.", kingdom=event.kingdom, what=what)


@sentence(events.LandWorked)
def land_worked(event: events.LandWorked) -> str:
    place = _("hex {hex}", hex=event.hex)
    return _works(event.kingdom, place, [event.improvement], built=event.built)


@sentence(events.BuildingRaised)
def building_raised(event: events.BuildingRaised) -> str:
    return buildings_raised([event])


@summary(events.BuildingRaised, lambda event: (event.kingdom, event.hex))
def buildings_raised(run: Sequence[events.BuildingRaised]) -> str:
    return _works(run[0].kingdom, _town(run[0]), [event.building for event in run], built=True)


@sentence(events.BuildingDemolished)
def building_demolished(event: events.BuildingDemolished) -> str:
    return _works(event.kingdom, _town(event), [event.building], built=False)


def _works(kingdom: str, place: str, ids: Sequence[str], *, built: bool) -> str:
    """A Polish verb must agree with the names. Counts and house-ruled names go without one."""
    what = counted((str(lazy_work(id)), count) for id, count in Counter(ids).items())
    values = {"kingdom": kingdom, "place": place, "what": what}
    if not built:
        return _("{kingdom}, {place}: demolished: {what}.", **values)
    several = len(ids) > 1
    if len(set(ids)) < len(ids) or not work_names().keys() >= set(ids):
        if several:
            return pgettext("plural, no verb", "{kingdom}, {place}: {what} built.", **values)
        return _("{kingdom}, {place}: {what} built.", **values)
    values["what"] = listed(lazy_work(id) for id in ids)
    if several or ids[0] in PLURAL_IN_POLISH:
        return pgettext("plural", "{kingdom}, {place}: {what} built.", **values)
    return pgettext("singular", "{kingdom}, {place}: {what} built.", **values)


def _hexes(run: Sequence[_OnLand]) -> dict[str, object]:
    labels = ", ".join(sorted(event.hex for event in run)[:_MOST_LISTED])
    more = ", …" * (len(run) > _MOST_LISTED)
    return {"kingdom": run[0].kingdom, "count": len(run), "hexes": labels + more}


def _bare_land(event: events.HexGained | events.HexLost) -> tuple[str, str] | None:
    """A hex with a settlement keeps a line of its own."""
    return (
        None
        if event.settlement or event.cause in (*_LOSSES, "return")
        else (event.kingdom, event.cause)
    )


@summary(events.HexGained, _bare_land)
def hexes_gained(run: Sequence[events.HexGained]) -> str:
    if run[0].cause == "conquest":
        return _("{kingdom} conquers hexes ({count}): {hexes}.", **_hexes(run))
    if run[0].cause == "claim":
        return _("{kingdom} claims hexes ({count}): {hexes}.", **_hexes(run))
    return _("{kingdom} holds hexes ({count}): {hexes}.", **_hexes(run))


@summary(events.HexLost, _bare_land)
def hexes_lost(run: Sequence[events.HexLost]) -> str:
    return _("{kingdom} loses hexes ({count}): {hexes}.", **_hexes(run))


@summary(events.LandWorked, lambda event: (event.kingdom, event.improvement, event.built))
def lands_worked(run: Sequence[events.LandWorked]) -> str:
    values = {"what": lazy_work(run[0].improvement), **_hexes(run)}
    if run[0].built:
        return _("{kingdom}: {what} ×{count} built, in hexes {hexes}.", **values)
    return _("{kingdom}: demolished: {what}, in hexes ({count}): {hexes}.", **values)


says(events.KingdomRenamed, N_("{name}: from now on called {new}."), name=lambda e: e.kingdom)
says(events.SettlementRenamed, N_("{kingdom}: the settlement {settlement} is now called {new}."))


_MODES = {
    "player": N_("{kingdom}: a player rules it."),
    "game-master": N_("{kingdom}: the game master rules it."),
    "dormant": N_("{kingdom}: it lies dormant."),
}
says(events.ModeChanged, lambda event: _MODES[event.mode])
