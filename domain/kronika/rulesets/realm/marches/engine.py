"""All of a turn's marches at once: who gets how far, and who runs into whom."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from kronika.core import Value, World
from kronika.core.i18n import _, listed
from kronika.core.names import fold
from kronika.rulesets.realm.armies.events import ArmyMoved
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.fog.charts import chart
from kronika.rulesets.realm.kingdoms.effects import hostile
from kronika.rulesets.realm.land.labels import position
from kronika.rulesets.realm.land.routes import Router, Step
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.marches.commands import (
    movement_of,
    planned,
    router_for,
    too_slow,
    within_reach,
)
from kronika.rulesets.realm.marches.events import MarchStopped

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


class Meeting(Value, frozen=True):
    """A hex in which a battle is due."""

    hex: str
    armies: tuple[str, ...]  # each is hostile to at least one other; by name


class Way(NamedTuple):
    """What lies before an army, at its true price. With no steps and no barrier, there is none."""

    steps: tuple[Step, ...] = ()
    barrier: str | None = None  # the hex after them, wrongly believed to be passable


def run_marches(world: World) -> tuple[Meeting, ...]:
    """Move every army that has orders, and return where enemies met, lowest label first.

    A mustering or routed army bars the way, but neither marches nor fights.
    """
    armies = {
        army.name: (army, army.hex)
        for army in world.every(Army)
        if army.hex is not None and not army.gone and army.battle is None
    }
    router = cache(partial(router_for, world))
    ways = {
        name: _way(router, army, hex) if army.waypoints and army.status == "ready" else Way()
        for name, (army, hex) in armies.items()
    }
    columns = [
        Column(
            name, army.kingdom, hex, army.speed, within_reach(world, army.speed, ways[name].steps)
        )
        for name, (army, hex) in armies.items()
    ]
    traffic = Traffic(columns, cache(partial(hostile, world)))
    traffic.run()
    meetings: dict[str, list[str]] = defaultdict(list)
    for column in columns:
        army, origin = armies[column.army]
        if army.status != "ready":
            continue
        enemies = [armies[enemy.army][0] for enemy in traffic.enemies_of(column)]
        # Enemies who have fought here this turn, to no result, do not fight again.
        if not column.stopped and army.fought and all(enemy.fought for enemy in enemies):
            enemies = []
        met = tuple(sorted((enemy.name for enemy in enemies), key=fold))
        if any(enemy.status == "ready" for enemy in enemies):
            meetings[column.hex].append(army.name)
        elif met:
            world.note(_no_battle(column.hex, met))
        if army.waypoints:
            _record(world, army, origin, column, ways[army.name], met)
    return tuple(Meeting(hex, tuple(meetings[hex])) for hex in sorted(meetings, key=position))


def _no_battle(hex: str, unready: Sequence[str]) -> str:
    return _(
        "No battle in hex {hex} this turn. Mustering or routed: {armies}.",
        hex=hex,
        armies=listed(unready),
    )


def _way(router: Callable[..., Router], army: Army, origin: str) -> Way:
    """The route as it was ordered, or a new one if that has changed or was left to the army."""
    movement = movement_of(army)
    if not army.route:
        guessed = _new_route(router(movement, army.kingdom), origin, army.waypoints)
        return _walk(router(movement), origin, [step.hex for step in guessed])
    way = _walk(router(movement), origin, [hex for hex, _cost in army.route])
    if planned(way.steps) == army.route:
        return way
    return Way(_new_route(router(movement), origin, army.waypoints))


def _walk(router: Router, origin: str, hexes: Sequence[str]) -> Way:
    steps: list[Step] = []
    for here, there in pairwise((origin, *hexes)):
        if (step := router.step(here, there)) is None:
            return Way(tuple(steps), there)
        steps.append(step)
    return Way(tuple(steps))


def _new_route(router: Router, origin: str, waypoints: Sequence[str]) -> tuple[Step, ...]:
    steps: list[Step] = []
    for start, goal in zip((origin, *waypoints), waypoints, strict=False):
        if (leg := router.leg(start, goal)) is None:
            return ()
        steps += leg
    return tuple(steps)


def _record(
    world: World,
    army: Army,
    origin: str,
    column: Column,
    way: Way,
    met: tuple[str, ...],
) -> None:
    route = way.steps
    if way.barrier and army.kingdom and column.made == len(route):
        # Now that it is on the charts, next turn's way will lead round it.
        chart(world, army.kingdom, [(world.get(Hex, way.barrier), "passing")], "watch")
    if not column.made:
        if met or not (route or way.barrier):
            world.emit(MarchStopped(army.name, army.kingdom, origin, army.waypoints[-1], met))
        elif route:
            world.note(too_slow(army, route[0]))
        return
    made = route[: column.made]
    path = (origin, *(step.hex for step in made))
    world.emit(
        ArmyMoved(
            army.name,
            army.kingdom,
            path,
            "march",
            waypoints=() if met else _still_ahead(army.waypoints, path),
            route=() if met or not army.route else planned(route[column.made :]),
            steps=tuple(made),
            moments=tuple(map(str, column.moments()[: column.made])),
            half_points=sum(step.half_points for step in made),
            speed=army.speed,
            met=met,
            turn=world.turn,
        )
    )


def _still_ahead(waypoints: tuple[str, ...], path: Sequence[str]) -> tuple[str, ...]:
    for hex in path:
        if waypoints and waypoints[0] == hex:
            waypoints = waypoints[1:]
    return waypoints
