"""A lasting effect begins or ends. Emit these through `engine`."""

from typing import Literal

from msgspec.structs import replace

from kronika.core import Derived, Incidental
from kronika.rulesets.realm.armies.events import ArmyEvent
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.events import KingdomEvent
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.lasting.state import Effect, with_effect, without

Ending = Literal["expired", "lifted"]


class KingdomEffectGiven(KingdomEvent, frozen=True):
    topic = "effect.kingdom-given.1"

    effect: Effect
    settlement: str = ""

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return replace(state, effects=with_effect(state.effects, self.effect))


class KingdomEffectEnded(KingdomEvent, Derived[Kingdom], frozen=True):
    topic = "effect.kingdom-ended.1"

    effect: Effect
    cause: Ending
    settlement: str = ""

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return replace(state, effects=without(state.effects, self.effect))

    def is_derived(self) -> bool:
        return self.cause == "expired"


class ArmyEffectGiven(ArmyEvent, Incidental[Army], frozen=True):
    topic = "effect.army-given.1"

    effect: Effect

    def evolve(self, state: Army, /) -> Army:
        return replace(state, effects=with_effect(state.effects, self.effect))


class ArmyEffectEnded(ArmyEvent, Derived[Army], frozen=True):
    topic = "effect.army-ended.1"

    effect: Effect
    cause: Ending

    def evolve(self, state: Army, /) -> Army:
        return replace(state, effects=without(state.effects, self.effect))

    def is_derived(self) -> bool:
        return self.cause == "expired"
