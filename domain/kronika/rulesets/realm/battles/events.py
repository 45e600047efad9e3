"""What happens in a battle. What it does to an army is in that army's own stream."""

from typing import Any, Literal, Self

from msgspec.structs import asdict, replace

from kronika.core import Event, Override, Readers, Roll, RoundPlay, Throw, Trace, Value, owned_by
from kronika.rulesets.realm.battles import state as battle_state
from kronika.rulesets.realm.battles.standing_orders import StandingOrders
from kronika.rulesets.realm.fog.rules import PUBLIC_BATTLES

Act = Literal[
    "hit", "miss", "potion", "feint", "hold", "off-balance", "out-of-range", "afraid", "ability"
]


class Muster(Value, frozen=True):
    """An army as it stood when it took the field."""

    army: str
    kingdom: str | None
    side: int
    soldiers: int
    acr: str
    hp: int
    max_hp: int
    om: Trace
    dv: Trace
    morale: Trace  # the bonus to its checks
    fortification: Trace
    resources: tuple[tuple[str, int], ...]
    tactics: tuple[str, ...]
    special: tuple[str, ...]
    orders: StandingOrders


class Deed(Value, frozen=True):
    """One army's round, in brief."""

    army: str
    kingdom: str | None
    target: str
    act: Act
    damage: int  # of its attack, as dealt
    hp_before: int
    hp: int
    strategy: str
    tactic: str
    fate: battle_state.Fate
    fumbled: bool = False
    disobeyed: bool = False
    routed: bool = False
    parting_damage: int = 0  # taken as it fled
    ambushed: bool = False
    used: tuple[str, ...] = ()  # abilities and boons
    suffered: tuple[str, ...] = ()  # afflictions
    bled: int = 0
    last_damage: int | None = None  # of the attack that it made as it fell


def _as_seen(part: Any, readers: Readers) -> Any:
    """An enemy's plans and reserves show only once they are used, and his past battles never."""
    match part:
        case tuple():
            return tuple(_as_seen(one, readers) for one in part)
        case Muster() if readers.kingdoms != {readers.present_name(part.kingdom)}:
            return replace(
                part, morale=(), resources=(), tactics=(), special=(), orders=StandingOrders()
            )
        case battle_state.Participant():
            return replace(part, bout=0, standing=_as_seen(part.standing, readers))
        case battle_state.ArmyStanding():
            return battle_state.ArmyStanding(
                part.hp, part.fate, fortification=part.fortification, engines=part.engines
            )
        case Throw():
            return replace(part, slot=replace(part.slot, bout=0))
    return part


class BattleEvent(Event[battle_state.Battle], frozen=True):
    aggregate = battle_state.Battle
    known_to = owned_by(witnesses=True)
    bout_fields = "battle round"
    subject_field = "battle"

    battle: str
    round: int  # outside a round, how many have been fought

    def redacted(self, readers: Readers) -> Self:
        parts = {field: _as_seen(value, readers) for field, value in asdict(self).items()}
        return replace(self, **parts | {"battle": readers.battle_name(self.battle)})


class ArmyInBattle(BattleEvent, frozen=True):
    army: str
    kingdom: str | None


class BattleStarted(BattleEvent, frozen=True):
    topic = "battle.started.2"
    formerly = (("battle.started.1", dict),)

    hex: str | None
    conditions: tuple[str, ...]
    armies: tuple[Muster, ...]
    entries: tuple[battle_state.Participant, ...]

    def begin(self) -> battle_state.Battle:
        return battle_state.Battle(self.battle, self.entries, self.hex, self.conditions)


class ArmiesArrived(BattleEvent, frozen=True):
    topic = "battle.armies-arrived.2"
    formerly = (("battle.armies-arrived.1", dict),)

    armies: tuple[Muster, ...]
    entries: tuple[battle_state.Participant, ...]
    ally: str

    def evolve(self, state: battle_state.Battle, /) -> battle_state.Battle:
        return replace(state, entries=state.entries + self.entries)


class GroundSet(BattleEvent, frozen=True):
    """The weather, walls and modifiers from now on."""

    topic = "battle.ground-set.2"
    formerly = (("battle.ground-set.1", dict),)

    conditions: tuple[str, ...]
    entries: tuple[battle_state.Participant, ...]

    def evolve(self, state: battle_state.Battle, /) -> battle_state.Battle:
        return replace(state, conditions=self.conditions, entries=self.entries)


class RangeKept(BattleEvent, frozen=True):
    """The ranged phase lasts to the end of this round."""

    topic = "battle.range-kept.1"

    until: int

    def evolve(self, state: battle_state.Battle, /) -> battle_state.Battle:
        return replace(state, ranged_rounds=self.until)


class AbilityUsed(ArmyInBattle, frozen=True):
    topic = "battle.ability-used.1"

    ability: str  # or a boon


class AbilityRolled(ArmyInBattle, Roll[battle_state.Battle], frozen=True):
    """The dice that an ability adds to the damage of the attack which follows."""

    topic = "battle.ability-rolled.1"

    throw: Throw
    ability: str


