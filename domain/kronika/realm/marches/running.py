"""The first step of a turn's end."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial

from kronika.core.model import Value
from kronika.core.names import fold
from kronika.core.world import World
from kronika.realm.armies.army import Army
from kronika.realm.armies.events import ArmyMoved
from kronika.realm.kingdoms.relations import hostile
from kronika.realm.land.labels import position
from kronika.realm.land.routes import Router, Step
from kronika.realm.marches.events import MarchStopped
from kronika.realm.marches.orders import movement_of, planned, too_slow, within_reach
from kronika.realm.marches.traffic import Column, Traffic


class Meeting(Value, frozen=True):
    """A hex in which a battle is due."""

    hex: str
    armies: tuple[str, ...]  # each is hostile to at least one other; by name


def run_marches(world: World) -> tuple[Meeting, ...]:
    """Move every army that has orders, and return where enemies met, lowest label first.

    Only a ready army that is not in a battle marches, or bars the way.
    """
    armies = {
        army.name: (army, army.hex)
        for army in world.every(Army)
        if army.hex is not None and army.status == "ready" and army.battle is None
    }
    router = cache(partial(Router, world))
    routes = {
        name: _route(router(movement_of(army)), army, hex)
        for name, (army, hex) in armies.items()
        if army.waypoints
    }
    columns = [
        Column(
            name,
            army.kingdom,
            hex,
            army.speed,
            within_reach(world, army.speed, routes.get(name, ())),
        )
        for name, (army, hex) in armies.items()
    ]
    traffic = Traffic(columns, cache(partial(hostile, world)))
    traffic.run()
    meetings: dict[str, list[str]] = defaultdict(list)
    for column in columns:
        army, origin = armies[column.army]
        enemies = [armies[enemy.army][0] for enemy in traffic.enemies_of(column)]
        # Enemies who have fought here this turn, to no result, do not fight again.
        if not column.stopped and army.fought and all(enemy.fought for enemy in enemies):
            enemies = []
        if enemies:
            meetings[column.hex].append(army.name)
        if army.waypoints:
            met = tuple(sorted((enemy.name for enemy in enemies), key=fold))
            _record(world, army, origin, column, routes[army.name], met)
    return tuple(Meeting(hex, tuple(meetings[hex])) for hex in sorted(meetings, key=position))


def _route(router: Router, army: Army, origin: str) -> tuple[Step, ...]:
    """The route as it was ordered, or a new one if that has changed. Empty if there is none."""
    steps, here = [], origin
    for hex, half_points in army.route:
        step = router.step(here, hex)
        if step is None or step.half_points != half_points:
            break
        steps.append(step)
        here = hex
    if steps and len(steps) == len(army.route):
        return tuple(steps)
    return _new_route(router, origin, army.waypoints)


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
    route: Sequence[Step],
    met: tuple[str, ...],
) -> None:
    if not column.made:
        if met or not route:
            world.emit(MarchStopped(army.name, army.kingdom, origin, army.waypoints[-1], met))
        else:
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
            route=() if met else planned(route[column.made :]),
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
