"""Questions about the map."""

from kronika.core import Query, Value, World
from kronika.rulesets.realm.land.labels import LAYOUT, Layout, expand_labels, parse_label, position
from kronika.rulesets.realm.land.layers import layers, pick_layer
from kronika.rulesets.realm.land.passages import Passage, passages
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
    layers: dict[str, str]  # of those that are not on the surface
    passages: tuple[Passage, ...]  # with an end among them


class ListHexes(Query[MapHexes], frozen=True):
    """The whole map, or those of the given labels and ranges that are on it."""

    area: tuple[str, ...] = ()
    layer: str | None = None  # only this one's

    def answer(self, world: World) -> MapHexes:
        if self.area:
            found = [hex for label in expand_labels(self.area) if (hex := world.find(Hex, label))]
        else:
            found = world.every(Hex)
        layer_of = layers(world).of
        if self.layer is not None:
            wanted = pick_layer(world, self.layer)
            found = [hex for hex in found if layer_of(hex.name) == wanted]
        labels = dict.fromkeys(hex.name for hex in found)
        return MapHexes(
            world.rule(LAYOUT),
            tuple(sorted(found, key=lambda hex: position(hex.name))),
            {label: layer_of(label) for label in labels if layer_of(label)},
            tuple(one for one in passages(world) if not labels.keys().isdisjoint(one.ends)),
        )
