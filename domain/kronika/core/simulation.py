"""Seeded simulation, for odds too large to work out exactly.

Its dice have nothing to do with the campaign's, so an estimate tells nothing of a future roll.
"""

from math import sqrt

from kronika.core.dice import DieSource, Slot
from kronika.core.errors import Refusal

MAX_RUNS = 100_000

_MASK = 2**64 - 1
_Z_95 = 1.959964


class SimulatedDice:
    """SplitMix64, so that a seed gives the same faces on every machine and every Python."""

    reroll = 0

    def __init__(self, seed: int = 0) -> None:
        self._state = seed & _MASK

    def face(self, sides: int) -> int:
        mixed = self._state = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & _MASK
        return ((mixed ^ mixed >> 31) * sides >> 64) + 1

    def die(self, slot: Slot, index: int, sides: int, typed: int | None) -> tuple[int, DieSource]:
        """As a `World`'s dice, to simulate with the real commands."""
        return (self.face(sides), "rolled") if typed is None else (typed, "typed")


def margin_of_error(share: float, runs: int) -> float:
    """How far the true chance may lie from an observed share, 19 times in 20 (Wilson)."""
    pull = _Z_95**2 / runs
    spread = _Z_95 * sqrt(max(0.0, share * (1 - share)) / runs + pull / (4 * runs))
    return (abs(pull * (0.5 - share)) + spread) / (1 + pull)


def check_runs(runs: int) -> int:
    if not 1 <= runs <= MAX_RUNS:
        raise Refusal.of("bad-runs", runs=runs, least=1, most=MAX_RUNS)
    return runs
