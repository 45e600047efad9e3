"""All of a turn's marches at once: who gets how far, and who runs into whom."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from kronika.realm.land.labels import position
from kronika.realm.land.routes import Step

Hostility = Callable[[str | None, str | None], bool]  # between two kingdoms


@dataclass(eq=False)
class Column:
    """An army during the marches. One that stands still has no steps."""

    army: str
    kingdom: str | None
    hex: str
    speed: int
    steps: Sequence[Step] = ()  # what it will do this turn if nothing stops it
    made: int = 0
    stopped: bool = False

    def moments(self) -> list[Fraction]:
        """When each step ends, as a share of the turn."""
        spent, moments = 0, []
        for step in self.steps:
            spent += step.half_points
            moments.append(Fraction(spent, 2 * self.speed))
        return moments

    @property
    def heading(self) -> str:
        return self.steps[self.made].hex


class Traffic:
    """Each moment is settled as a whole, so the order of the columns never matters."""

    def __init__(self, columns: Iterable[Column], hostile: Hostility) -> None:
        self._columns = list(columns)
        self._hostile = hostile
        self._standing: dict[str, dict[str | None, set[Column]]] = defaultdict(dict)
        for column in self._columns:
            self._enter(column, column.hex)

    def run(self) -> None:
        timetable: dict[Fraction, list[Column]] = defaultdict(list)
        for column in self._columns:
            for moment in column.moments():
                timetable[moment].append(column)
        for moment in sorted(timetable):
            moving = self._past_swaps([one for one in timetable[moment] if not one.stopped])
            for column in moving:
                self._leave(column)
                self._enter(column, column.heading)
                column.made += 1
            for column in moving:
                if enemies := self.enemies_of(column):
                    for caught in (column, *enemies):
                        caught.stopped = True

    def enemies_of(self, column: Column) -> list[Column]:
        """The hostile armies that now stand in the same hex."""
        return [
            other
            for kingdom, others in self._standing[column.hex].items()
            if self._hostile(column.kingdom, kingdom)
            for other in others
            if other is not column
        ]

    def _past_swaps(self, moving: list[Column]) -> list[Column]:
        """Of enemies who would swap hexes, the one in the lower label stays to be met there."""
        crossing: dict[tuple[str, str], set[str | None]] = defaultdict(set)
        for column in moving:
            crossing[column.hex, column.heading].add(column.kingdom)
        return [
            column
            for column in moving
            if position(column.hex) > position(column.heading)
            or not any(
                self._hostile(column.kingdom, oncoming)
                for oncoming in crossing.get((column.heading, column.hex), ())
            )
        ]

    def _enter(self, column: Column, hex: str) -> None:
        column.hex = hex
        self._standing[hex].setdefault(column.kingdom, set()).add(column)

    def _leave(self, column: Column) -> None:
        here = self._standing[column.hex]
        here[column.kingdom].remove(column)
        if not here[column.kingdom]:
            del here[column.kingdom]
