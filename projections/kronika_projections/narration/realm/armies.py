"""Sentences for armies and unit types."""

from collections.abc import Iterable
from typing import assert_never

from kronika.core import total
from kronika.core.i18n import N_, _, listed, ngettext
from kronika.rulesets.realm.armies import events
from kronika.rulesets.realm.armies import events as service
from kronika.rulesets.realm.armies.events import UnitDesigned, UnitWithdrawn
from kronika.rulesets.realm.armies.rules import MOUNTS, STATISTIC_NAMES, resource_name, special_name
from kronika.rulesets.realm.armies.state import STATUS_NAMES, UnitDesign
from kronika.rulesets.realm.battles.rules import TACTICS
from kronika.rulesets.realm.kingdoms import rules as words
from kronika.rulesets.realm.land.rules import terrain_name
from kronika_projections.document import Line
from kronika_projections.maps.captions import tell_march, tell_step_cost
from kronika_projections.narration.sentences import (
    says,
    sentence,
    tell_modifier,
    tell_trace,
    working,
)

says(service.ArmyDisbanded, N_("{army}: disbanded."))
says(service.StrengthChanged, N_("{army}: HP {before} → {after}."))
says(
    service.UpkeepMissed,
    N_("{army}: unpaid. Due: {due} BP; in the treasury: {treasury}; arrears: {arrears}."),
    tone="warning",
)
says(service.ArrearsPaid, N_("{army}: arrears of {amount} BP are paid."), detail=True)
says(service.ArmyTurnClosed, "", detail=True)
says(events.ArmyDamaged, N_("{army}: HP {before} → {after}."), detail=True)
says(events.ArmyRouted, N_("{army}: routed!"), tone="bad")
says(events.ArmyDestroyed, N_("{army}: destroyed."), tone="bad")
says(events.ArmyDeserted, N_("{army}: the soldiers desert, at Morale {morale}."), tone="bad")
says(events.PotionUsed, N_("{army}: the potions go on this turn's bill."), detail=True)
says(events.BattleJoined, N_("{army}: into battle."), detail=True)
says(events.BattleLeft, N_("{army}: out of the battle."), detail=True)


def tell_resources(held: Iterable[tuple[str, int]], mount_cr: str | None = None) -> str:
    return ", ".join(
        resource_name(id)
        + (f" × {count}" if count > 1 else "")
        + (f" (CR {mount_cr})" if mount_cr and id == MOUNTS else "")
        for id, count in held
    )


def tell_special(special: Iterable[str], move_costs: Iterable[tuple[str, str]]) -> str:
    costs = (f"{terrain_name(terrain)} = {points}" for terrain, points in move_costs)
    return ", ".join((*map(special_name, special), *costs))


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


@sentence(events.ArmyHealed, tone="good")
def healed(event: events.ArmyHealed) -> str:
    values = {"army": event.army, "before": event.before, "after": event.after}
    match event.cause:
        case "potion":
            return _("{army}: potions, HP {before} → {after}.", **values)
        case "rest":
            return _(
                "{army}: rest, HP {before} → {after} ({trace}).",
                trace=tell_trace(event.trace),
                **values,
            )
        case _:
            assert_never(event.cause)


@sentence(events.MoraleChanged)
def morale_changed(event: events.MoraleChanged) -> Line:
    values = {"army": event.army, "after": event.after, "cause": tell_modifier(event.trace[0])}
    if event.after == event.before:
        return Line(_("{army}: Morale stays at {after} ({cause}).", **values))
    text = _("{army}: Morale {before} → {after} ({cause}).", before=event.before, **values)
    return Line(text, "good" if event.after > event.before else "warning")


@sentence(events.StandoffReached, tone="warning")
def standoff_reached(event: events.StandoffReached) -> str:
    return _(
        "{army}: a standoff in hex {hex}, with no battle yet. Also there: {others}.",
        army=event.army,
        hex=event.hex,
        others=listed(event.others),
    )


@sentence(events.MarchOrdered)
def march_ordered(event: events.MarchOrdered) -> str:
    if not event.waypoints:
        return _("{army}: the march is called off.", army=event.army)
    return _(
        "{army}: ordered to march to {hexes}.", army=event.army, hexes=" → ".join(event.waypoints)
    )


@sentence(events.ArmyMoved)
def moved(event: events.ArmyMoved) -> str:
    match event.cause:
        case "march":
            return tell_march(event)
        case "retreat":
            return _("{army}: retreat to {hex}.", army=event.army, hex=event.path[-1])
        case _:
            assert_never(event.cause)


@working(events.ArmyMoved)
def step_costs(event: events.ArmyMoved) -> str:
    return "; ".join(f"{step.hex}: {tell_step_cost(step.trace)}" for step in event.steps)


@sentence(events.TacticLearnt, tone="good")
def tactic_learnt(event: events.TacticLearnt) -> str:
    return _("{army}: a new tactic, {tactic}.", army=event.army, tactic=TACTICS.name(event.tactic))


@sentence(events.EngineLost, tone="warning")
def engine_lost(event: events.EngineLost) -> str:
    return ngettext(
        "{army}: a siege engine is lost; {n} is left.",
        "{army}: a siege engine is lost; {n} are left.",
        event.left,
        army=event.army,
    )


def tell_needs(design: UnitDesign) -> str:
    buildings = [
        words.called(words.building_names, id) + (f" × {count}" if count > 1 else "")
        for id, count in design.buildings
    ]
    lore = [f"{words.statistic_names()['lore']} {design.lore}"] if design.lore else []
    return ", ".join(buildings + lore)


@sentence(UnitDesigned)
def designed(event: UnitDesigned) -> str:
    text = _("A new unit type: {unit}, CR {cr}.", unit=event.unit, cr=event.design.cr)
    needs = tell_needs(event.design)
    return f"{text} {_('It needs: {needs}.', needs=needs)}" if needs else text


@sentence(UnitWithdrawn)
def withdrawn(event: UnitWithdrawn) -> str:
    return _("The unit type {name} has been removed.", name=event.unit)
