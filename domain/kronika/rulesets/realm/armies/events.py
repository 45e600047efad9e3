"""The facts of armies and unit types. Emit them through `effects`, which adds what follows."""

from typing import Literal, Self

from msgspec.structs import replace

from kronika.core import EVERYONE, Derived, Event, Incidental, Override, Readers, Trace, owned_by
from kronika.core.aliases import Renaming
from kronika.rulesets.realm.armies.rules import SIEGE_ENGINES
from kronika.rulesets.realm.armies.state import Army, Officer, Status, Troops, UnitDesign, UnitType
from kronika.rulesets.realm.land.routes import RouteStep
from kronika.rulesets.realm.structs import built_from


class ArmyEvent(Event[Army], frozen=True):
    aggregate = Army
    known_to = owned_by("kingdom")
    subject_field = "army"

    army: str
    kingdom: str | None


class ArmyBattleEvent(ArmyEvent, frozen=True):
    """One whose field `battle` names the battle that it happened in, if any."""

    bout_fields = "battle"

    def redacted(self, readers: Readers) -> Self:
        battle = self.in_bout()
        return replace(self, battle=readers.battle_name(battle)) if battle else self


class ArmyFormed(ArmyEvent, Derived[Army], frozen=True):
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
        return built_from(Army, self, name=self.army)


class ArmyAdded(ArmyFormed, frozen=True):
    topic = "army.added.1"

    status: Status = "ready"


class ArmyRecruited(ArmyFormed, frozen=True):
    topic = "army.recruited.1"

    cost: int
    trace: Trace

    def begin(self) -> Army:
        return replace(super().begin(), status="mustering")


class ArmyRenamed(ArmyBattleEvent, Renaming[Army], frozen=True):
    topic = "army.renamed.1"
    known_to = owned_by("kingdom", witnesses=True)

    new: str
    battle: str | None = None


class ArmyDamaged(ArmyBattleEvent, frozen=True):
    topic = "army.damaged.1"
    known_to = owned_by("kingdom", witnesses=True)

    damage: int  # as dealt, which may be more than the HP lost
    before: int
    after: int
    cause: str  # an id, such as attack, parting-attack or sandstorm
    by: str | None = None
    battle: str | None = None
    round: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(state, hp=self.after, rested=0)

    def evolve_corrected(self, state: Army, /) -> Army:
        """An army that survived the blow survives it still."""
        hp = self.after and max(1, state.hp + self.after - self.before)
        return replace(state, hp=hp, rested=0)


class ArmyHealed(ArmyBattleEvent, Incidental[Army], frozen=True):
    topic = "army.healed.1"
    known_to = owned_by("kingdom", witnesses=True)

    before: int
    after: int
    cause: Literal["potion", "rest"]
    trace: Trace  # what was offered, which may be more than the HP gained
    battle: str | None = None
    round: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(state, hp=self.after)

    def evolve_corrected(self, state: Army, /) -> Army:
        return replace(state, hp=state.hp + self.after - self.before)


class ArmyMended(ArmyBattleEvent, Incidental[Army], frozen=True):
    """It heals by an ability, or rallies as a battle ends."""

    topic = "army.mended.1"
    known_to = owned_by("kingdom", witnesses=True)

    before: int
    after: int
    trace: Trace  # what was offered, which may be more than the HP gained
    battle: str
    round: int

    def evolve(self, state: Army, /) -> Army:
        return replace(state, hp=self.after)

    def evolve_corrected(self, state: Army, /) -> Army:
        return replace(state, hp=state.hp + self.after - self.before)


class ArmyInfected(ArmyBattleEvent, Incidental[Army], frozen=True):
    topic = "army.infected.1"

    battle: str

    def evolve(self, state: Army, /) -> Army:
        return replace(state, disease=0)


class DiseaseChanged(ArmyEvent, Incidental[Army], frozen=True):
    topic = "army.disease-changed.1"

    penalty: int | None  # None when it is cured
    healer: str = ""  # the army whose ability cured it

    def evolve(self, state: Army, /) -> Army:
        return replace(state, disease=self.penalty)


class MoraleChanged(ArmyBattleEvent, Incidental[Army], frozen=True):
    topic = "army.morale-changed.1"

    before: int
    after: int
    trace: Trace  # its first term is the cause
    battle: str | None = None

    def evolve(self, state: Army, /) -> Army:
        return replace(state, morale=self.after)

    def evolve_corrected(self, state: Army, /) -> Army:
        return replace(state, morale=state.morale + self.after - self.before)


class ArmyRouted(ArmyBattleEvent, frozen=True):
    topic = "army.routed.1"
    known_to = owned_by("kingdom", witnesses=True)

    battle: str | None = None
    round: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(state.halted(), status="routed")


class ArmyDestroyed(ArmyBattleEvent, frozen=True):
    topic = "army.destroyed.1"
    known_to = owned_by("kingdom", witnesses=True)

    soldiers: int
    hex: str | None = None
    battle: str | None = None
    round: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(state.out_of_service("destroyed"), hp=0)


