"""Sentences for lasting effects."""

from kronika.core.i18n import _
from kronika.rulesets.realm.council.rules import HARSHNESS
from kronika.rulesets.realm.edicts.rules import REPUTE
from kronika.rulesets.realm.incidents.rules import EVENTS
from kronika.rulesets.realm.lasting import events
from kronika.rulesets.realm.lasting.rules import army_changes, kingdom_changes, passing_changes
from kronika.rulesets.realm.lasting.state import Effect
from kronika_projections.narration.sentences import sentence

# Each new one of these is added to the old, and its event holds the sum.
_ADDING_UP = (EVENTS.id, REPUTE.id, HARSHNESS.id)
_Given = events.KingdomEffectGiven | events.ArmyEffectGiven
_Ended = events.KingdomEffectEnded | events.ArmyEffectEnded


def tell_effect(effect: Effect, place: str = "", *, of_army: bool = False) -> str:
    """Such as "Good harvest (Economy +2; until the end of turn 4)"."""
    names = army_changes() if of_army else kingdom_changes() | passing_changes()
    changes = ", ".join(f"{names.get(id, id)} {amount:+}" for id, amount in effect.changes)
    term = "" if effect.until is None else _("until the end of turn {turn}", turn=effect.until)
    return f"{effect.title()} ({'; '.join(filter(None, (place, changes, term))) or '–'})"


def _holder(event: _Given | _Ended) -> str:
    if isinstance(event, events.ArmyEffectGiven | events.ArmyEffectEnded):
        return event.army
    return ", ".join(filter(None, (event.kingdom, event.settlement)))


def _given(event: _Given) -> str:
    effect = tell_effect(event.effect, of_army=isinstance(event, events.ArmyEffectGiven))
    if event.effect.rule in _ADDING_UP:
        return _("{name}: a lasting effect, in all: {effect}.", name=_holder(event), effect=effect)
    return _("{name}: a lasting effect: {effect}.", name=_holder(event), effect=effect)


def _ended(event: _Ended) -> str:
    values = {"name": _holder(event), "effect": event.effect.title()}
    if event.cause == "expired":
        return _("{name}: an effect has run its course: {effect}.", **values)
    return _("{name}: an effect is lifted: {effect}.", **values)


sentence(events.KingdomEffectGiven)(_given)
sentence(events.ArmyEffectGiven)(_given)
sentence(events.KingdomEffectEnded)(_ended)
sentence(events.ArmyEffectEnded)(_ended)
