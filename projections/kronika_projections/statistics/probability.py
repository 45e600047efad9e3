"""Tail probabilities for sums of dice and for counts. Exact for small samples."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

# Past these, the normal curve with a correction for skew is right to about three decimals.
_EXACT_UP_TO_VARIANCE = 16.0
_EXACT_UP_TO_DICE = 40
_NEGLIGIBLE = 1e-18
_NORMAL = NormalDist()

Distribution = tuple[float, ...]  # the chance of 0, 1, 2...


class Tails(NamedTuple):
    expected: float
    at_most: float  # the chance of the actual result or less
    at_least: float

    @property
    def two_sided(self) -> float:
        return min(1.0, 2 * min(self.at_most, self.at_least))


def dice_tails(dice: int, sides: int, total: int) -> Tails:
    """For the sum of fair dice."""
    mean = dice * (sides + 1) / 2
    if dice > _EXACT_UP_TO_DICE:
        return _normal_tails(total, mean, dice * (sides**2 - 1) / 12, 0)

    def at_most(limit: int) -> float:
        terms = range((limit - dice) // sides + 1)
        ways = sum(
            (-1) ** k * math.comb(dice, k) * math.comb(limit - k * sides, dice) for k in terms
        )
        return float(ways / sides**dice)

    return Tails(mean, at_most(total), at_most(dice * (sides + 1) - total))


def sum_tails(trials: Iterable[tuple[Distribution, int]], total: int) -> Tails:
    """For the sum of independent trials: each distribution, with how often it was tried."""
    trials = list(trials)
    mean = variance = skew = 0.0
    for chances, count in trials:
        one = _moments(chances)
        mean, variance = mean + count * one[0], variance + count * one[1]
        skew += count * one[2]
    if variance > _EXACT_UP_TO_VARIANCE:
        return _normal_tails(total, mean, variance, skew)
    lowest, sums = 0, [1.0]
    for chances, count in trials:
        shift, repeated = _repeated(chances, count)
        more, sums = _convolved(sums, repeated)
        lowest += shift + more
    place = total - lowest
    below, above = sum(sums[: max(place + 1, 0)]), sum(sums[max(place, 0) :])
    return Tails(mean, min(below, 1.0), min(above, 1.0))


def binomial_at_least(successes: int, trials: int, chance: float) -> float:
    """For a count above its mean, where the terms fall away quickly."""
    term = math.exp(
        math.lgamma(trials + 1)
        - math.lgamma(successes + 1)
        - math.lgamma(trials - successes + 1)
        + successes * math.log(chance)
        + (trials - successes) * math.log1p(-chance)
    )
    tail = 0.0
    for count in range(successes, trials + 1):
        tail += term
        term *= (trials - count) / (count + 1) * chance / (1 - chance)
        if term <= tail * 1e-9:
            break
    return min(tail, 1.0)


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom."""
    half, odd = statistic / 2, freedom % 2
    if half <= 0:
        return 1.0
    powers = (k + odd / 2 for k in range(freedom // 2))
    series = sum(math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in powers)
    return min(1.0, series + odd * math.erfc(math.sqrt(half)))


@lru_cache(maxsize=4096)
def _moments(chances: Distribution) -> tuple[float, float, float]:
    mean = sum(value * chance for value, chance in enumerate(chances))
    second, third = (
        sum((value - mean) ** power * chance for value, chance in enumerate(chances))
        for power in (2, 3)
    )
    return mean, second, third


def _normal_tails(total: int, mean: float, variance: float, skew: float) -> Tails:
    spread = math.sqrt(variance)
    bend = skew / spread**3 / 6

    def score(value: float) -> float:
        # Hall's cubic form of the correction is monotonic, so far tails stay probabilities.
        z = (value - mean) / spread
        return z - bend * (z * z - 1) + bend**2 * z**3 / 3

    return Tails(mean, _NORMAL.cdf(score(total + 0.5)), _NORMAL.cdf(-score(total - 0.5)))


@lru_cache(maxsize=4096)
def _repeated(chances: Distribution, count: int) -> tuple[int, Sequence[float]]:
    """The sum of `count` trials: its lowest value, and the chances from there up."""
    if count == 1:
        return 0, chances
    low, half = _repeated(chances, count // 2)
    shift, whole = _convolved(half, half)
    more, whole = _convolved(whole, chances) if count % 2 else (0, whole)
    return 2 * low + shift + more, whole


def _convolved(first: Sequence[float], second: Sequence[float]) -> tuple[int, list[float]]:
    """The distribution of a sum, less its negligible ends; and how many low values were cut."""
    sums = [0.0] * (len(first) + len(second) - 1)
    for j, b in enumerate(second):
        for place, a in enumerate(first, j):
            sums[place] += a * b
    kept = [place for place, chance in enumerate(sums) if chance > _NEGLIGIBLE]
    return kept[0], sums[kept[0] : kept[-1] + 1]
