"""The status board of battles."""

from msgspec.structs import replace

from kronika.core import Query, Trace, Value, World
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import statistics
from kronika.rulesets.realm.armies.talents import left_to_the_game_master
from kronika.rulesets.realm.battles.engine import marks, modifiers, talents
from kronika.rulesets.realm.battles.engine.field import Battlefield, Stance, Standings
from kronika.rulesets.realm.battles.engine.muster import field_of
from kronika.rulesets.realm.battles.engine.plans import plan_for
from kronika.rulesets.realm.battles.engine.resolver import stance_of
from kronika.rulesets.realm.battles.standing_orders import tell_orders
from kronika.rulesets.realm.battles.state import Battle, Ending, Fate, Phase, find_battle


class Readiness(Value, frozen=True):
    """How an army stands for the next round, before any new orders."""

    om: Trace  # against its target
    dv: Trace
    morale: Trace
    target: str
    strategy: str
    tactic: str
    fortification: int
    engines: int
    potions_left: int
    rout_at: int
    off_balance: bool
    orders: str
    in_use: tuple[str, ...] = ()  # abilities and boons
    usable: tuple[str, ...] = ()
    afflictions: tuple[tuple[str, int], ...] = ()  # each with how many times it counts
    by_hand: tuple[str, ...] = ()  # abilities that the game master must apply


class ArmyOnBoard(Value, frozen=True):
    army: str
    kingdom: str | None
    side: int
    hp: int
    max_hp: int
    fate: Fate
    fighting: Readiness | None


class BattleBoard(Value, frozen=True):
    battle: str
    hex: str | None
    round: int  # how many have been fought
    phase: Phase  # of the next
    conditions: tuple[str, ...]
    armies: tuple[ArmyOnBoard, ...]
    ending: Ending | None
    winners: tuple[str, ...]


class BattleBoards(Value, frozen=True):
    battles: tuple[BattleBoard, ...]


class ShowBattles(Query[BattleBoards], frozen=True):
    """Every battle under way; or one, by its own name or an army's."""

    name: str = ""

    def answer(self, world: World) -> BattleBoards:
        battles = [find_battle(world, self.name)] if self.name else world.under_way(Battle)
        return BattleBoards(tuple(_board(world, battle) for battle in battles))


def _board(world: World, battle: Battle) -> BattleBoard:
    field, standings = field_of(world, battle)
    if battle.ending is not None:
        standings = tuple(entry.standing for entry in battle.entries)
    goes_on = battle.ending is None and not field.is_over(standings)
    armies = tuple(
        ArmyOnBoard(
            entry.army,
            entry.kingdom,
            entry.side,
            standing.hp,
            statistics(world, world.get(Army, entry.army)).max_hp,
            standing.fate,
            _fighting(world, field, battle.round + 1, standings, place)
            if goes_on and standing.fate == "fighting"
            else None,
        )
        for place, (entry, standing) in enumerate(zip(battle.entries, standings, strict=True))
    )
    return BattleBoard(
        battle.name,
        battle.hex,
        battle.round,
        "ranged" if field.is_ranged(battle.round + 1, standings) else "melee",
        battle.conditions,
        armies,
        battle.ending,
        battle.winners,
    )


def _fighting(
    world: World, field: Battlefield, round: int, standings: Standings, place: int
) -> Readiness:
    army, standing = field.armies[place], standings[place]
    own = _stance(field, round, standings, place)
    theirs = _stance(field, round, standings, own.target)
    powers = talents.powers(field, place)
    return Readiness(
        modifiers.offence(field, own, theirs),
        modifiers.defence(field, theirs, own),
        modifiers.nerve(field, own),
        field.armies[own.target].name,
        standing.strategy,
        standing.tactic,
        standing.fortification,
        standing.engines,
        max(0, field.potions - standing.potions_drunk) if army.potion_hp else 0,
        army.rout_at,
        standing.off_balance,
        tell_orders(army.orders),
        tuple(id for id in powers if talents.count_of(standing.marks, talents.USING + id)),
        tuple(
            id
            for id in powers
            if talents.can_use(field, own.ranged, standings, place, own.target, id)
        ),
        tuple((id, mark.count) for id, mark in talents.afflictions_of(field, standing.marks)),
        left_to_the_game_master(world, world.get(Army, army.name)),
    )


def _stance(field: Battlefield, round: int, standings: Standings, place: int) -> Stance:
    target = plan_for(field, round, standings, place).target
    ranged = field.is_ranged(round, standings)
    now = marks.passing_marks(field, place, standings[place], ranged)
    return stance_of(field, place, replace(standings[place], marks=now), target, ranged)
