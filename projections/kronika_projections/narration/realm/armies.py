"""Sentences for armies and unit types."""

from collections.abc import Iterable, Sequence

from kronika.core import total
from kronika.core.i18n import N_, _, listed, ngettext
from kronika.rulesets.realm.armies import events
from kronika.rulesets.realm.armies.rules import MOUNTS, STATISTIC_NAMES, resource_name
from kronika.rulesets.realm.armies.state import STATUS_NAMES, UnitDesign
from kronika.rulesets.realm.armies.talents import special_name
from kronika.rulesets.realm.battles.rules import TACTICS
from kronika.rulesets.realm.kingdoms.names import lazy_statistic, lazy_work
from kronika.rulesets.realm.land.rules import terrain_name
from kronika_projections.document import Line
from kronika_projections.maps.captions import tell_march, tell_step_cost
from kronika_projections.narration.sentences import (
    filled,
    says,
    sentence,
    summary,
    tell_modifier,
    tell_sum,
    working,
)

_OVERRIDDEN = N_("{army}: {what} {before} → {after}, by the game master's word ({reason}).")
_RESTORED = N_("{army}: {what} {before} → {after}, by the rules again ({reason}).")


def _tactic(event: events.TacticLearnt | events.TacticForgotten) -> str:
    return TACTICS.name(event.tactic)


says(events.ArmyDisbanded, N_("{army}: disbanded."))
says(events.StrengthChanged, N_("{army}: HP {before} → {after}."))
says(
    events.UpkeepMissed,
    N_("{army}: unpaid. Due: {due} BP; in the treasury: {treasury}; arrears: {arrears}."),
    tone="warning",
)
says(events.ArrearsPaid, N_("{army}: arrears of {amount} BP are paid."), detail=True)
says(events.ArmyTurnClosed, "", detail=True)
says(events.ArmyDamaged, N_("{army}: HP {before} → {after}."), detail=True)
says(events.ArmyRouted, N_("{army}: routed!"), tone="bad")
says(events.ArmyDestroyed, N_("{army}: destroyed."), tone="bad")
says(events.ArmyDeserted, N_("{army}: the soldiers desert, at Morale {morale}."), tone="bad")
says(events.PotionUsed, N_("{army}: the potions go on this turn's bill."), detail=True)
says(events.BattleJoined, N_("{army}: into battle."), detail=True)
says(events.BattleLeft, N_("{army}: out of the battle."), detail=True)
says(events.UnitWithdrawn, N_("The unit type {name} has been removed."), name=lambda e: e.unit)
says(events.TacticLearnt, N_("{army}: a new tactic, {tactic}."), tone="good", tactic=_tactic)
says(events.TacticForgotten, N_("{army}: a tactic is forgotten, {tactic}."), tactic=_tactic)
says(
    events.StandoffReached,
    N_("{army}: a standoff in hex {hex}, with no battle yet. Also there: {others}."),
    tone="warning",
    others=lambda e: listed(e.others),
)


@sentence(events.ArmyReadied)
def readied(event: events.ArmyReadied) -> str:
    if event.before == "mustering":
        return _("{army}: the muster is complete.", army=event.army)
    return _("{army}: ready to fight again.", army=event.army)


@sentence(events.MarchOrdered)
def march_ordered(event: events.MarchOrdered) -> str:
    if hexes := " → ".join(event.waypoints):
        return _("{army}: ordered to march to {hexes}.", army=event.army, hexes=hexes)
    return _("{army}: the march is called off.", army=event.army)


@sentence(events.ArmyHealed, tone="good")
def healed(event: events.ArmyHealed) -> str:
    if event.cause == "potion":
        return filled(N_("{army}: potions, HP {before} → {after}."), event)
    text = N_("{army}: rest, HP {before} → {after} (it heals up to {most}).")
    return filled(text, event, most=total(event.trace))


@working(events.ArmyHealed)
def rest_terms(event: events.ArmyHealed) -> str:
    return "" if event.cause == "potion" else tell_sum(event.trace)


@sentence(events.RecoveryCapped, tone="accent")
def recovery_capped(event: events.RecoveryCapped) -> str:
    if event.cap is None:
        return _("{army}: rest heals as usual from now on.", army=event.army)
    if event.cap == 0:
        return _("{army}: rest heals nothing from now on.", army=event.army)
    return filled(N_("{army}: rest heals at most {cap} HP a turn from now on."), event)


@sentence(events.NumberOverridden, tone="accent")
def number_overridden(event: events.NumberOverridden) -> str:
    return filled(_OVERRIDDEN, event, what=_(STATISTIC_NAMES[event.statistic]))


