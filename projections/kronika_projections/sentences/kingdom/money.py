"""The ledger, checks and Unrest."""

from kronika.core.text import N_, _
from kronika.realm.kingdoms.checks import CheckMade, UnrestChanged
from kronika.realm.kingdoms.economy import EventRolled, UnrestRolled
from kronika.realm.kingdoms.limits import LimitsRenewed, LimitUsed
from kronika.realm.kingdoms.treasury import Cause, TreasuryChanged
from kronika.realm.kingdoms.words import called, limit_names, statistic_names, work_names
from kronika_projections.document import Line
from kronika_projections.narration import sentence, tell_faces, tell_trace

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


@sentence(LimitsRenewed, detail=True)
def limits_renewed(event: LimitsRenewed) -> str:
    return _("{kingdom}: the turn's limits start afresh.", kingdom=event.kingdom)
