"""Exact chances of each end of a battle between two armies, from the resolver's own steps.

Probability flows from state to state until none is left on the field. The two
attacks are independent, so each army's fate is worked out alone and the two are multiplied.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import accumulate
from math import inf, prod
from typing import Any, NamedTuple

from kronika.rulesets.realm.battles.engine.field import (
    Arguments,
    Battlefield,
    DiceTable,
    Harm,
    Purpose,
    Stance,
    Standings,
    T,
)
from kronika.rulesets.realm.battles.engine.plans import turning_points
from kronika.rulesets.realm.battles.engine.resolver import (
    attack,
    begin_round,
    finish_round,
    is_leaving,
    suffer,
)
from kronika.rulesets.realm.battles.engine.stalemate import is_deadlocked
from kronika.rulesets.realm.battles.engine.talents import USED, power_of
from kronika.rulesets.realm.battles.odds.markov import Chain, Links, Masses, advance, drain
from kronika.rulesets.realm.battles.rules import WITHDRAW
from kronika.rulesets.realm.battles.state import ArmyStanding

MAX_STATES = 60_000
MAX_MARKED_STATES = 15_000  # each costs more, with the dice of abilities
MAX_STEPS = 1_500_000  # states followed, summed over the rounds

_Pair = tuple[Stance, Stance]

Spread = Sequence[tuple[T, float]]


class TooLarge(Exception):
    """More than two armies are on the field, or the exact answer would take too long."""


class _Attacks(NamedTuple):
    """An army's attacks that do, or do not, lose it the next one."""

    fumbled: bool
    chance: float
    spread: Spread[Harm]  # given that


class _Lot(NamedTuple):
    """How an army may stand after the attacks, by the number of each standing."""

    staying: Spread[int]
    going: Spread[int]  # destroyed, routed, or trying to withdraw


class _Moves(NamedTuple):
    links: Links  # to states in which both fight on
    partings: list[tuple[float, _Pair, _Lot, _Lot]]  # all that may end the battle


_STALEMATE = _Moves(Links([], []), [])


def exact_ends(field: Battlefield, round: int, standings: Standings) -> dict[Standings, float]:
    """Each way the two armies may stand when the battle, run from this round, has ended."""
    if field.is_over(standings):
        return {standings: 1.0}
    places = [place for place, standing in enumerate(standings) if standing.fate == "fighting"]
    # Each of the two may also be off balance.
    if len(places) > 2 or prod(2 * standings[place].hp for place in places) > MAX_STATES:
        raise TooLarge
    if not field.plain and _with_marks(field, standings, places) > MAX_MARKED_STATES:
        raise TooLarge
    return _Flow(field, standings, (places[0], places[1])).run(round)


def _with_marks(field: Battlefield, standings: Standings, places: Sequence[int]) -> float:
    """Roughly how many states there are. Healing with no limit would break `_wear`'s promise."""
    states = 1.0
    for army in (field.armies[place] for place in places):
        inflicts = [field.tactics[id].inflicts for id in army.tactics if id in field.tactics]
        for talent in army.talents:
            power = power_of(talent)
            if talent.effect.revives or (talent.effect.heal and not (power and power.times)):
                return inf
            states *= 2 if power and power.use == "on-order" else 1
            inflicts.append(talent.effect.inflicts)
        for row in (field.afflictions[id] for id in inflicts if id in field.afflictions):
            states *= 6 if row.stacks or row.die else 2 + row.immune_after
    return states * prod(2 * standings[place].hp for place in places)


class _States(dict[tuple[int, int], int]):
    """Numbers each standing, and each pair of them, as it is first met."""

    def __init__(self, start: Standings, places: tuple[int, int]) -> None:
        self._start, self._places = start, places
        self.standings: list[ArmyStanding] = []
        self.levels: list[int] = []
        self._numbers: dict[ArmyStanding, int] = {}
        self._pairs: list[tuple[int, int]] = []

    def __missing__(self, pair: tuple[int, int]) -> int:
        self[pair] = len(self._pairs)
        self._pairs.append(pair)
        self.levels.append(sum(map(_wear, self.view(self[pair]))))
        return self[pair]

    def number(self, standing: ArmyStanding) -> int:
        number = self._numbers.setdefault(standing, len(self.standings))
        if number == len(self.standings):
            self.standings.append(standing)
        return number

    def of(self, standings: Standings) -> int:
        first, second = self._places
        return self[self.number(standings[first]), self.number(standings[second])]

    def view(self, state: int) -> Standings:
        return self.seated(*self._pairs[state])

    def seated(self, a: int, b: int) -> Standings:
        """The two in their places, among any armies that have left."""
        everyone, (first, second) = list(self._start), self._places
        everyone[first], everyone[second] = self.standings[a], self.standings[b]
        return tuple(everyone)

    def links(self, state: int, onward: Masses) -> Links:
        levels, here = self.levels, self.levels[state]
        return Links(
            [edge for edge in onward.items() if levels[edge[0]] == here],
            [edge for edge in onward.items() if levels[edge[0]] != here],
        )