class ArmyDeserted(ArmyEvent, Incidental[Army], frozen=True):
    topic = "army.deserted.1"

    soldiers: int
    morale: int
    hex: str | None = None

    def evolve(self, state: Army, /) -> Army:
        return state.out_of_service("deserted")


class MarchOrdered(ArmyEvent, frozen=True):
    """With no waypoints, the march is called off. Either way, any duty ends."""

    topic = "army.march-ordered.1"

    waypoints: tuple[str, ...]
    origin: str | None = None
    route: tuple[tuple[str, int], ...] = ()  # (hex, half points) for each step

    def evolve(self, state: Army, /) -> Army:
        return replace(state, waypoints=self.waypoints, route=self.route, duty=None)

    def redacted(self, readers: Readers) -> Self:
        return replace(self, route=())  # it was chosen with the whole map at hand


class ArmyMoved(ArmyEvent, frozen=True):
    topic = "army.moved.1"

    path: tuple[str, ...]  # with both ends
    cause: Literal["march", "retreat"]
    waypoints: tuple[str, ...] = ()  # what is left of its march
    route: tuple[tuple[str, int], ...] = ()  # and the steps of that, as in `MarchOrdered`
    steps: tuple[RouteStep, ...] = ()  # of a march: each hex entered, with its cost's trace
    moments: tuple[str, ...] = ()  # when each step ended, as a share of the turn: "2/3"
    half_points: int = 0  # the movement points spent, doubled
    speed: int = 0
    met: tuple[str, ...] = ()  # the enemies who ended the march
    turn: int = 0

    def evolve(self, state: Army, /) -> Army:
        army = replace(state, hex=self.path[-1], waypoints=self.waypoints, route=self.route)
        army = replace(army, reserve="") if army.reserve else army
        if self.cause == "retreat":
            return replace(army, marched=True, came_from=None)
        left, army = self.path[-2], replace(army, duty=army.duty and army.duty.after(self.path))
        return replace(army, marched=True, came_from=left, trail=self.path, trail_turn=self.turn)

    def redacted(self, readers: Readers) -> Self:
        return replace(self, route=())  # it was chosen with the whole map at hand


class StandoffReached(ArmyEvent, frozen=True):
    """It has met enemies, but those in the hex do not make two sides, so nobody fights."""

    topic = "army.standoff-reached.1"

    hex: str
    others: tuple[str, ...]


class TacticLearnt(ArmyBattleEvent, frozen=True):
    topic = "army.tactic-learnt.1"

    tactic: str
    cause: Literal["victory", "academy", "granted"]
    battle: str | None = None

    def evolve(self, state: Army, /) -> Army:
        return replace(state, tactics=tuple(sorted({*state.tactics, self.tactic})))


class PotionUsed(ArmyBattleEvent, frozen=True):
    """It goes on this turn's bill. The healing is an event of its own."""

    topic = "army.potion-used.1"

    battle: str | None = None
    round: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(state, potions_used=state.potions_used + 1)


class EngineLost(ArmyBattleEvent, frozen=True):
    topic = "army.engine-lost.1"
    known_to = owned_by("kingdom", witnesses=True)

    left: int
    by: str | None = None
    battle: str | None = None
    round: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(state, troops=state.troops.with_resource(SIEGE_ENGINES, -1))


class BattleJoined(ArmyBattleEvent, frozen=True):
    topic = "army.battle-joined.1"

    battle: str

    def evolve(self, state: Army, /) -> Army:
        return replace(state, battle=self.battle, battles=state.battles + 1, fought=True, rested=0)


class BattleLeft(ArmyBattleEvent, frozen=True):
    topic = "army.battle-left.1"

    battle: str

    def evolve(self, state: Army, /) -> Army:
        if state.at_bay:
            return replace(state, battle=None, at_bay=False, status="routed")
        return replace(state, battle=None)


class TurnedAtBay(ArmyEvent, frozen=True):
    """A routed army is attacked, and fights back."""

    topic = "army.turned-at-bay.1"

    def evolve(self, state: Army, /) -> Army:
        return replace(state, status="ready", at_bay=True)


class ArmyCaptured(ArmyBattleEvent, frozen=True):
    """It is routed with nowhere to go. Its destruction follows."""

    topic = "army.captured.1"
    known_to = owned_by("kingdom", witnesses=True)

    by: str
    battle: str


class ArmyReorganised(ArmyEvent, Derived[Army], frozen=True):
    topic = "army.reorganised.1"

    cause: Literal["merge", "split", "reform"]
    other: str | None  # the army that joined it, or left it
    troops: Troops
    acr: str
    hp: int
    max_hp: int
    morale: int
    tactics: tuple[str, ...]
    special: tuple[str, ...]
    move_costs: tuple[tuple[str, str], ...]
    speed: int
    disease: int | None

    def evolve(self, state: Army, /) -> Army:
        return built_from(Army, state, self)


