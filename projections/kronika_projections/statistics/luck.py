"""Luck, as actual against expected for each roller, and whether the dice look fair."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, get_args

from kronika.core import Value
from kronika_projections.statistics.probability import (
    Distribution,
    Tails,
    binomial_at_least,
    chi_square_tail,
    dice_tails,
    sum_tails,
)
from kronika_projections.statistics.queries import EVERY_TURN, Turns, only_named, rows

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History


ROLLERS = 15
UNUSUAL = 0.025  # on either side

Kind = Literal["fencing", "endurance", "shooting", "wstega", "battle", "kingdom", "loose"]
Verdict = Literal["ordinary", "lucky", "unlucky", "high", "low"]

# The most often that a whole report on fair dice calls any of them suspect.
FALSE_ALARM_RATE = 0.01
FEWEST_DICE = 20
_FEWEST_IN_A_BIN = 8

FairnessVerdict = Literal["fair", "suspect", "too-few"]
# Who threw them (None for everyone), how they were entered, and their sides.
Sample = tuple[str | None, str, int]


class Luck(Value, frozen=True):
    kind: Kind
    roller: str
    source: str  # rolled, typed, corrected, or called out with no faces
    sides: int
    dice: int
    actual: int  # successes in fencing; tests passed in Endurance and Shooting; else the faces' sum
    expected: float
    chance: float  # of a result at least this far out, on this side of the expected
    verdict: Verdict  # nobody knows whether high is good in a loose roll
    hp: float | None = None  # taken off enemies, beyond what these attacks would on average
    bp: float | None = None  # brought in, likewise


def luck(
    history: "History",
    turns: Turns = EVERY_TURN,
    *,
    rollers: Sequence[str] = (),
    limit: int | None = ROLLERS,
) -> tuple[Luck, ...]:
    """For the named rollers, or else `limit` of them: players, then those with the most dice."""
    lines = rows(history, "luck", turns, None if rollers else limit)
    if rollers:
        known = dict.fromkeys(line[1] for line in lines)
        wanted = only_named(history.present_names(rollers, known), known)
        lines = [line for line in lines if line[1] in wanted]
    found = []
    for kind, roller, source, sides, dice, actual, pools, worth in lines:
        if pools is None:
            tails = dice_tails(dice, sides, actual)
        else:
            tails = sum_tails(((outcomes(*pool[:-1]), pool[-1]) for pool in pools), actual)
        chance, verdict = _judged(kind, tails)
        line = (kind, roller, source, sides, dice, actual, tails.expected, chance, verdict)
        found.append(Luck(*line, *((None, worth) if kind == "kingdom" else (worth, None))))
    return tuple(sorted(found, key=lambda one: get_args(Kind).index(one.kind)))


def _judged(kind: Kind, tails: Tails) -> tuple[float, Verdict]:
    chance = min(tails.at_most, tails.at_least)
    if chance > UNUSUAL:
        return chance, "ordinary"
    high = tails.at_least < tails.at_most
    if kind == "loose":
        return chance, "high" if high else "low"
    return chance, "lucky" if high else "unlucky"


@lru_cache(maxsize=4096)
def outcomes(dice: int, paired: bool, target: int, skill: int, needed: int | None) -> Distribution:
    """The chance of each number of successes; with `needed`, of failing and of passing."""
    fails, hopeless = (min(max(1 - limit / 20, 0), 1) for limit in (target, target + skill))

    def counts(miss: float) -> list[float]:
        """Of k dice succeeding, while each of the rest does what has the chance `miss`."""
        n = dice - 1
        rest = [math.comb(n, k) * (1 - fails) ** k * miss ** (n - k) for k in range(dice)]
        last_hits, last_misses = 1 - fails ** (1 + paired), miss ** (1 + paired)
        pairs = zip([*rest, 0], [0, *rest], strict=True)
        return [same * last_misses + fewer * last_hits for same, fewer in pairs]

    # Unless every failed die is hopeless, the skill saves one of them.
    unsaved = counts(hopeless)
    saved = [0.0, *(any_ - none for any_, none in zip(counts(fails), unsaved, strict=True))]
    chances = [max(plain + helped, 0) for plain, helped in zip(unsaved, saved, strict=False)]
    return tuple(chances) if needed is None else (sum(chances[:needed]), sum(chances[needed:]))


class DiceCheck(Value, frozen=True):
    roller: str | None  # None for everyone's dice together
    source: str
    sides: int
    dice: int
    counts: tuple[int, ...]  # of each face, from 1
    mean: float
    chance: float  # at most this, that fair dice would look as uneven
    verdict: FairnessVerdict


class Fairness(Value, frozen=True):
    checks: tuple[DiceCheck, ...]
    false_alarm_rate: float = FALSE_ALARM_RATE


def fairness(history: "History", turns: Turns = EVERY_TURN) -> Fairness:
    """Each size of rolled and of typed dice; and each roller's typed dice, where there are enough.

    Corrected dice are left out: somebody chose their faces.
    """
    samples: dict[Sample, list[int]] = {}
    owners: defaultdict[int, set[str]] = defaultdict(set)
    for roller, source, sides, face, count in rows(history, "faces", turns):
        for owner in {None, roller or None}:
            samples.setdefault((owner, source, sides), [0] * sides)[face - 1] += count
        if source == "typed":
            owners[sides].add(roller)
    return judge(
        {
            (roller, source, sides): counts
            for (roller, source, sides), counts in samples.items()
            if roller is None or (sum(counts) >= FEWEST_DICE and len(owners[sides]) > 1)
        }
    )


def judge(samples: Mapping[Sample, Sequence[int]]) -> Fairness:
    # Each further sample is another chance of a false alarm, so they share the allowance.
    tested = sum(sum(counts) >= FEWEST_DICE for counts in samples.values())
    checks = []
    for (roller, source, sides), counts in samples.items():
        dice, chance = sum(counts), _chance(counts)
        verdict: FairnessVerdict = "suspect" if chance * tested <= FALSE_ALARM_RATE else "fair"
        if dice < FEWEST_DICE:
            verdict = "too-few"
        mean = _total(counts) / dice
        checks.append(DiceCheck(roller, source, sides, dice, tuple(counts), mean, chance, verdict))
    checks.sort(key=lambda check: (check.source, check.sides, check.roller or ""))
    return Fairness(tuple(checks))


def _total(counts: Sequence[int]) -> int:
    return sum(face * count for face, count in enumerate(counts, 1))


def _chance(counts: Sequence[int]) -> float:
    """A die can run high or low, favour one face, or be uneven all over: the worst of the three."""
    dice, sides = sum(counts), len(counts)
    chances = (
        dice_tails(dice, sides, _total(counts)).two_sided,
        sides * binomial_at_least(max(counts), dice, 1 / sides),
        _evenness(counts),
    )
    return min(1.0, len(chances) * min(chances))


def _evenness(counts: Sequence[int]) -> float:
    """Pearson's test, with neighbouring faces pooled while the sample is small."""
    dice, sides = sum(counts), len(counts)
    width = -(-_FEWEST_IN_A_BIN * sides // dice)
    if (bins := sides // width) < 2:
        return 1.0
    parts = (counts[n * sides // bins : (n + 1) * sides // bins] for n in range(bins))
    pairs = ((sum(part), dice * len(part) / sides) for part in parts)
    return chi_square_tail(sum((seen - due) ** 2 / due for seen, due in pairs), bins - 1)
