"""What a step costs, in half points so that sums are exact, and the cheapest way between hexes."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from kronika.core import Modifier, NotKnown, Origin, Refusal, Rule, Trace, Value, World, total
from kronika.core.i18n import N_
from kronika.rulesets.realm.land.labels import (
    LAYOUT,
    Position,
    around,
    distance,
    has_label,
    label_at,
    position,
)
from kronika.rulesets.realm.land.layers import layers
from kronika.rulesets.realm.land.passages import Passage, passages
from kronika.rulesets.realm.land.rules import TERRAIN, WAYS, terrain_row
from kronika.rulesets.realm.land.state import Hex, hex_at

SPECIAL_MOVEMENT = Rule("realm.special-movement", Origin.RULING, N_("special movement"))
PASSAGE = Rule("realm.passage", Origin.RULING, N_("through a passage"))

MAX_WAYPOINTS = 200

_ONE_POINT = 2  # in half points
# A weight is cost * _COST + steps, so that one number orders routes by both.
_COST = 1 << 24


class ArmyMovement(Value, frozen=True):
    """How an army moves, where its special rules override the table."""

    flying: bool = False  # no hex costs more than 1, none is barred, and it never boards
    aquatic: bool = False  # it never boards
    burrowing: bool = False  # no land hex costs more than 1
    costs: tuple[tuple[str, float], ...] = ()  # its own price for a terrain, in points
    water_bound: bool = False  # it enters no land without a waterfront, and never boards
    layer_bound: bool = False  # it takes no passage into another layer


ON_FOOT = ArmyMovement()


class RouteStep(Value, frozen=True):
    hex: str  # the one entered
    half_points: int
    trace: Trace  # in half points


def halves(points: float) -> int:
    return round(points * 2)


def points_text(half_points: int) -> str:
    """Such as 3, 1/2 or 3 1/2."""
    whole, half = divmod(half_points, 2)
    return " ".join([str(whole)] * bool(whole or not half) + ["1/2"] * half)


class StepPrices:
    """The price of steps for one way of moving, under the rules in force."""

    def __init__(self, world: World, movement: ArmyMovement = ON_FOOT) -> None:
        self._world = world
        self._movement = movement
        self._own = {terrain: max(halves(points), 1) for terrain, points in movement.costs}
        self._ways = world.rule(WAYS)
        afloat = movement.flying or movement.aquatic or movement.water_bound
        self._boarding = 0 if afloat else halves(self._ways.boarding)
        self._entering: dict[tuple[str, bool, bool], Modifier | None] = {}
        table = world.rule(TERRAIN)
        self.water = {terrain for terrain, row in table.items() if row.water}
        prices = [1, self._ways.road, *(row.cost for row in table.values())]
        self.cheapest_off_highways = min([*map(halves, prices), *self._own.values()])
        self.cheapest = min(self.cheapest_off_highways, halves(self._ways.highway))

    def entering(self, hex: Hex) -> Modifier | None:
        """The price of the hex itself; None if it cannot be entered."""
        if self._movement.water_bound and not (hex.terrain in self.water or hex.waterfront):
            return None
        key = hex.terrain, hex.road, hex.highway
        if key not in self._entering:
            self._entering[key] = self._price(hex)
        return self._entering[key]

    def boarding(self, origin: Hex, target: Hex) -> int:
        landing = origin.terrain in self.water
        if landing == (target.terrain in self.water):
            return 0
        return 0 if (target if landing else origin).waterfront else self._boarding

    def step(self, origin: Hex, target: Hex) -> Trace | None:
        """The terms of one step's price, in half points; None if the step cannot be made."""
        if (entering := self.entering(target)) is None:
            return None
        boarding = self.boarding(origin, target)
        return (entering, WAYS.gives(boarding, "boarding")) if boarding else (entering,)

    def _price(self, hex: Hex) -> Modifier | None:
        row, movement = terrain_row(self._world, hex.terrain), self._movement
        offers = []
        if hex.road and not row.water:
            way = "highway" if hex.highway else "road"
            offers.append(WAYS.gives(halves(getattr(self._ways, way)), way))
        if hex.terrain in self._own:
            offers.append(SPECIAL_MOVEMENT.gives(self._own[hex.terrain], hex.terrain))
            return min(offers, key=lambda offer: offer.value)
        if not offers and not row.impassable:
            offers.append(TERRAIN.gives(halves(row.cost), hex.terrain))
        if movement.flying:
            offers.append(SPECIAL_MOVEMENT.gives(_ONE_POINT, "flying"))
        elif movement.burrowing and not row.water:
            offers.append(SPECIAL_MOVEMENT.gives(_ONE_POINT, "burrowing"))
        return min(offers, key=lambda offer: offer.value, default=None)