class ArmyAbsorbed(ArmyEvent, frozen=True):
    topic = "army.absorbed.1"

    into: str

    def evolve(self, state: Army, /) -> Army:
        return state.out_of_service("disbanded")


class ReserveChanged(ArmyEvent, frozen=True):
    topic = "army.reserve-changed.1"

    building: str  # empty when it leaves the reserve
    hex: str | None

    def evolve(self, state: Army, /) -> Army:
        return replace(state, reserve=self.building)


class ForageOrdered(ArmyEvent, frozen=True):
    topic = "army.forage-ordered.1"

    def evolve(self, state: Army, /) -> Army:
        return replace(state, foraging=True)


class HexStripped(ArmyEvent, Incidental[Army], frozen=True):
    topic = "army.hex-stripped.1"

    hex: str
    bare: bool  # it had stripped it before, and must be paid in full

    def evolve(self, state: Army, /) -> Army:
        return replace(state, stripped=self.hex, foraging=not self.bare)


class ArmyDisbanded(ArmyEvent, frozen=True):
    topic = "army.disbanded.1"

    soldiers: int
    hex: str | None = None

    def evolve(self, state: Army, /) -> Army:
        return state.out_of_service("disbanded")


class ResourceGained(ArmyEvent, frozen=True):
    topic = "army.resource-gained.1"

    resource: str
    count: int
    cost: int = 0
    giver: str | None = None  # the army that handed it over
    mount_cr: str | None = None

    def evolve(self, state: Army, /) -> Army:
        troops = replace(state.troops, mount_cr=self.mount_cr or state.troops.mount_cr)
        return replace(state, troops=troops.with_resource(self.resource, self.count))


class ResourceLost(ArmyEvent, frozen=True):
    topic = "army.resource-lost.1"

    resource: str
    count: int
    cause: Literal["handed-over", "replaced", "discarded"]

    def evolve(self, state: Army, /) -> Army:
        return replace(state, troops=state.troops.with_resource(self.resource, -self.count))


class StrengthChanged(ArmyEvent, Derived[Army], frozen=True):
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
        same = self.commander and self.commander == state.commander_name
        army = replace(state, officer=state.officer if same else Officer(), leaderless="")
        return replace(army, commander=self.bonus, commander_name=self.commander)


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


class UpkeepMissed(ArmyEvent, Incidental[Army], frozen=True):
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


class ArmyReadied(ArmyEvent, Derived[Army], frozen=True):
    topic = "army.readied.1"

    before: Status

    def evolve(self, state: Army, /) -> Army:
        return replace(state, status="ready")


class ArmyTurnClosed(ArmyEvent, Derived[Army], frozen=True):
    """What it did this turn no longer counts."""

    topic = "army.turn-closed.1"

    rested: int

    def evolve(self, state: Army, /) -> Army:
        return state.with_turn_closed(self.rested)


class StatisticOverridden(ArmyEvent, Override[Army], frozen=True):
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


class NumberOverridden(ArmyEvent, Override[Army], frozen=True):
    topic = "army.number-overridden.1"

    statistic: Literal["hp", "morale", "speed"]
    before: int
    after: int
    reason: str

    def evolve(self, state: Army, /) -> Army:
        return replace(state, **{self.statistic: self.after})


class PlaceOverridden(ArmyEvent, Override[Army], frozen=True):
    topic = "army.place-overridden.1"

    before: str | None
    after: str | None
    reason: str

    def evolve(self, state: Army, /) -> Army:
        return replace(state.halted(), hex=self.after, came_from=None, reserve="")


class StatusOverridden(ArmyEvent, Override[Army], frozen=True):
    topic = "army.status-overridden.1"

    before: Status
    after: Status
    reason: str

    def evolve(self, state: Army, /) -> Army:
        army = replace(state, status=self.after)
        if army.gone:
            army = army.out_of_service(self.after)
        elif army.officer.fate:  # its commander comes back with it
            army = replace(army, officer=replace(army.officer, fate="", captor=None, ransom=0))
        if self.after == "destroyed":
            return replace(army, hp=0)
        return army if self.after == "ready" else army.halted()


class ArmyCorrected(ArmyEvent, frozen=True):
    """How a kept correction has left an army."""

    topic = "army.corrected.1"

    status: Status | None  # None if it is no longer there, or no longer this kingdom's
    soldiers: int
    acr: str
    hp: int
    max_hp: int
    morale: int
    hex: str | None
    held: bool  # it only returns to what was published, until that correction


class UnitEvent(Event[UnitType], frozen=True):
    aggregate = UnitType
    known_to = EVERYONE
    subject_field = "unit"

    unit: str


class UnitDesigned(UnitEvent, frozen=True):
    topic = "unit.designed.1"

    design: UnitDesign

    def begin(self) -> UnitType:
        return UnitType(self.unit, self.design)

    def evolve(self, state: UnitType, /) -> UnitType:
        return self.begin()


class UnitWithdrawn(UnitEvent, frozen=True):
    topic = "unit.withdrawn.1"

    def evolve(self, state: UnitType, /) -> UnitType:
        return UnitType(state.name)
