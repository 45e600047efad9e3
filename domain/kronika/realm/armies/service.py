"""The facts of an army's service: how it is raised, equipped, paid, rested and dismissed."""

from typing import Literal

from msgspec.structs import replace

from kronika.core.rules import Trace
from kronika.realm.armies.army import Army, Status, Troops
from kronika.realm.armies.events import ArmyEvent, out_of_service, with_resource


class ArmyFormed(ArmyEvent, frozen=True):
    troops: Troops
    acr: str
    hp: int
    max_hp: int
    om: Trace
    dv: Trace
    upkeep: Trace
    hex: str | None
    unit: str | None
    elite: bool
    mercenary: bool
    speed: int
    special: tuple[str, ...]
    move_costs: tuple[tuple[str, str], ...]
    morale: int
    commander: int
    commander_name: str
    tactics: tuple[str, ...]

    def begin(self) -> Army:
        return Army(
            self.army,
            self.troops,
            self.hp,
            self.kingdom,
            unit=self.unit,
            elite=self.elite,
            mercenary=self.mercenary,
            morale=self.morale,
            commander=self.commander,
            commander_name=self.commander_name,
            tactics=self.tactics,
            special=self.special,
            move_costs=self.move_costs,
            speed=self.speed,
            hex=self.hex,
        )


class ArmyAdded(ArmyFormed, frozen=True):
    topic = "army.added.1"

    status: Status = "ready"

    def begin(self) -> Army:
        return replace(super().begin(), status=self.status)


class ArmyRecruited(ArmyFormed, frozen=True):
    topic = "army.recruited.1"

    cost: int
    trace: Trace

    def begin(self) -> Army:
        return replace(super().begin(), status="mustering")


class ArmyDisbanded(ArmyEvent, frozen=True):
    topic = "army.disbanded.1"

    soldiers: int
    hex: str | None = None

    def evolve(self, state: Army, /) -> Army:
        return out_of_service(state, "disbanded")


class ResourceGained(ArmyEvent, frozen=True):
    topic = "army.resource-gained.1"

    resource: str
    count: int
    cost: int = 0
    giver: str | None = None  # the army that handed it over
    mount_cr: str | None = None

    def evolve(self, state: Army, /) -> Army:
        troops = replace(state.troops, mount_cr=self.mount_cr or state.troops.mount_cr)
        return replace(state, troops=with_resource(troops, self.resource, self.count))


class ResourceLost(ArmyEvent, frozen=True):
    topic = "army.resource-lost.1"

    resource: str
    count: int
    cause: Literal["handed-over", "replaced", "discarded"]

    def evolve(self, state: Army, /) -> Army:
        return replace(state, troops=with_resource(state.troops, self.resource, -self.count))


class StrengthChanged(ArmyEvent, frozen=True):
    """Its full HP have changed, as with stronger mounts, and its present HP follow."""

    topic = "army.strength-changed.1"

    before: int
    after: int
    max_hp: int

    def evolve(self, state: Army, /) -> Army:
        return replace(state, hp=self.after)


class CommanderAppointed(ArmyEvent, frozen=True):
    topic = "army.commander-appointed.1"

    bonus: int
    commander: str = ""

    def evolve(self, state: Army, /) -> Army:
        return replace(state, commander=self.bonus, commander_name=self.commander)


class TacticForgotten(ArmyEvent, frozen=True):
    topic = "army.tactic-forgotten.1"

    tactic: str

    def evolve(self, state: Army, /) -> Army:
        return replace(state, tactics=tuple(id for id in state.tactics if id != self.tactic))


class SpecialRulesSet(ArmyEvent, frozen=True):
    topic = "army.special-rules-set.1"

    special: tuple[str, ...]
    move_costs: tuple[tuple[str, str], ...]

    def evolve(self, state: Army, /) -> Army:
        return replace(state, special=self.special, move_costs=self.move_costs)


class UpkeepMissed(ArmyEvent, frozen=True):
    topic = "army.upkeep-missed.1"

    due: int
    trace: Trace
    treasury: int
    arrears: int  # in all, with this turn's
    morale: int  # what it loses, and paying restores

    def evolve(self, state: Army, /) -> Army:
        return replace(
            state, arrears=self.arrears, arrears_morale=state.arrears_morale + self.morale
        )


class ArrearsPaid(ArmyEvent, frozen=True):
    topic = "army.arrears-paid.1"

    amount: int

    def evolve(self, state: Army, /) -> Army:
        return replace(state, arrears=0, arrears_morale=0)


class RecoveryCapped(ArmyEvent, frozen=True):
    topic = "army.recovery-capped.1"

    cap: int | None  # None lifts it; 0 blocks recovery

    def evolve(self, state: Army, /) -> Army:
        return replace(state, recovery_cap=self.cap)


class ArmyReadied(ArmyEvent, frozen=True):
    topic = "army.readied.1"

    before: Status

    def evolve(self, state: Army, /) -> Army:
        return replace(state, status="ready")


class ArmyTurnClosed(ArmyEvent, frozen=True):
    """What it did this turn no longer counts."""

    topic = "army.turn-closed.1"

    rested: int

    def evolve(self, state: Army, /) -> Army:
        return replace(state, marched=False, fought=False, potions_used=0, rested=self.rested)


class StatisticOverridden(ArmyEvent, frozen=True):
    """From now on a derived statistic has the game master's value; with None, the rules' again."""

    topic = "army.statistic-overridden.1"

    statistic: str
    value: int | None  # an ACR as its rung
    before: str
    after: str
    reason: str

    def evolve(self, state: Army, /) -> Army:
        others = [pair for pair in state.overrides if pair[0] != self.statistic]
        own = [] if self.value is None else [(self.statistic, self.value)]
        return replace(state, overrides=tuple(sorted([*others, *own])))


class NumberOverridden(ArmyEvent, frozen=True):
    topic = "army.number-overridden.1"

    statistic: Literal["hp", "morale", "speed"]
    before: int
    after: int
    reason: str

    def evolve(self, state: Army, /) -> Army:
        return replace(state, **{self.statistic: self.after})


class PlaceOverridden(ArmyEvent, frozen=True):
    topic = "army.place-overridden.1"

    before: str | None
    after: str | None
    reason: str

    def evolve(self, state: Army, /) -> Army:
        return replace(state, hex=self.after, came_from=None, waypoints=(), route=())


class StatusOverridden(ArmyEvent, frozen=True):
    topic = "army.status-overridden.1"

    before: Status
    after: Status
    reason: str

    def evolve(self, state: Army, /) -> Army:
        army = replace(state, status=self.after)
        if army.gone:
            army = out_of_service(army, self.after)
        if self.after == "destroyed":
            return replace(army, hp=0)
        return army if self.after == "ready" else replace(army, waypoints=(), route=())
