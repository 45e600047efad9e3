from typing import assert_never

from kronika.core.rules import total
from kronika.core.text import _
from kronika.realm.armies import service
from kronika.realm.armies.army import STATUS_NAMES
from kronika.realm.armies.names import STATISTIC_NAMES
from kronika.realm.battles.tables import TACTICS
from kronika_projections.narration import sentence
from kronika_projections.sentences.army.phrases import tell_resources, tell_special


def _profile(event: service.ArmyFormed) -> str:
    hp = event.hp if event.hp == event.max_hp else f"{event.hp}/{event.max_hp}"
    numbers = _(
        "{soldiers} × CR {cr}; ACR {acr}, HP {hp}, OM {om}, DV {dv}, upkeep {upkeep}",
        soldiers=event.troops.soldiers,
        cr=event.troops.cr,
        acr=event.acr,
        hp=hp,
        om=f"{total(event.om):+}",
        dv=total(event.dv),
        upkeep=total(event.upkeep),
    )
    carried = tell_resources(event.troops.resources, event.troops.mount_cr)
    return f"{numbers}; {carried}" if carried else numbers


def _who(event: service.ArmyFormed) -> str:
    hired = _("mercenaries") if event.mercenary else None
    where = ", ".join(filter(None, (event.kingdom, hired, event.hex)))
    return f"{event.army} ({where})" if where else event.army


@sentence(service.ArmyAdded)
def added(event: service.ArmyAdded) -> str:
    return f"{_who(event)}: {_profile(event)}."


@sentence(service.ArmyRecruited, tone="good")
def recruited(event: service.ArmyRecruited) -> str:
    return _("{army}: the muster begins. {profile}.", army=_who(event), profile=_profile(event))


@sentence(service.ArmyDisbanded)
def disbanded(event: service.ArmyDisbanded) -> str:
    return _("{army}: disbanded.", army=event.army)


@sentence(service.ResourceGained)
def resource_gained(event: service.ResourceGained) -> str:
    what = tell_resources([(event.resource, event.count)], event.mount_cr)
    if event.giver:
        return _("{giver} → {army}: {what}.", giver=event.giver, army=event.army, what=what)
    return _("{army}: new equipment, {what}.", army=event.army, what=what)


@sentence(service.ResourceLost)
def resource_lost(event: service.ResourceLost) -> str:
    match event.cause:
        case "handed-over":
            return ""  # told with the taker's gain
        case "replaced" | "discarded":
            what = tell_resources([(event.resource, event.count)])
            return _("{army}: equipment given up, {what}.", army=event.army, what=what)
        case _:
            assert_never(event.cause)


@sentence(service.StrengthChanged)
def strength_changed(event: service.StrengthChanged) -> str:
    return _(
        "{army}: HP {before} → {after}.", army=event.army, before=event.before, after=event.after
    )


@sentence(service.CommanderAppointed)
def commander_appointed(event: service.CommanderAppointed) -> str:
    if not event.bonus and not event.commander:
        return _("{army}: no commander from now on.", army=event.army)
    commander = f"{event.commander} {event.bonus:+}".strip()
    return _("{army}: a new commander, {commander}.", army=event.army, commander=commander)


@sentence(service.TacticForgotten)
def tactic_forgotten(event: service.TacticForgotten) -> str:
    tactic = TACTICS.name(event.tactic)
    return _("{army}: a tactic is forgotten, {tactic}.", army=event.army, tactic=tactic)


@sentence(service.SpecialRulesSet)
def special_rules_set(event: service.SpecialRulesSet) -> str:
    if rules := tell_special(event.special, event.move_costs):
        return _("{army}: special rules from now on: {rules}.", army=event.army, rules=rules)
    return _("{army}: no special rules from now on.", army=event.army)


@sentence(service.UpkeepMissed, tone="warning")
def upkeep_missed(event: service.UpkeepMissed) -> str:
    return _(
        "{army}: unpaid. Due: {due} BP; in the treasury: {treasury}; arrears: {arrears}.",
        army=event.army,
        due=event.due,
        treasury=event.treasury,
        arrears=event.arrears,
    )


@sentence(service.ArrearsPaid, detail=True)
def arrears_paid(event: service.ArrearsPaid) -> str:
    return _("{army}: arrears of {amount} BP are paid.", army=event.army, amount=event.amount)


@sentence(service.RecoveryCapped, tone="accent")
def recovery_capped(event: service.RecoveryCapped) -> str:
    if event.cap is None:
        return _("{army}: rest heals as usual from now on.", army=event.army)
    if event.cap == 0:
        return _("{army}: rest heals nothing from now on.", army=event.army)
    return _(
        "{army}: rest heals at most {cap} HP a turn from now on.", army=event.army, cap=event.cap
    )


@sentence(service.ArmyReadied)
def readied(event: service.ArmyReadied) -> str:
    if event.before == "mustering":
        return _("{army}: the muster is complete.", army=event.army)
    return _("{army}: ready to fight again.", army=event.army)


@sentence(service.ArmyTurnClosed, detail=True)
def turn_closed(event: service.ArmyTurnClosed) -> str:
    return ""


def _overridden(army: str, what: str, before: object, after: object, reason: str) -> str:
    return _(
        "{army}: {what} {before} → {after}, by the game master's word ({reason}).",
        army=army,
        what=what,
        before=before,
        after=after,
        reason=reason,
    )


@sentence(service.StatisticOverridden, tone="accent")
def statistic_overridden(event: service.StatisticOverridden) -> str:
    what = _(STATISTIC_NAMES[event.statistic])
    if event.value is not None:
        return _overridden(event.army, what, event.before, event.after, event.reason)
    return _(
        "{army}: {what} {before} → {after}, by the rules again ({reason}).",
        army=event.army,
        what=what,
        before=event.before,
        after=event.after,
        reason=event.reason,
    )


@sentence(service.NumberOverridden, tone="accent")
def number_overridden(event: service.NumberOverridden) -> str:
    what = _(STATISTIC_NAMES[event.statistic])
    return _overridden(event.army, what, event.before, event.after, event.reason)


@sentence(service.PlaceOverridden, tone="accent")
def place_overridden(event: service.PlaceOverridden) -> str:
    return _overridden(event.army, _("Hex"), event.before or "–", event.after or "–", event.reason)


@sentence(service.StatusOverridden, tone="accent")
def status_overridden(event: service.StatusOverridden) -> str:
    before, after = _(STATUS_NAMES[event.before]), _(STATUS_NAMES[event.after])
    return _overridden(event.army, _("Status"), before, after, event.reason)
