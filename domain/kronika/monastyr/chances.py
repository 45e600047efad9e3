"""Exact chances for one round: every way the counts can fall, put through the real resolver."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import comb, prod

from msgspec.structs import replace

from kronika.characters.character import Severity
from kronika.core.errors import Refusal
from kronika.core.model import Value
from kronika.core.rules import total
from kronika.core.text import _
from kronika.monastyr import switches
from kronika.monastyr.fight import Shot
from kronika.monastyr.orders import FenceDeclaration, Lineup
from kronika.monastyr.pools import D20, Count, count_of, pool_successes, successes
from kronika.monastyr.records import Fencer, OtherAction
from kronika.monastyr.resolver import resolve
from kronika.monastyr.shots import shots_fired, stray_die, stray_victim, thrown_blades

MAX_CASES = 100_000

Case = tuple[float, dict[str, Count]]
Risk = tuple[str, Severity | None, float]  # to whom, what, and how likely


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
    good, near = (min(max(limit, 0), D20) for limit in (target, target + skill))
    # A face to stand for each class, with that class's share of one die and of the better of two.
    faces = (target, target + 1, target + skill + 1)
    single = (good / D20, (near - good) / D20, 1 - near / D20)
    both_over = ((1 - good / D20) ** 2, single[2] ** 2)
    last = (1 - both_over[0], both_over[0] - both_over[1], both_over[1]) if paired else single
    chances = [0.0] * (dice + 1)
    for hits in range(dice):
        for close in range(dice - hits):
            missed = dice - 1 - hits - close
            ways = comb(dice - 1, hits) * comb(dice - 1 - hits, close)
            share = ways * single[0] ** hits * single[1] ** close * single[2] ** missed
            thrown = [faces[0]] * hits + [faces[1]] * close + [faces[2]] * missed
            for face, chance in zip(faces, last, strict=True):
                chances[successes([*thrown, face], target, skill)] += share * chance
    return tuple(chances)


def round_odds(lineup: Lineup) -> RoundOdds:
    spreads = {me.name: _spread(lineup, me.name) for me in lineup.fencers}
    groups = [list(_cases(group, spreads)) for group in _alike(lineup.fencers)]
    if prod(map(len, groups)) > MAX_CASES:
        raise Refusal(
            _("That round can fall in over {most} ways, too many to count.", most=MAX_CASES),
            _("Declare fewer different actions, or simulate with `fence odds --whole`."),
        )
    tally = _Tally(lineup)
    for parts in product(*groups):
        counts = {name: count for _chance, part in parts for name, count in part.items()}
        tally.add(prod(chance for chance, _part in parts), counts)
    perilous = lineup.scene.fight.conditions.perilous
    accident = {
        name: sum(chance for count, chance in spread.items() if count.raw == 0)
        for name, spread in spreads.items()
        if perilous
    }
    return RoundOdds(
        wounded=_rounded(tally.wounded),
        mortal=_rounded(tally.mortal),
        disarmed=_rounded(tally.disarmed),
        accident=_rounded(accident),
        succeeds=_rounded(tally.succeeds),
        initiative_passes=round(tally.passes, 12),
    )


class _Tally:
    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self.wounded, self.mortal, self.disarmed = (
            defaultdict(float, {me.name: 0.0 for me in lineup.fencers}) for _table in range(3)
        )
        self.succeeds: dict[str, float] = defaultdict(float)
        self.passes = 0.0
        self._missiles: dict[tuple[str, ...], list[Risk]] = {}

    def add(self, chance: float, counts: dict[str, Count]) -> None:
        outcome = resolve(self.lineup.fencers, counts)
        self.passes += chance * outcome.passes
        for attempt in outcome.attempts:
            self.succeeds[attempt.name] += chance * attempt.succeeded
        risks = [(b.to, b.severity, 1.0) for b in outcome.blows] + self._ranged(outcome.doing)
        for name in dict.fromkeys(risk[0] for risk in risks):
            his = [(severity, risk) for to, severity, risk in risks if to == name]
            self.wounded[name] += chance * _any(risk for what, risk in his if what)
            self.mortal[name] += chance * _any(r for what, r in his if what is Severity.MORTAL)
            self.disarmed[name] += chance * _any(risk for what, risk in his if what is None)

    def _ranged(self, doing: dict[str, OtherAction]) -> list[Risk]:
        if (key := tuple(doing)) not in self._missiles:
            risks = [(b.to, b.severity, 1.0) for b in thrown_blades(self.lineup, doing)]
            for shot in shots_fired(self.lineup, doing):
                risks += _shot_risks(self.lineup, shot)
            self._missiles[key] = risks
        return self._missiles[key]


def _any(chances: Iterator[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)


def _rounded(chances: dict[str, float]) -> dict[str, float]:
    return {name: round(chance, 12) for name, chance in chances.items()}


def _shot_risks(lineup: Lineup, shot: Shot) -> Iterator[Risk]:
    rules, order = lineup.scene.world, lineup.orders[shot.shooter]
    needed, target = rules.rule(switches.TEST_SUCCESSES), total(shot.aim)
    hit = sum(success_chances(rules.rule(switches.TEST_DICE), target, shot.skill)[needed:])
    if order.shot is not None:
        hit = successes(order.shot, target, shot.skill) >= needed
    yield shot.target, shot.severity, hit
    faces = range(1, stray_die(shot) + 1)
    thrown = [face for face in faces if face == order.stray] or faces
    victims = [stray_victim(shot, face) for face in thrown]
    for name in shot.bystanders:
        yield name, shot.severity, (1 - hit) * victims.count(name) / len(victims)


def _spread(lineup: Lineup, name: str) -> dict[Count, float]:
    """The chance of each count. Dice that are typed are taken as thrown."""
    pool, order = lineup.pools[name], lineup.orders.get(name) or FenceDeclaration(name)
    ground = lineup.scene.fight.conditions.ground
    if order.count is not None:
        return {Count(order.count + ground, order.count): 1.0}
    known = pool_successes(pool, order.typed_faces) if order.typed_faces else order.successes
    if known is not None:
        return {count_of(pool, known, ground): 1.0}
    chances = success_chances(pool.dice, pool.target, pool.skill, pool.paired)
    return {count_of(pool, n, ground): chance for n, chance in enumerate(chances) if chance > 0}


def _alike(fencers: Sequence[Fencer]) -> list[list[str]]:
    """Those of whom only the first with the best count can matter, as in a plain crowd."""
    targets = {me.target for me in fencers}
    groups: dict[object, list[str]] = defaultdict(list)
    for me in fencers:
        apart = (
            me.other
            or me.name in targets
            or (me.defending and not me.rules.rule(switches.BEST_DEFENDER_ONLY))
        )
        kind = replace(me, name="", penalty=0, wounded=False, bonus=(), last_action="")
        groups[me.name if apart else kind].append(me.name)
    return list(groups.values())


def _cases(names: Sequence[str], spreads: dict[str, dict[Count, float]]) -> Iterator[Case]:
    """Who of these is the first with the best count, and what it is. The rest count for nothing."""

    def below(name: str, limit: int) -> float:
        return sum(chance for count, chance in spreads[name].items() if count.effective < limit)

    for index, name in enumerate(names):
        for count, chance in spreads[name].items():
            before = prod(below(other, count.effective) for other in names[:index])
            after = prod(below(other, count.effective + 1) for other in names[index + 1 :])
            if share := chance * before * after:
                yield share, dict.fromkeys(names, Count(0, 0)) | {name: count}
