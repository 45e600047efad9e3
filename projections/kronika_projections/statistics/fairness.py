"""Whether dice look fair. Typed and rolled dice are tested apart, and so is each size."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from kronika.core.model import Value
from kronika_projections.statistics.counting import EVERY_TURN, Turns, rows
from kronika_projections.statistics.probability import (
    binomial_at_least,
    chi_square_tail,
    dice_tails,
)

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History

# The most often that a whole report on fair dice calls any of them suspect.
FALSE_ALARM_RATE = 0.01
FEWEST_DICE = 20
_FEWEST_IN_A_BIN = 8

Verdict = Literal["fair", "suspect", "too-few"]
# Who threw them (None for everyone), how they were entered, and their sides.
Sample = tuple[str | None, str, int]


class DiceCheck(Value, frozen=True):
    roller: str | None  # None for everyone's dice together
    source: str
    sides: int
    dice: int
    counts: tuple[int, ...]  # of each face, from 1
    mean: float
    chance: float  # at most this, that fair dice would look as uneven
    verdict: Verdict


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
        verdict: Verdict = "suspect" if chance * tested <= FALSE_ALARM_RATE else "fair"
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
