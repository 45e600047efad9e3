"""How much probability passes through each state of a chain that runs for a limited time."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

Masses = dict[int, float]
Edges = Sequence[tuple[int, float]]

# Mass below this is dropped. Over millions of steps, the loss stays under 1e-13.
NEGLIGIBLE = 1e-20
TOLERANCE = 1e-13
_LEAST_LEAK = 1e-6


class Links(NamedTuple):
    """Where one round leads from a state. No link leads back to an earlier level."""

    level: Edges  # to states of the same level
    deeper: Edges


class Chain(NamedTuple):
    links: Callable[[int], Links]
    level: Callable[[int], int]


def advance(chain: Chain, live: Masses) -> Masses:
    """The masses one round later."""
    after: Masses = defaultdict(float)
    for state, mass in live.items():
        for edges in chain.links(state):
            for onward, chance in edges:
                after[onward] += mass * chance
    return {state: mass for state, mass in after.items() if mass > NEGLIGIBLE}


def drain(chain: Chain, live: Masses, rounds: int) -> Masses | None:
    """Each state's total over all rounds; None unless the chain surely ends within `rounds`.

    This is much quicker than `advance`, but loses count of the rounds. So a second pass lets the
    mass grow with each round: what is left after `rounds` is at most that total over the growth.
    """
    growth = 1 / NEGLIGIBLE
    swollen = _totals(chain, live, growth ** (1 / rounds))
    if swollen is None or sum(swollen.values()) / growth > TOLERANCE:
        return None
    return _totals(chain, live, 1.0)


def _totals(chain: Chain, live: Masses, growth: float) -> Masses | None:
    arrived: Masses = {}
    waiting: dict[int, list[int]] = {}
    levels: list[int] = []

    def admit(state: int, mass: float) -> None:
        arrived[state], level = mass, chain.level(state)
        if level not in waiting:
            heappush(levels, level)
        waiting.setdefault(level, []).append(state)

    for state, mass in live.items():
        admit(state, mass)
    totals: Masses = {}
    while levels:
        entering = {state: arrived[state] for state in waiting.pop(heappop(levels))}
        if (passed := _circle(chain, entering, growth)) is None:
            return None
        totals |= passed
        for state, mass in passed.items():
            mass *= growth
            for onward, chance in chain.links(state).deeper:
                if onward in arrived:
                    arrived[onward] += mass * chance
                else:
                    admit(onward, mass * chance)
    return totals


def _circle(chain: Chain, entering: Masses, growth: float) -> Masses | None:
    """The totals within one level, by Gauss-Jordan elimination. None if they have no end."""
    totals, states = dict(entering), list(entering)
    # A state's total is what enters it, plus these shares of its feeders' totals.
    feeders: dict[int, Masses] = defaultdict(dict)
    fed: dict[int, set[int]] = defaultdict(set)
    for state in states:  # which grows
        for onward, chance in chain.links(state).level:
            feeders[onward][state] = chance * growth
            fed[state].add(onward)
            if onward not in totals:
                totals[onward] = 0.0
                states.append(onward)
    for state in states:
        leaving = 1 - feeders[state].pop(state, 0.0)
        if leaving < _LEAST_LEAK:
            return None
        totals[state] /= leaving
        own = feeders[state] = {other: share / leaving for other, share in feeders[state].items()}
        for onward in fed[state] - {state}:
            row = feeders[onward]
            share = row.pop(state)
            totals[onward] += share * totals[state]
            for other, part in own.items():
                row[other] = row.get(other, 0.0) + share * part
                fed[other].add(onward)
    return totals