@sentence(events.StatisticOverridden, tone="accent")
def statistic_overridden(event: events.StatisticOverridden) -> str:
    text = _RESTORED if event.value is None else _OVERRIDDEN
    return filled(text, event, what=_(STATISTIC_NAMES[event.statistic]))


@sentence(events.PlaceOverridden, tone="accent")
def place_overridden(event: events.PlaceOverridden) -> str:
    before, after = event.before or "–", event.after or "–"
    return filled(_OVERRIDDEN, event, what=_("Hex"), before=before, after=after)


@sentence(events.StatusOverridden, tone="accent")
def status_overridden(event: events.StatusOverridden) -> str:
    before, after = _(STATUS_NAMES[event.before]), _(STATUS_NAMES[event.after])
    return filled(_OVERRIDDEN, event, what=_("Status"), before=before, after=after)


def tell_resources(held: Iterable[tuple[str, int]], mount_cr: str | None = None) -> str:
    return ", ".join(
        resource_name(id)
        + (f" × {count}" if count > 1 else "")
        + (f" (CR {mount_cr})" if mount_cr and id == MOUNTS else "")
        for id, count in held
    )


def tell_special(special: Iterable[str], move_costs: Iterable[tuple[str, str]]) -> str:
    costs = (
        _("{terrain} (movement cost {points})", terrain=terrain_name(terrain), points=points)
        for terrain, points in move_costs
    )
    return ", ".join((*map(special_name, special), *costs))


def _profile(event: events.ArmyFormed) -> str:
    numbers = _(
        "{soldiers} × CR {cr}; ACR {acr}, HP {hp}, OM {om}, DV {dv}, upkeep {upkeep}",
        soldiers=event.troops.soldiers,
        cr=event.troops.cr,
        acr=event.acr,
        hp=event.hp if event.hp == event.max_hp else f"{event.hp}/{event.max_hp}",
        om=f"{total(event.om):+}",
        dv=total(event.dv),
        upkeep=total(event.upkeep),
    )
    carried = tell_resources(event.troops.resources, event.troops.mount_cr)
    return f"{numbers}; {carried}" if carried else numbers


def _who(event: events.ArmyFormed) -> str:
    hired = _("mercenaries") if event.mercenary else None
    where = ", ".join(filter(None, (event.kingdom, hired, event.hex)))
    return f"{event.army} ({where})" if where else event.army


@sentence(events.ArmyAdded)
def added(event: events.ArmyAdded) -> str:
    return f"{_who(event)}: {_profile(event)}."


@sentence(events.ArmyRecruited, tone="good")
def recruited(event: events.ArmyRecruited) -> str:
    return _("{army}: the muster begins. {profile}.", army=_who(event), profile=_profile(event))


@sentence(events.ResourceGained)
def resource_gained(event: events.ResourceGained) -> str:
    what = tell_resources([(event.resource, event.count)], event.mount_cr)
    if event.giver:
        return _("{giver} → {army}: {what}.", giver=event.giver, army=event.army, what=what)
    return _("{army}: new equipment, {what}.", army=event.army, what=what)


@sentence(events.ResourceLost)
def resource_lost(event: events.ResourceLost) -> str:
    if event.cause == "handed-over":
        return ""  # told with the taker's gain
    what = tell_resources([(event.resource, event.count)])
    return _("{army}: equipment given up, {what}.", army=event.army, what=what)


@sentence(events.CommanderAppointed)
def commander_appointed(event: events.CommanderAppointed) -> str:
    if not event.bonus and not event.commander:
        return _("{army}: no commander from now on.", army=event.army)
    commander = f"{event.commander} {event.bonus:+}".strip()
    return _("{army}: a new commander, {commander}.", army=event.army, commander=commander)


@sentence(events.SpecialRulesSet)
def special_rules_set(event: events.SpecialRulesSet) -> str:
    if rules := tell_special(event.special, event.move_costs):
        return _("{army}: special rules from now on: {rules}.", army=event.army, rules=rules)
    return _("{army}: no special rules from now on.", army=event.army)


@sentence(events.MoraleChanged)
def morale_changed(event: events.MoraleChanged) -> Line:
    values = {"army": event.army, "after": event.after, "cause": tell_modifier(event.trace[0])}
    if event.after == event.before:
        return Line(_("{army}: Morale stays at {after} ({cause}).", **values))
    text = _("{army}: Morale {before} → {after} ({cause}).", before=event.before, **values)
    return Line(text, "good" if event.after > event.before else "warning")


