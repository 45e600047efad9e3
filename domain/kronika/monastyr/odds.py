"""Odds: exact for a round and for each action open to a fighter, simulated for a whole fight."""

from collections import Counter

from kronika.characters.character import Character, Status
from kronika.core.errors import Refusal
from kronika.core.model import Query, Value
from kronika.core.simulation import SimulatedDice, check_runs, margin_of_error
from kronika.core.text import _
from kronika.core.world import World
from kronika.monastyr.chances import RoundOdds, round_odds
from kronika.monastyr.orders import FenceDeclaration, by_character, check_standing, line_up
from kronika.monastyr.pools import why_not_action, why_not_trait
from kronika.monastyr.records import Action, Fencer
from kronika.monastyr.running import RunFenceFight
from kronika.monastyr.scene import Scene
from kronika.monastyr.sheets import ACTIONS

# A fight's length grows with its fighters, so a big one gets fewer runs by default.
_FIGHTER_RUNS = 1000
_LEAST_RUNS = 100


class FindFenceOdds(Query[RoundOdds], frozen=True):
    """Exact chances for the round that these orders declare."""

    orders: tuple[FenceDeclaration, ...] = ()

    def answer(self, world: World) -> RoundOdds:
        return round_odds(line_up(world, self.orders))


class ActionOdds(Value, frozen=True):
    action: str
    trait: str  # declared with it
    dice: int
    succeeds: float | None  # for an action that has a difficulty
    wounds: float  # how many opponents are wounded, on average
    kills: float
    disarms: float
    wounded: float
    initiative: float  # his side has it afterwards


class ActionComparison(Value, frozen=True):
    name: str
    actions: tuple[ActionOdds, ...]


class CompareFenceActions(Query[ActionComparison], frozen=True):
    """Exact chances for each action open to a fighter, while the others do as `orders` say."""

    name: str
    orders: tuple[FenceDeclaration, ...] = ()

    def answer(self, world: World) -> ActionComparison:
        character = world.get(Character, self.name)
        check_standing(character)
        name, scene = character.name, Scene.of(world, character)
        known = scene.engagement_of(name)
        if known is None:
            raise Refusal(
                _("{name} is in no engagement.", name=name), _("`fence engage` forms one.")
            )
        fencers = scene.fencers(known)
        me = next(one for one in fencers if one.name == name)
        foes = [one.name for one in fencers if one.role != me.role]
        orders = by_character(world, self.orders)
        target = orders.pop(name, FenceDeclaration(name)).target
        rows = []
        for action, trait in _choices(me):
            lineup = line_up(
                world,
                [
                    FenceDeclaration(name, action, target, (trait,) if trait else ()),
                    *orders.values(),
                ],
            )
            odds = round_odds(lineup)
            passes = odds.initiative_passes
            rows.append(
                ActionOdds(
                    action,
                    trait,
                    lineup.pools[name].dice,
                    odds.succeeds.get(name),
                    wounds=_among(odds.wounded, foes),
                    kills=_among(odds.mortal, foes),
                    disarms=_among(odds.disarmed, foes),
                    wounded=odds.wounded[name],
                    initiative=passes if me.defending else round(1 - passes, 12),
                )
            )
        return ActionComparison(name, tuple(rows))


def _among(chances: dict[str, float], names: list[str]) -> float:
    return round(sum(chances[name] for name in names), 12)


def _choices(me: Fencer) -> list[tuple[str, str]]:
    """Every legal action that bears on the fight, and the plain one with each declared trait."""
    actions = [
        action.id
        for action in ACTIONS.values()
        if not why_not_action(me, action)
        and (isinstance(action, Action) or action.aimed or action.throws_blade or action.leaves)
    ]
    traits = [trait.id for trait in me.traits if trait.declared and not why_not_trait(me, trait)]
    return [(action, "") for action in actions] + [(me.action.id, trait) for trait in traits]


class FightOdds(Value, frozen=True):
    fight: str
    first: tuple[str, ...]
    second: tuple[str, ...]
    runs: int
    margin: float  # the widest of any chance, at 95%
    first_wins: float
    second_wins: float
    draw: float  # a stalemate, or nobody left
    rounds: float  # on average
    wounded: dict[str, float]
    falls: dict[str, float]


class SimulateFenceFight(Query[FightOdds], frozen=True):
    """Play the rest of a fight many times, as `RunFenceFight` would, with dice of its own."""

    fight: str = ""
    runs: int | None = None
    seed: int = 0

    def answer(self, world: World) -> FightOdds:
        scene = Scene.named(world, self.fight)
        first, second = scene.standing(0), scene.standing(1)
        before = [scene.character(name) for name in first + second]
        runs = self.runs
        if runs is None:
            runs = max(_LEAST_RUNS, _FIGHTER_RUNS // max(len(before), 1))
        wins: Counter[int | None] = Counter()
        wounded: Counter[str] = Counter()
        falls: Counter[str] = Counter()
        rounds = 0
        dice = SimulatedDice(self.seed)
        for _run in range(check_runs(runs)):
            trial = World(world.source, dice, world.viewer)
            result = RunFenceFight(scene.name).decide(trial)
            rounds += result.rounds
            wins[scene.member(result.winners[0]).side if result.winners else None] += 1
            for character in before:
                after = trial.get(Character, character.name)
                wounded[after.name] += len(after.wounds) > len(character.wounds)
                falls[after.name] += after.status is not Status.STANDING
        return FightOdds(
            fight=scene.name,
            first=tuple(first),
            second=tuple(second),
            runs=runs,
            margin=margin_of_error(0.5, runs),
            first_wins=wins[0] / runs,
            second_wins=wins[1] / runs,
            draw=wins[None] / runs,
            rounds=rounds / runs,
            wounded={name: times / runs for name, times in wounded.items()},
            falls={name: times / runs for name, times in falls.items()},
        )
