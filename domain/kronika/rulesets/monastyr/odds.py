"""The chances of a round, of each action in it, and of the whole fight.

A round's are exact: every way the counts can fall is put through the real resolver.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import comb, prod

from msgspec.structs import replace

from kronika.core import Query, Refusal, Value, World, total
from kronika.core.simulation import SimulatedDice, check_runs, margin_of_error
from kronika.rulesets.characters.state import Character, Severity, Status
from kronika.rulesets.monastyr import rules
from kronika.rulesets.monastyr.commands.runs import RunFenceFight
from kronika.rulesets.monastyr.engine import declarations, pools
from kronika.rulesets.monastyr.engine.resolver import resolve
from kronika.rulesets.monastyr.engine.scene import FightScene
from kronika.rulesets.monastyr.engine.shots import shots_fired, stray_die, thrown_blades
from kronika.rulesets.monastyr.state import Shot
from kronika.rulesets.monastyr.traits.lookup import ACTIONS
from kronika.rulesets.monastyr.traits.records import Action, Fencer, OtherAction

MAX_CASES = 100_000

Case = tuple[float, dict[str, pools.Count]]
Risk = tuple[str, Severity | None, float]  # to whom, what, and how likely

# A fight's length grows with its fighters, so a big one gets fewer runs by default.
_FIGHTER_RUNS = 1000
_LEAST_RUNS = 100


class RoundOdds(Value, frozen=True):
    wounded: dict[str, float]
    mortal: dict[str, float]
    disarmed: dict[str, float]
    accident: dict[str, float]
    succeeds: dict[str, float]  # an action that has a difficulty
    initiative_passes: float


@cache
def success_chances(dice: int, target: int, skill: int, paired: bool = False) -> tuple[float, ...]:
    """The chance of each number of successes. A die succeeds, is within the skill, or fails."""
    good, near = (min(max(limit, 0), pools.D20) for limit in (target, target + skill))
    # A face to stand for each class, with that class's share of one die and of the better of two.
    faces = (target, target + 1, target + skill + 1)
    single = (good / pools.D20, (near - good) / pools.D20, 1 - near / pools.D20)
    both_over = ((1 - good / pools.D20) ** 2, single[2] ** 2)
    last = (1 - both_over[0], both_over[0] - both_over[1], both_over[1]) if paired else single
    chances = [0.0] * (dice + 1)
    for hits in range(dice):
        for close in range(dice - hits):
            missed = dice - 1 - hits - close
            ways = comb(dice - 1, hits) * comb(dice - 1 - hits, close)
            share = ways * single[0] ** hits * single[1] ** close * single[2] ** missed
            thrown = [faces[0]] * hits + [faces[1]] * close + [faces[2]] * missed
            for face, chance in zip(faces, last, strict=True):
                chances[pools.successes([*thrown, face], target, skill)] += share * chance
    return tuple(chances)


def round_odds(lineup: declarations.Lineup) -> RoundOdds:
    spreads = {me.name: _spread(lineup, me.name) for me in lineup.fencers}
    groups = [list(_cases(group, spreads)) for group in _alike(lineup.fencers)]
    if prod(map(len, groups)) > MAX_CASES:
        raise Refusal.of("odds-too-large", most=MAX_CASES)
    wounded, mortal, disarmed = (defaultdict(float, dict.fromkeys(spreads, 0.0)) for _n in range(3))
    succeeds, passes = defaultdict[str, float](float), 0.0
    missiles: dict[tuple[str, ...], list[Risk]] = {}  # by whose other actions succeed
    for parts in product(*groups):
        chance = prod(chance for chance, _part in parts)
        outcome = resolve(lineup.fencers, {n: c for _p, part in parts for n, c in part.items()})
        passes += chance * outcome.passes
        for attempt in outcome.attempts:
            succeeds[attempt.name] += chance * attempt.succeeded
        if (doers := tuple(outcome.doing)) not in missiles:
            missiles[doers] = list(_missile_risks(lineup, outcome.doing))
        risks = [(blow.to, blow.severity, 1.0) for blow in outcome.blows] + missiles[doers]
        for name in dict.fromkeys(risk[0] for risk in risks):
            his = [(severity, risk) for to, severity, risk in risks if to == name]
            wounded[name] += chance * _any(risk for what, risk in his if what)
            mortal[name] += chance * _any(risk for what, risk in his if what is Severity.MORTAL)
            disarmed[name] += chance * _any(risk for what, risk in his if what is None)
    accident = {
        name: sum(chance for count, chance in spread.items() if count.raw == 0)
        for name, spread in spreads.items()
        if lineup.scene.fight.conditions.perilous
    }
    harms = _rounded(wounded), _rounded(mortal), _rounded(disarmed), _rounded(accident)
    return RoundOdds(*harms, _rounded(succeeds), round(passes, 12))


def _any(chances: Iterator[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)


def _rounded(chances: dict[str, float]) -> dict[str, float]:
    return {name: round(chance, 12) for name, chance in chances.items()}


def _missile_risks(lineup: declarations.Lineup, doing: dict[str, OtherAction]) -> Iterator[Risk]:
    yield from ((blow.to, blow.severity, 1.0) for blow in thrown_blades(lineup, doing))
    for shot in shots_fired(lineup, doing):
        yield from _shot_risks(lineup, shot)


def _shot_risks(lineup: declarations.Lineup, shot: Shot) -> Iterator[Risk]:
    world, order = lineup.scene.world, lineup.orders[shot.shooter]
    needed, target = world.rule(rules.TEST_SUCCESSES), total(shot.aim)
    hit = sum(success_chances(world.rule(rules.TEST_DICE), target, shot.skill)[needed:])
    if order.shot is not None:
        hit = pools.successes(order.shot, target, shot.skill) >= needed
    yield shot.target, shot.severity, hit
    die = stray_die(shot)
    victims = [victim for face, victim in enumerate(die, 1) if face == order.stray] or die
    for name in shot.bystanders:
        yield name, shot.severity, (1 - hit) * victims.count(name) / len(victims)


def _spread(lineup: declarations.Lineup, name: str) -> dict[pools.Count, float]:
    """The chance of each count. Dice that are typed are taken as thrown."""
    pool, order = lineup.pools[name], lineup.orders.get(name) or declarations.FenceDeclaration(name)
    ground = lineup.scene.fight.conditions.ground
    if order.count is not None:
        return {pools.Count(order.count + ground, order.count): 1.0}
    known = pools.pool_successes(pool, order.typed_faces) if order.typed_faces else order.successes
    if known is not None:
        return {pools.count_of(pool, known, ground): 1.0}
    chances = success_chances(pool.dice, pool.target, pool.skill, pool.paired)
    return {
        pools.count_of(pool, n, ground): chance for n, chance in enumerate(chances) if chance > 0
    }


def _alike(fencers: Sequence[Fencer]) -> list[list[str]]:
    """Those of whom only the first with the best count can matter, as in a plain crowd."""
    targets = {me.target for me in fencers}
    groups: dict[object, list[str]] = defaultdict(list)
    for me in fencers:
        apart = me.other or me.name in targets
        apart = apart or (me.defending and not me.rules.rule(rules.BEST_DEFENDER_ONLY))
        kind = replace(me, name="", penalty=0, wounded=False, bonus=(), last_action="")
        groups[me.name if apart else kind].append(me.name)
    return list(groups.values())


def _cases(names: Sequence[str], spreads: dict[str, dict[pools.Count, float]]) -> Iterator[Case]:
    """Who of these is the first with the best count, and what it is. The rest count for nothing."""

    def below(name: str, limit: int) -> float:
        return sum(chance for count, chance in spreads[name].items() if count.effective < limit)

    for index, name in enumerate(names):
        for count, chance in spreads[name].items():
            before = prod(below(other, count.effective) for other in names[:index])
            after = prod(below(other, count.effective + 1) for other in names[index + 1 :])
            if share := chance * before * after:
                yield share, dict.fromkeys(names, pools.Count(0, 0)) | {name: count}


class FindFenceOdds(Query[RoundOdds], frozen=True):
    """Exact chances for the round that these orders declare."""

    orders: tuple[declarations.FenceDeclaration, ...] = ()

    def answer(self, world: World) -> RoundOdds:
        return round_odds(declarations.line_up(world, self.orders))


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
    orders: tuple[declarations.FenceDeclaration, ...] = ()

    def answer(self, world: World) -> ActionComparison:
        character = world.get(Character, self.name)
        declarations.check_standing(character)
        name, scene = character.name, FightScene.of(world, character)
        known = scene.engagement_of(name)
        if known is None:
            raise Refusal.of("not-engaged", name=name)
        fencers = scene.fencers(known)
        me = next(one for one in fencers if one.name == name)
        foes = [one.name for one in fencers if one.role != me.role]
        orders = declarations.by_character(world, self.orders)
        target = orders.pop(name, declarations.FenceDeclaration(name)).target
        rows = []
        for action, trait in _choices(me):
            own = declarations.FenceDeclaration(name, action, target, (trait,) if trait else ())
            lineup = declarations.line_up(world, [own, *orders.values()])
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
        if not pools.why_not_action(me, action)
        and (isinstance(action, Action) or action.aimed or action.throws_blade or action.leaves)
    ]
    return [(id, "") for id in actions] + [(me.action.id, id) for id in pools.declarable_traits(me)]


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
        scene = FightScene.named(world, self.fight)
        first, second = scene.standing(0), scene.standing(1)
        before = [scene.character(name) for name in first + second]
        runs = self.runs
        if runs is None:
            runs = max(_LEAST_RUNS, _FIGHTER_RUNS // max(len(before), 1))
        wins, wounded, falls = Counter[int | None](), Counter[str](), Counter[str]()
        dice, rounds = SimulatedDice(self.seed), 0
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