@sentence(events.ArmyMoved)
def moved(event: events.ArmyMoved) -> str:
    if event.cause == "march":
        return tell_march(event)
    return _("{army}: retreat to {hex}.", army=event.army, hex=event.path[-1])


@working(events.ArmyMoved)
def step_costs(event: events.ArmyMoved) -> str:
    return "; ".join(f"{step.hex}: {tell_step_cost(step.trace)}" for step in event.steps)


@sentence(events.EngineLost, tone="warning")
def engine_lost(event: events.EngineLost) -> str:
    return ngettext(
        "{army}: a siege engine is lost; {n} is left.",
        "{army}: a siege engine is lost; {n} are left.",
        event.left,
        army=event.army,
    )


def tell_needs(design: UnitDesign) -> str:
    buildings = [f"{lazy_work(id)}" + f" × {count}" * (count > 1) for id, count in design.buildings]
    lore = [f"{lazy_statistic('lore')} {design.lore}"] if design.lore else []
    return ", ".join(buildings + lore)


@summary(events.UnitDesigned, lambda _event: True)
def several_designed(run: Sequence[events.UnitDesigned]) -> str:
    def brief(event: events.UnitDesigned) -> str:
        needs = tell_needs(event.design)
        needs = "; " + _("needs: {needs}", needs=needs) if needs else ""
        return f"{event.unit} (CR {event.design.cr}{needs})"

    return _("New unit types: {units}.", units=", ".join(map(brief, run)))


@sentence(events.UnitDesigned)
def designed(event: events.UnitDesigned) -> str:
    text = _("A new unit type: {unit}, CR {cr}.", unit=event.unit, cr=event.design.cr)
    needs = tell_needs(event.design)
    return f"{text} {_('It needs: {needs}.', needs=needs)}" if needs else text


@sentence(events.ArmyCorrected)
def army_corrected(event: events.ArmyCorrected) -> str:
    if event.held:
        return filled(N_("{army}: play goes on from what was reported."), event)
    if event.status is None:
        return filled(N_("{army}: struck from the roll by a correction."), event)
    text = N_("{army}, as corrected: {status}, ACR {acr}, {hp}/{max_hp} HP, hex {hex}.")
    return filled(text, event, status=_(STATUS_NAMES[event.status]), hex=event.hex or "-")


says(events.ArmyRenamed, N_("{name}: from now on called {new}."), name=lambda e: e.army)


says(events.ArmyInfected, N_("{army}: disease breaks out."), tone="bad")
says(events.TurnedAtBay, N_("{army}: attacked in flight, the soldiers turn to fight."))
says(
    events.ArmyCaptured, N_("{army}: nowhere to flee; the soldiers are taken captive."), tone="bad"
)
says(events.ArmyAbsorbed, "")  # told with the army that it joins
says(events.ForageOrdered, N_("{army}: living off the land this turn, at half upkeep and speed."))
says(
    events.ArmyMended,
    N_("{army}: HP {before} → {after} ({cause})."),
    tone="good",
    cause=lambda e: ", ".join(map(tell_modifier, e.trace)),
)
_REORGANISED = {
    "merge": N_("{army}: merged with {other}. Now {figures}."),
    "split": N_("{army}: split, and {other} parts from it. Now {figures}."),
    "reform": N_("{army}: reformed. Now {figures}."),
}
says(
    events.ArmyReorganised,
    lambda e: _REORGANISED[e.cause],
    figures=lambda e: f"{e.troops.soldiers} × CR {e.troops.cr}; ACR {e.acr}, HP {e.hp}/{e.max_hp}",
)


@sentence(events.HexStripped, tone="warning")
def hex_stripped(event: events.HexStripped) -> str:
    if event.bare:
        return filled(
            N_("{army}: nothing is left to live on in hex {hex}; full upkeep is due."), event
        )
    return filled(N_("{army}: hex {hex} is stripped bare."), event)


@sentence(events.ReserveChanged)
def reserve_changed(event: events.ReserveChanged) -> str:
    if not event.building:
        return filled(N_("{army}: out of the reserve, and on full upkeep."), event)
    text = N_("{army}: in reserve ({building}), at a quarter of the upkeep.")
    return filled(text, event, building=lazy_work(event.building))


@sentence(events.DiseaseChanged)
def disease_changed(event: events.DiseaseChanged) -> Line:
    if event.penalty is None:
        healer = f" ({event.healer})" * bool(event.healer)
        return Line(
            filled(N_("{army}: the disease is cured{healer}."), event, healer=healer), "good"
        )
    return Line(filled(N_("{army}: disease; OM and DV -{penalty}."), event), "bad")
