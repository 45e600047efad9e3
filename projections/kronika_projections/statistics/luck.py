"""Actual against expected, for each roller.

A line never mixes games, die sizes, or typed dice with rolled ones. Low is good in Monastyr, so its
dice count by what they achieved, given the pool and penalty at the time. Elsewhere high is good.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, get_args

from kronika.core.model import Value
from kronika_projections.statistics.counting import EVERY_TURN, Turns, only_named, rows
from kronika_projections.statistics.probability import Distribution, Tails, dice_tails, sum_tails

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History

ROLLERS = 15
UNUSUAL = 0.025  # on either side

Kind = Literal["fencing", "endurance", "shooting", "wstega", "battle", "kingdom", "loose"]
Verdict = Literal["ordinary", "lucky", "unlucky", "high", "low"]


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
    """For the named rollers, or else for the `limit` who threw the most dice."""
    lines = rows(history, "luck", turns, None if rollers else limit)
    if rollers:
        wanted = only_named(rollers, dict.fromkeys(line[1] for line in lines))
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
