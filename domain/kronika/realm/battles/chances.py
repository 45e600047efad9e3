"""Every way that a step of the resolver can go, with its chance."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

from kronika.realm.battles.field import Field
from kronika.realm.battles.table import Arguments, Purpose, T, Table

Spread = Sequence[tuple[T, float]]


@cache
def dice_totals(sides: int, count: int) -> Spread[int]:
    ways = [1]
    for _die in range(count):
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = [n - (running[i - sides] if i >= sides else 0) for i, n in enumerate(running)]
    return [(count + above, n / sides**count) for above, n in enumerate(ways)]


class Chances:
    """Runs a step once for each way its dice can fall. A stage within it counts as one die."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self._known: dict[tuple[object, ...], Spread[Any]] = {}

    def of(self, step: Callable[[Table, *Arguments], T], *arguments: *Arguments) -> Spread[T]:
        key = (step, *arguments)
        spread = self._known.get(key)
        if spread is None:
            spread = self._known[key] = self.afresh(step, *arguments)
        return spread

    def afresh(self, step: Callable[[Table, *Arguments], T], *arguments: *Arguments) -> Spread[T]:
        """Like `of`, for arguments that will not come again."""
        results: dict[T, float] = defaultdict(float)
        untried: list[tuple[int, ...]] = [()]
        while untried:
            branch = _Branch(self, untried)
            result = step(branch, *arguments)
            results[result] += branch.chance
        return list(results.items())


class _Branch(Table):
    """Follows one path of choices, and leaves each fork that it finds for a later run."""

    def __init__(self, chances: Chances, untried: list[tuple[int, ...]]) -> None:
        self.field, self.chance = chances.field, 1.0
        self._chances, self._untried = chances, untried
        self._path, self._depth = untried.pop(), 0

    def throw(self, army: int, purpose: Purpose, sides: int = 20, count: int = 1) -> int:
        return self._choose(dice_totals(sides, count))

    def stage(self, step: Callable[[Table, *Arguments], T], *arguments: *Arguments) -> T:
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