class ArmyAfflicted(ArmyInBattle, frozen=True):
    topic = "battle.army-afflicted.1"

    affliction: str
    by: str


class WoundsBled(ArmyInBattle, Roll[battle_state.Battle], frozen=True):
    topic = "battle.wounds-bled.1"

    throw: Throw
    affliction: str
    damage: int  # after any resistance


class OrdersTaken(ArmyInBattle, frozen=True):
    """What an army was told, and what it did. An empty id is none."""

    topic = "battle.orders-taken.1"
    known_to = owned_by("kingdom")

    wanted_strategy: str
    wanted_tactic: str
    strategy: str
    tactic: str
    strategy_before: str
    tactic_before: str


class MoraleChecked(ArmyInBattle, Roll[battle_state.Battle], frozen=True):
    topic = "battle.morale-checked.2"
    formerly = (("battle.morale-checked.1", dict),)

    throw: Throw
    purpose: battle_state.CheckKind
    bonus: Trace
    total: int
    needs: tuple[int, ...]  # one for each change ordered; none for a pursuer, who sets the mark
    passed: bool | None


class WallsBattered(ArmyInBattle, Roll[battle_state.Battle], frozen=True):
    topic = "battle.walls-battered.1"

    throw: Throw
    target: str
    before: int
    after: int


class AttackRolled(ArmyInBattle, Roll[battle_state.Battle], frozen=True):
    topic = "battle.attack-rolled.2"
    formerly = (("battle.attack-rolled.1", dict),)

    throw: Throw
    purpose: battle_state.AttackKind
    phase: battle_state.Phase
    target: str
    target_kingdom: str | None
    strategy: str
    tactic: str
    om: Trace
    dv: Trace
    hit: bool
    damage: int
    damage_trace: Trace
    hp_lost: int
    damage_by_face: tuple[int, ...] = ()  # what faces 1 to 20 would have dealt, to weigh luck
    target_hp: int = 0  # before it


class RoundFought(BattleEvent, RoundPlay[battle_state.Battle], frozen=True):
    topic = "battle.round-fought.2"
    formerly = (("battle.round-fought.1", dict),)

    phase: battle_state.Phase
    deeds: tuple[Deed, ...]
    standings: tuple[battle_state.ArmyStanding, ...]

    def evolve(self, state: battle_state.Battle, /) -> battle_state.Battle:
        pairs = zip(state.entries, self.standings, strict=True)
        entries = tuple(replace(entry, standing=standing) for entry, standing in pairs)
        return replace(state, entries=entries, round=self.round)


class StandingSet(ArmyInBattle, frozen=True):
    """An army's lot changes between rounds."""

    hp: int
    fate: battle_state.Fate

    def evolve(self, state: battle_state.Battle, /) -> battle_state.Battle:
        place = state.place_of(self.army)
        standing = replace(state.entries[place].standing, hp=self.hp, fate=self.fate)
        return state.with_entry(place, standing=standing)


class ArmyFoundAbsent(StandingSet, frozen=True):
    """It has deserted, been disbanded or otherwise dropped out since the last round."""

    topic = "battle.army-found-absent.1"


class ResultOverridden(StandingSet, Override[battle_state.Battle], frozen=True):
    topic = "battle.overridden.1"

    hp_before: int
    why: str


class TacticDrawn(ArmyInBattle, Roll[battle_state.Battle], frozen=True):
    """Which tactic a victory teaches, when the army's orders name none."""

    topic = "battle.tactic-drawn.1"
    known_to = owned_by("kingdom")

    throw: Throw
    choices: tuple[str, ...]
    tactic: str


class Survivor(Value, frozen=True):
    army: str
    kingdom: str | None
    side: int
    hp: int
    fate: battle_state.Fate


class BattleEnded(BattleEvent, frozen=True):
    topic = "battle.ended.1"

    hex: str | None
    ending: battle_state.Ending
    winners: tuple[str, ...]
    armies: tuple[Survivor, ...]

    def evolve(self, state: battle_state.Battle, /) -> battle_state.Battle:
        return replace(state, ending=self.ending, winners=self.winners)

    def glimpsed(self, readers: Readers) -> Self | None:
        hearsay = replace(self, armies=tuple(replace(army, hp=0) for army in self.armies))
        return hearsay.redacted(readers) if readers.whole.rule(PUBLIC_BATTLES) else None


class StandingOrdersGiven(Event[battle_state.ArmyOrders], frozen=True):
    topic = "battle.standing-orders-given.2"
    formerly = (("battle.standing-orders-given.1", dict),)
    aggregate = battle_state.ArmyOrders
    known_to = owned_by("kingdom")
    subject_field = "army"

    army: str
    kingdom: str | None
    orders: StandingOrders

    def evolve(self, state: battle_state.ArmyOrders, /) -> battle_state.ArmyOrders:
        return battle_state.ArmyOrders(self.army, self.orders)