class _Flow:
    def __init__(self, field: Battlefield, start: Standings, places: tuple[int, int]) -> None:
        self._field, self._start = field, start
        self._chances, self._points = Chances(field), turning_points(field)
        self._states = _States(start, places)
        self._moves: dict[int, dict[int, _Moves]] = defaultdict(dict)  # by era, then by state
        self._harms: dict[tuple[Stance, Stance], list[_Attacks]] = {}
        self._lots: dict[tuple[Stance, Stance, ArmyStanding, bool, bool], _Lot] = {}

    def run(self, round: int) -> dict[Standings, float]:
        points, limit = self._points, self._field.round_limit
        live = {self._states.of(self._start): 1.0}
        visits: dict[int, Masses] = defaultdict(lambda: defaultdict(float))
        timeless, steps = max(round, points[-1]), 0
        while live and round <= limit:
            era = bisect_right(points, round)
            chain = Chain(
                partial(self._links, self._moves[era], round), self._states.levels.__getitem__
            )
            totals = drain(chain, live, limit - round + 1) if round == timeless else None
            for state, mass in (totals or live).items():
                visits[era][state] += mass
            if (steps := steps + len(live)) > MAX_STEPS:
                raise TooLarge
            live = {} if totals else advance(chain, live)
            round += 1
        ends = self._ends(
            (state, mass, self._moves[era][state])
            for era, masses in visits.items()
            for state, mass in masses.items()
        )
        for state, mass in live.items():
            ends[self._states.view(state)] += mass
        return ends

    def _links(self, known: dict[int, _Moves], round: int, state: int) -> Links:
        if state not in known:
            if sum(map(len, self._moves.values())) > MAX_STATES:
                raise TooLarge
            known[state] = self._expand(round, state)
        return known[state].links

    def _expand(self, round: int, state: int) -> _Moves:
        """Where one round leads."""
        standings = self._states.view(state)
        onward: dict[int, float] = defaultdict(float)
        partings, states, harmless = [], self._states, True
        for (stances, ready), chance in self._chances.afresh(begin_round, round, standings):
            first, second = filter(None, stances)
            for ours in self._attacks(first, second):
                for theirs in self._attacks(second, first):
                    weight = chance * ours.chance * theirs.chance
                    one = self._lot(first, second, ready[first.army], ours.fumbled, theirs)
                    other = self._lot(second, first, ready[second.army], theirs.fumbled, ours)
                    for a, p in one.staying:
                        share = weight * p
                        for b, q in other.staying:
                            onward[states[a, b]] += share * q
                    if one.going or other.going:
                        partings.append((weight, (first, second), one, other))
                    if harmless:
                        harmless = not any(b.damage for b, _p in (*ours.spread, *theirs.spread))
        if harmless and self._is_deadlocked(round, standings, onward):
            return _STALEMATE
        # Only a failed withdrawal leads from a parting back to the battle.
        for weight, pair, one, other in partings:
            if any(stance.tactic == WITHDRAW for stance in pair):
                for (a, b), chance in _partings(weight, one, other):
                    for after, p in self._finish(pair, a, b):
                        if not self._field.is_over(after):
                            onward[self._states.of(after)] += chance * p
        return _Moves(states.links(state, onward), partings)

    def _is_deadlocked(self, round: int, standings: Standings, onward: Masses) -> bool:
        # Nothing leads out of a deadlock, so a way on to a live state settles it quickly.
        known = self._moves[bisect_right(self._points, round + 1)]
        goes_on = any(known.get(state, _STALEMATE) is not _STALEMATE for state in onward)
        return not goes_on and is_deadlocked(self._field, round, standings)

    def _ends(self, visits: Iterable[tuple[int, float, _Moves]]) -> dict[Standings, float]:
        ends: dict[Standings, float] = defaultdict(float)
        parted: dict[_Pair, dict[tuple[int, int], float]] = defaultdict(lambda: defaultdict(float))
        for state, mass, moves in visits:
            if moves is _STALEMATE:
                ends[self._states.view(state)] += mass
                continue
            for weight, pair, one, other in moves.partings:
                masses = parted[pair]
                for numbers, chance in _partings(mass * weight, one, other):
                    masses[numbers] += chance
        for pair, masses in parted.items():
            for (a, b), mass in masses.items():
                for after, chance in self._finish(pair, a, b):
                    if self._field.is_over(after):
                        ends[after] += mass * chance
        return ends

    def _finish(self, pair: _Pair, a: int, b: int) -> Spread[Standings]:
        stances: list[Stance | None] = [None] * len(self._start)
        stances[pair[0].army], stances[pair[1].army] = pair
        return self._chances.of(finish_round, tuple(stances), self._states.seated(a, b))

    def _attacks(self, by: Stance, on: Stance) -> list[_Attacks]:
        if (known := self._harms.get((by, on))) is None:
            known = self._harms[by, on] = []
            harms = self._chances.of(attack, by, on)
            for fumbled in (False, True):
                alike = [(harm, p) for harm, p in harms if harm.fumbled == fumbled]
                if chance := sum(p for _harm, p in alike):
                    known.append(_Attacks(fumbled, chance, [(b, p / chance) for b, p in alike]))
        return known

    def _lot(
        self, stance: Stance, enemy: Stance, standing: ArmyStanding, fumbled: bool, taken: _Attacks
    ) -> _Lot:
        key = stance, enemy, standing, fumbled, taken.fumbled
        if (known := self._lots.get(key)) is None:
            staying: dict[int, float] = defaultdict(float)
            going: dict[int, float] = defaultdict(float)
            for harm, p in taken.spread:
                for after, q in self._chances.of(suffer, stance, standing, fumbled, (harm,)):
                    stays = after.fate == "fighting" and not is_leaving(stance, after)
                    (staying if stays else going)[self._states.number(after)] += p * q
            known = self._lots[key] = _Lot(list(staying.items()), list(going.items()))
        return known


