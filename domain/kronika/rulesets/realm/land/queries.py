"""Questions about the map."""

from kronika.core import Query, Value, World
from kronika.rulesets.realm.land.labels import LAYOUT, Layout, expand_labels, parse_label, position
from kronika.rulesets.realm.land.routes import ON_FOOT, ArmyMovement, Router, RouteStep
from kronika.rulesets.realm.land.state import Hex


class Route(Value, frozen=True):
    cost: float  # in movement points; always a multiple of a half
    path: tuple[str, ...]  # with both ends
    steps: tuple[RouteStep, ...]


class FindRoute(Query[Route], frozen=True):
    """The cheapest route from a hex through each of the waypoints."""

    start: str
    waypoints: tuple[str, ...]
    movement: ArmyMovement = ON_FOOT

    def answer(self, world: World) -> Route:
        steps = Router(world, self.movement).route(self.start, self.waypoints)
        path = (parse_label(self.start), *(step.hex for step in steps))
        return Route(sum(step.half_points for step in steps) / 2, path, steps)


class MapHexes(Value, frozen=True):
    layout: Layout
    hexes: tuple[Hex, ...]  # lowest label first


class ListHexes(Query[MapHexes], frozen=True):
    """The whole map, or those of the given labels and ranges that are on it."""

    area: tuple[str, ...] = ()

    def answer(self, world: World) -> MapHexes:
        if self.area:
            found = [hex for label in expand_labels(self.area) if (hex := world.find(Hex, label))]
        else:
            found = world.every(Hex)
        return MapHexes(world.rule(LAYOUT), tuple(sorted(found, key=lambda h: position(h.name))))
