"""Which way each army sets out at a turn's end, by its march or by its duty."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import cycle, islice, pairwise
from typing import NamedTuple

from kronika.core import World
from kronika.rulesets.realm.armies.state import Army, Duty
from kronika.rulesets.realm.land.routes import Router, RouteStep
from kronika.rulesets.realm.marches import rules
from kronika.rulesets.realm.marches.duties import followed


class WayAhead(NamedTuple):
    """What lies before an army, at its true price. With no steps and no barrier, there is none."""

    waypoints: tuple[str, ...] = ()  # none if it means to stay
    steps: tuple[RouteStep, ...] = ()
    barrier: str | None = None  # the hex after them, wrongly believed to be passable


class Ways:
    """Ask before any army has moved."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._router = cache(partial(rules.router_for, world))
        self._ways: dict[str, WayAhead] = {}

    def ahead_of(self, army: Army) -> WayAhead:
        if army.name not in self._ways:
            self._ways[army.name] = WayAhead()  # so that a ring of followers stands still
            if army.hex is not None and army.status == "ready":
                self._ways[army.name] = self._chosen(army, army.hex)
        return self._ways[army.name]

    def steps_of(self, army: Army) -> tuple[RouteStep, ...]:
        """What it will do this turn if nothing stops it."""
        return rules.within_reach(self._world, army.pace, self.ahead_of(army).steps)

    def _chosen(self, army: Army, origin: str) -> WayAhead:
        """The route as it was ordered, or a new one if that has changed or was left to the army."""
        waypoints = self._called_to(army, origin, army.duty) if army.duty else army.waypoints
        if not waypoints:
            return WayAhead()
        movement = rules.movement_of(self._world, army)
        router = self._router(movement)
        if army.duty.by_charts if army.duty else not army.route:
            guessed = _new_route(self._router(movement, army.kingdom), origin, waypoints)
            return _walk(router, origin, waypoints, [step.hex for step in guessed])
        way = _walk(router, origin, waypoints, [hex for hex, _cost in army.route])
        if army.route and rules.planned(way.steps) == army.route:
            return way
        return WayAhead(waypoints, _new_route(router, origin, waypoints))

    def _called_to(self, army: Army, origin: str, duty: Duty) -> tuple[str, ...]:
        if duty.task == "patrol":
            # No step costs less than half a point, so these outlast the turn.
            return tuple(islice(cycle(duty.hexes), 2 * army.pace + 1))
        goals, leader = duty.hexes, followed(self._world, army)
        if leader and leader.hex:
            goals = (leader.hex,)
            if isinstance(leader, Army) and army.kingdom:
                way = tuple(step.hex for step in self.steps_of(leader))
                goals = (way if leader.hex == origin else way[-1:]) or goals
        return () if goals == (origin,) else goals


def _walk(
    router: Router, origin: str, waypoints: tuple[str, ...], hexes: Sequence[str]
) -> WayAhead:
    steps: list[RouteStep] = []
    for here, there in pairwise((origin, *hexes)):
        if (step := router.step(here, there)) is None:
            return WayAhead(waypoints, tuple(steps), there)
        steps.append(step)
    return WayAhead(waypoints, tuple(steps))


def _new_route(router: Router, origin: str, waypoints: Sequence[str]) -> tuple[RouteStep, ...]:
    steps: list[RouteStep] = []
    for start, goal in pairwise((origin, *waypoints)):
        if (leg := router.leg(start, goal)) is None:
            return ()
        steps += leg
    return tuple(steps)