def _partings(weight: float, one: _Lot, other: _Lot) -> list[tuple[tuple[int, int], float]]:
    """The pairs of standings in which at least one army is going."""
    return [
        ((a, b), weight * p * q)
        for firsts, seconds in (
            (one.going, (*other.staying, *other.going)),
            (one.staying, other.going),
        )
        for a, p in firsts
        for b, q in seconds
    ]


def _wear(standing: ArmyStanding) -> int:
    """It never falls: only potions and abilities restore anything, and they run out."""
    spent = standing.potions_drunk + sum(m.count for m in standing.marks if m.id.startswith(USED))
    return (spent << 32) - standing.hp - standing.fortification - standing.engines


@cache
def dice_totals(sides: int, count: int) -> Spread[int]:
    ways = [1]
    for _die in range(count):
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = [n - (running[i - sides] if i >= sides else 0) for i, n in enumerate(running)]
    return [(count + above, n / sides**count) for above, n in enumerate(ways)]


class Chances:
    """Runs a step once for each way its dice can fall. A stage within it counts as one die."""

    def __init__(self, field: Battlefield) -> None:
        self.field = field
        self._known: dict[tuple[object, ...], Spread[Any]] = {}

    def of(self, step: Callable[[DiceTable, *Arguments], T], *arguments: *Arguments) -> Spread[T]:
        key = (step, *arguments)
        spread = self._known.get(key)
        if spread is None:
            spread = self._known[key] = self.afresh(step, *arguments)
        return spread

    def afresh(
        self, step: Callable[[DiceTable, *Arguments], T], *arguments: *Arguments
    ) -> Spread[T]:
        """Like `of`, for arguments that will not come again."""
        results: dict[T, float] = defaultdict(float)
        untried: list[tuple[int, ...]] = [()]
        while untried:
            branch = _Branch(self, untried)
            result = step(branch, *arguments)
            results[result] += branch.chance
        return list(results.items())


class _Branch(DiceTable):
    """Follows one path of choices, and leaves each fork that it finds for a later run."""

    def __init__(self, chances: Chances, untried: list[tuple[int, ...]]) -> None:
        self.field, self.chance = chances.field, 1.0
        self._chances, self._untried = chances, untried
        self._path, self._depth = untried.pop(), 0

    def throw(self, army: int, purpose: Purpose, sides: int = 20, count: int = 1) -> int:
        return self._choose(dice_totals(sides, count))

    def stage(self, step: Callable[[DiceTable, *Arguments], T], *arguments: *Arguments) -> T:
        return self._choose(self._chances.of(step, *arguments))

    def _choose(self, spread: Spread[T]) -> T:
        if len(spread) == 1:
            return spread[0][0]
        if self._depth == len(self._path):
            self._untried += [(*self._path, other) for other in range(1, len(spread))]
            self._path += (0,)
        value, chance = spread[self._path[self._depth]]
        self._depth += 1
        self.chance *= chance
        return value
