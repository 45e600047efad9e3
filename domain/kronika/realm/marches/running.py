"""The first step of a turn's end."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from kronika.core.model import Value
from kronika.core.names import fold
from kronika.core.text import _, listed
from kronika.core.world import World
from kronika.realm.armies.army import Army
from kronika.realm.armies.events import ArmyMoved
from kronika.realm.fog.knowledge import chart
from kronika.realm.kingdoms.relations import hostile
from kronika.realm.land.hexes import Hex
from kronika.realm.land.labels import position
from kronika.realm.land.routes import Router, Step
from kronika.realm.marches.events import MarchStopped
from kronika.realm.marches.orders import movement_of, planned, router_for, too_slow, within_reach
from kronika.realm.marches.traffic import Column, Traffic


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
