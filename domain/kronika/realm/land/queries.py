"""Questions about the map."""

from kronika.core.model import Query, Value
from kronika.core.world import World
from kronika.realm.land.costs import ON_FOOT, Movement
from kronika.realm.land.labels import parse_label
from kronika.realm.land.routes import Router, Step


class Route(Value, frozen=True):
    cost: float  # in movement points; always a multiple of a half
    path: tuple[str, ...]  # with both ends
    steps: tuple[Step, ...]


class FindRoute(Query[Route], frozen=True):
    """The cheapest route from a hex through each of the waypoints."""

    start: str
    waypoints: tuple[str, ...]
    movement: Movement = ON_FOOT

    def answer(self, world: World) -> Route:
        steps = Router(world, self.movement).route(self.start, self.waypoints)
        path = (parse_label(self.start), *(step.hex for step in steps))
        return Route(sum(step.half_points for step in steps) / 2, path, steps)