class Router:
    """Finds routes for one way of moving. It reads hexes only as its search reaches them.

    With `believed`, it goes by what each hex is taken to be, and with `ways` by those passages.
    If it is told that there are no `highways`, its search is much narrower.
    """

    def __init__(
        self,
        world: World,
        movement: ArmyMovement = ON_FOOT,
        believed: Callable[[Hex], Hex] = lambda hex: hex,
        ways: Iterable[Passage] | None = None,
        *,
        highways: bool = True,
    ) -> None:
        self._world = world
        self._believed = believed
        self._entries: dict[Position, list[tuple[Position, int]]] = {}
        self._layout = world.rule(LAYOUT)
        self._prices = prices = StepPrices(world, movement)
        self._cheapest = prices.cheapest if highways else prices.cheapest_off_highways
        self._hexes: dict[Position, Hex | None] = {}
        self._layers = {position(label): name for label, name in layers(world).hexes.items()}
        self._beyond: dict[Position, set[Position]] = {}
        for passage in passages(world) if ways is None else ways:
            first, second = map(position, passage.ends)
            if not movement.layer_bound or self._layers.get(first) == self._layers.get(second):
                self._beyond.setdefault(first, set()).add(second)
                self._beyond.setdefault(second, set()).add(first)

    def touch(self, first: Position, second: Position) -> bool:
        same_layer = self._layers.get(first) == self._layers.get(second)
        return same_layer and distance(first, second, self._layout) == 1

    def exits(self, place: Position) -> Sequence[Position]:
        """Where one step from here could lead, lowest first."""
        near = around(place, self._layout)
        if self._layers:
            near = [one for one in near if self._layers.get(one) == self._layers.get(place)]
        return sorted({*near, *self._beyond[place]}) if place in self._beyond else near

    def step(self, origin: str, target: str) -> RouteStep | None:
        """One step at today's price; None if nothing joins the hexes or the way is barred."""
        start, end = position(origin), position(target)
        touch = self.touch(start, end)
        if not touch and end not in self._beyond.get(start, ()):
            return None
        here, there = self._hex(start), self._hex(end)
        trace = self._prices.step(here, there) if here and there else None
        if trace and not touch:
            trace += (PASSAGE.gives(0),)
        return RouteStep(target, total(trace), trace) if trace else None

    def route(
        self, origin: str, waypoints: Sequence[str], *, any_way: bool = False
    ) -> tuple[RouteStep, ...]:
        """The steps from `origin` through each waypoint in turn, or a refusal.

        With `any_way` they need not be the cheapest, and are found far sooner.
        """
        if len(waypoints) > MAX_WAYPOINTS:
            raise Refusal.of("many-waypoints", most=MAX_WAYPOINTS)
        stops = [hex_at(self._world, label).name for label in (origin, *waypoints)]
        steps: list[RouteStep] = []
        for start, goal in pairwise(stops):
            leg = self.leg(start, goal, any_way=any_way)
            if leg is None and self._world.viewer is not None:
                raise NotKnown.of("no-known-route", start=start, goal=goal)
            if leg is None:
                raise Refusal.of("no-route", start=start, goal=goal)
            steps += leg
        return tuple(steps)

    def leg(self, origin: str, goal: str, *, any_way: bool = False) -> list[RouteStep] | None:
        """The best steps between two hexes; None if there is no way."""
        place, end = position(origin), position(goal)
        remaining = self._weights_to(end, place, _COST if any_way else self._cheapest)
        if place not in remaining:
            return None
        steps = []
        while place != end:
            place, step = next(self._best_steps(place, remaining))
            steps.append(step)
        return steps

    def _best_steps(
        self, place: Position, remaining: dict[Position, int]
    ) -> Iterator[tuple[Position, RouteStep]]:
        for onward in self.exits(place):
            step = self.step(label_at(*place), label_at(*onward)) if onward in remaining else None
            if step and remaining[onward] + step.half_points * _COST + 1 == remaining[place]:
                yield onward, step

    def _weights_to(self, goal: Position, start: Position, guess: int) -> dict[Position, int]:
        """A* backwards from the goal, until every hex on any best route has its final weight.

        That holds if no step costs less than `guess`.
        """
        layout, least_step = self._layout, guess * _COST + 1
        # However far a hex lies, a passage may bring it this near.
        nearest = min((distance(end, start, layout) + 1 for end in self._beyond), default=_COST)
        settled: dict[Position, int] = {}
        best = {goal: 0}
        queue = [(0, 0, goal)]
        while queue:
            # Among equal estimates the lighter comes first, so the start is the last of them.
            _estimate, weight, place = heapq.heappop(queue)
            if place in settled:
                continue
            settled[place] = weight
            if place == start:
                break
            for before, more in self._entries.get(place) or self._ways_into(place):
                heavier = weight + more
                if before not in best or (heavier < best[before] and before not in settled):
                    best[before] = heavier
                    left = distance(before, start, layout)
                    estimate = heavier + (left if left < nearest else nearest) * least_step
                    heapq.heappush(queue, (estimate, heavier, before))
        return settled

    def _ways_into(self, place: Position) -> list[tuple[Position, int]]:
        """Each hex that a step here can be made from, with that step's weight."""
        prices, hexes = self._prices, self._hexes
        found = self._entries[place] = []
        if (target := self._hex(place)) and (entering := prices.entering(target)):
            weight, afloat = entering.value * _COST + 1, target.terrain in prices.water
            for before in self.exits(place):
                if origin := hexes.get(before) or self._hex(before):
                    shore = afloat != (origin.terrain in prices.water)
                    boarding = prices.boarding(origin, target) * _COST if shore else 0
                    found.append((before, weight + boarding))
        return found

    def _hex(self, place: Position) -> Hex | None:
        if place not in self._hexes:
            found = self._world.find(Hex, label_at(*place)) if has_label(place) else None
            self._hexes[place] = found and self._believed(found)
        return self._hexes[place]
