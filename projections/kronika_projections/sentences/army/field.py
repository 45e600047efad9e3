from typing import assert_never

from kronika.core.text import _, listed, ngettext
from kronika.realm.armies import events
from kronika.realm.battles.tables import TACTICS
from kronika_projections.document import Line
from kronika_projections.maps.wording import tell_march, tell_step_cost
from kronika_projections.narration import sentence, tell_modifier, tell_trace, working


@sentence(events.ArmyDamaged, detail=True)
def damaged(event: events.ArmyDamaged) -> str:
    return _(
        "{army}: HP {before} → {after}.", army=event.army, before=event.before, after=event.after
    )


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


@sentence(events.ArmyRouted, tone="bad")
def routed(event: events.ArmyRouted) -> str:
    return _("{army}: routed!", army=event.army)


@sentence(events.ArmyDestroyed, tone="bad")
def destroyed(event: events.ArmyDestroyed) -> str:
    return _("{army}: destroyed.", army=event.army)


@sentence(events.ArmyDeserted, tone="bad")
def deserted(event: events.ArmyDeserted) -> str:
    return _(
        "{army}: the soldiers desert, at Morale {morale}.", army=event.army, morale=event.morale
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


@sentence(events.PotionUsed, detail=True)
def potion_used(event: events.PotionUsed) -> str:
    return _("{army}: the potions go on this turn's bill.", army=event.army)


@sentence(events.EngineLost, tone="warning")
def engine_lost(event: events.EngineLost) -> str:
    return ngettext(
        "{army}: a siege engine is lost; {n} is left.",
        "{army}: a siege engine is lost; {n} are left.",
        event.left,
        army=event.army,
    )


@sentence(events.BattleJoined, detail=True)
def battle_joined(event: events.BattleJoined) -> str:
    return _("{army}: into battle.", army=event.army)


@sentence(events.BattleLeft, detail=True)
def battle_left(event: events.BattleLeft) -> str:
    return _("{army}: out of the battle.", army=event.army)
