"""What befalls an army in the field. Emit these through `effects`, which adds what follows."""

from typing import Literal

from msgspec.structs import replace

from kronika.core.model import Event
from kronika.core.rules import Trace
from kronika.realm.armies.army import Army, Status, Troops
from kronika.realm.armies.rules import MOUNTS, SIEGE_ENGINES
from kronika.realm.land.routes import Step


class ArmyEvent(Event[Army], frozen=True):
    aggregate = Army

    army: str
    kingdom: str | None

    def subject(self) -> str:
        return self.army


def with_resource(troops: Troops, resource: str, change: int) -> Troops:
    counts = dict(troops.resources) | {resource: troops.count(resource) + change}
    held = tuple(sorted((id, count) for id, count in counts.items() if count > 0))
    return replace(troops, resources=held, mount_cr=troops.mount_cr if counts.get(MOUNTS) else None)


def out_of_service(army: Army, status: Status) -> Army:
    """Only what tells its story is left. It leaves a battle by an event of its own."""
    return replace(
        army,
        status=status,
        came_from=None,
        waypoints=(),
        route=(),
        trail=(),
        trail_turn=0,
        marched=False,
        fought=False,
        potions_used=0,
        rested=0,
        arrears=0,
        arrears_morale=0,
    )


class ArmyDamaged(ArmyEvent, frozen=True):
    topic = "army.damaged.1"

    damage: int  # as dealt, which may be more than the HP lost
    before: int
    after: int
    cause: str  # an id, such as attack, parting-attack or sandstorm
    by: str | None = None
    battle: str | None = None
    round: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(state, hp=self.after, rested=0)


class ArmyHealed(ArmyEvent, frozen=True):
    topic = "army.healed.1"

    before: int
    after: int
    cause: Literal["potion", "rest"]
    trace: Trace  # what was offered, which may be more than the HP gained
    battle: str | None = None
    round: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(state, hp=self.after)


class MoraleChanged(ArmyEvent, frozen=True):
    topic = "army.morale-changed.1"

    before: int
    after: int
    trace: Trace  # its first term is the cause
    battle: str | None = None

    def evolve(self, state: Army, /) -> Army:
        return replace(state, morale=self.after)


class ArmyRouted(ArmyEvent, frozen=True):
    topic = "army.routed.1"

    battle: str | None = None
    round: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(state, status="routed", waypoints=(), route=())


class ArmyDestroyed(ArmyEvent, frozen=True):
    topic = "army.destroyed.1"

    soldiers: int
    hex: str | None = None
    battle: str | None = None
    round: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(out_of_service(state, "destroyed"), hp=0)


class ArmyDeserted(ArmyEvent, frozen=True):
    topic = "army.deserted.1"

    soldiers: int
    morale: int
    hex: str | None = None

    def evolve(self, state: Army, /) -> Army:
        return out_of_service(state, "deserted")


class MarchOrdered(ArmyEvent, frozen=True):
    """With no waypoints, the march is called off."""

    topic = "army.march-ordered.1"

    waypoints: tuple[str, ...]
    origin: str | None = None
    route: tuple[tuple[str, int], ...] = ()  # (hex, half points) for each step

    def evolve(self, state: Army, /) -> Army:
        return replace(state, waypoints=self.waypoints, route=self.route)


class ArmyMoved(ArmyEvent, frozen=True):
    topic = "army.moved.1"

    path: tuple[str, ...]  # with both ends
    cause: Literal["march", "retreat"]
    waypoints: tuple[str, ...] = ()  # what is left of its march
    route: tuple[tuple[str, int], ...] = ()  # and the steps of that, as in `MarchOrdered`
    steps: tuple[Step, ...] = ()  # of a march: each hex entered, with its cost's trace
    moments: tuple[str, ...] = ()  # when each step ended, as a share of the turn: "2/3"
    half_points: int = 0  # the movement points spent, doubled
    speed: int = 0
    met: tuple[str, ...] = ()  # the enemies who ended the march
    turn: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(
            state,
            hex=self.path[-1],
            came_from=self.path[-2] if self.cause == "march" else None,
            waypoints=self.waypoints,
            route=self.route,
            trail=self.path if self.cause == "march" else state.trail,
            trail_turn=self.turn if self.cause == "march" else state.trail_turn,
            marched=True,
        )


class StandoffReached(ArmyEvent, frozen=True):
    """It has met enemies, but those in the hex do not make two sides, so nobody fights."""

    topic = "army.standoff-reached.1"

    hex: str
    others: tuple[str, ...]


class TacticLearnt(ArmyEvent, frozen=True):
    topic = "army.tactic-learnt.1"

    tactic: str
    cause: Literal["victory", "academy", "granted"]
    battle: str | None = None

    def evolve(self, state: Army, /) -> Army:
        return replace(state, tactics=tuple(sorted({*state.tactics, self.tactic})))


class PotionUsed(ArmyEvent, frozen=True):
    """It goes on this turn's bill. The healing is an event of its own."""

    topic = "army.potion-used.1"

    battle: str | None = None
    round: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(state, potions_used=state.potions_used + 1)


class EngineLost(ArmyEvent, frozen=True):
    topic = "army.engine-lost.1"

    left: int
    by: str | None = None
    battle: str | None = None
    round: int = 0

    def evolve(self, state: Army, /) -> Army:
        return replace(state, troops=with_resource(state.troops, SIEGE_ENGINES, -1))


class BattleJoined(ArmyEvent, frozen=True):
    topic = "army.battle-joined.1"

    battle: str

    def evolve(self, state: Army, /) -> Army:
        return replace(state, battle=self.battle, battles=state.battles + 1, fought=True, rested=0)


class BattleLeft(ArmyEvent, frozen=True):
    topic = "army.battle-left.1"

    battle: str

    def evolve(self, state: Army, /) -> Army:
        return replace(state, battle=None)
