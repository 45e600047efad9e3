"""The cheapest way between hexes; of equal ones, the fewest steps, then the lowest labels."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from kronika.core.errors import NotKnown, Refusal
from kronika.core.model import Value
from kronika.core.rules import Trace, total
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.land.costs import ON_FOOT, ArmyMovement, Tariff
from kronika.realm.land.hexes import Hex, hex_at
from kronika.realm.land.labels import (
    LAYOUT,
    Position,
    around,
    distance,
    has_label,
    label_at,
    position,
)

MAX_WAYPOINTS = 200
# A weight is cost * _COST + steps, so that one number orders routes by both.
_COST = 1 << 24


class Step(Value, frozen=True):
    hex: str  # the one entered
    half_points: int
    trace: Trace  # in half points


class Router:
    """Finds routes for one way of moving. It reads hexes only as its search reaches them.

    With `believed`, it goes by what each hex is taken to be.
    """

    def __init__(
        self,
        world: World,
        movement: ArmyMovement = ON_FOOT,
        believed: Callable[[Hex], Hex] = lambda hex: hex,
    ) -> None:
        self._world = world
        self._believed = believed
        self._layout = world.rule(LAYOUT)
        self._tariff = Tariff(world, movement)
        self._hexes: dict[Position, Hex | None] = {}

    def step(self, origin: str, target: str) -> Step | None:
        """One step at today's price; None if the hexes do not touch or the way is barred."""
        start, end = position(origin), position(target)
        if distance(start, end, self._layout) != 1:
            return None
        here, there = self._hex(start), self._hex(end)
        trace = self._tariff.step(here, there) if here and there else None
        return Step(target, total(trace), trace) if trace else None

    def route(self, origin: str, waypoints: Sequence[str]) -> tuple[Step, ...]:
        """The steps from `origin` through each waypoint in turn, or a refusal."""
        if len(waypoints) > MAX_WAYPOINTS:
            raise Refusal(
                _("A route can have at most {most} waypoints.", most=MAX_WAYPOINTS),
                _("Name only the hexes where it turns."),
            )
        stops = [hex_at(self._world, label).name for label in (origin, *waypoints)]
        steps: list[Step] = []
        for start, goal in pairwise(stops):
            leg = self.leg(start, goal)
            if leg is None and self._world.viewer is not None:
                raise NotKnown(
                    _("No known route leads from {start} to {goal}.", start=start, goal=goal),
                    _("One may lead through hexes that are not yet explored."),
                )
            if leg is None:
                raise Refusal(
                    _("No route leads from {start} to {goal}.", start=start, goal=goal),
                    _("Hexes that are not on the map, or are impassable, cannot be entered."),
                )
            steps += leg
        return tuple(steps)

    def leg(self, origin: str, goal: str) -> list[Step] | None:
        """The best steps between two hexes; None if there is no way."""
        place, end = position(origin), position(goal)
        remaining = self._weights_to(end, place)
        if place not in remaining:
            return None
        steps = []
        while place != end:
            place, step = next(self._best_steps(place, remaining))
            steps.append(step)
        return steps

    def _best_steps(
        self, place: Position, remaining: dict[Position, int]
    ) -> Iterator[tuple[Position, Step]]:
        for onward in around(place, self._layout):
            step = self.step(label_at(*place), label_at(*onward)) if onward in remaining else None
            if step and remaining[onward] + step.half_points * _COST + 1 == remaining[place]:
                yield onward, step

    def _weights_to(self, goal: Position, start: Position) -> dict[Position, int]:
        """A* backwards from the goal, until every hex on any best route has its final weight."""
        layout, tariff = self._layout, self._tariff
        least_step = tariff.cheapest * _COST + 1
        settled: dict[Position, int] = {}
        best = {goal: 0}
        queue = [(0, 0, goal)]
        while queue and start not in settled:
            # Among equal estimates the lighter comes first, so the start is the last of them.
            _estimate, weight, place = heapq.heappop(queue)
            if place in settled:
                continue
            settled[place] = weight
            target = self._hex(place)
            if place == start or target is None or not (entering := tariff.entering(target)):
                continue
            for before in around(place, layout):
                if before in settled or (origin := self._hex(before)) is None:
                    continue
                heavier = weight + (entering.value + tariff.boarding(origin, target)) * _COST + 1
                if heavier < best.get(before, heavier + 1):
                    best[before] = heavier
                    estimate = heavier + distance(before, start, layout) * least_step
                    heapq.heappush(queue, (estimate, heavier, before))
        return settled

    def _hex(self, place: Position) -> Hex | None:
        if place not in self._hexes:
            found = self._world.find(Hex, label_at(*place)) if has_label(place) else None
            self._hexes[place] = found and self._believed(found)
        return self._hexes[place]
