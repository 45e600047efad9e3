"""Ordering a march, which is carried out at the turn's end, calling it off, and exploring."""

from itertools import groupby

from kronika.core import Command, Refusal, Value, World
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.rulesets.realm.armies.events import MarchOrdered
from kronika.rulesets.realm.armies.rules import lazy_status
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.fog.engine import chart
from kronika.rulesets.realm.fog.state import Depth
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import parse_label
from kronika.rulesets.realm.land.state import Hex, built_on, hex_at, hexes_around
from kronika.rulesets.realm.marches import rules
from kronika.rulesets.realm.marches.events import HexExplored
from kronika.rulesets.realm.structs import built_from


class MarchPlan(Value, frozen=True):
    army: str
    cost: float
    path: tuple[str, ...]  # with both ends
    stops: tuple[str, ...]  # where each turn will end, if nothing is in the way
    arrives: bool  # false if a step on the way is beyond the army's speed


class OrderMarch(Command[MarchPlan], frozen=True):
    """March through the waypoints by the cheapest route, in place of any earlier order.

    With `by_charts`, as in a player's orders, the army knows only its kingdom's map, and chooses
    its way anew each turn. The plan is then a guess.
    """

    topic = "army.march.1"

    army: str
    waypoints: tuple[str, ...]
    by_charts: bool = False

    @at_fault("waypoints")
    def decide(self, world: World) -> MarchPlan:
        with at_fault("army"):
            origin = _starting_hex(army := world.get(Army, self.army))
        stages = groupby((origin, *map(parse_label, self.waypoints)))
        waypoints = tuple(label for label, _repeats in stages)[1:]
        guide = army.kingdom if self.by_charts else None
        router = rules.router_for(world, rules.movement_of(world, army), guide)
        steps = router.route(origin, waypoints, any_way=bool(guide) and world.events_only)
        if waypoints or army.waypoints or army.duty:
            route = () if guide else rules.planned(steps)
            world.emit(MarchOrdered(army.name, army.kingdom, waypoints, origin, route))
        if not waypoints:
            world.note(_("{army} is already in hex {hex}.", army=army.name, hex=origin))
        stops, left = [], steps
        while made := rules.within_reach(world, army.pace, left):
            stops.append(made[-1].hex)
            left = left[len(made) :]
        if left:
            world.note(rules.too_slow(army, left[0]))
        cost = sum(step.half_points for step in steps) / 2
        path = (origin, *(step.hex for step in steps))
        return MarchPlan(army.name, cost, path, tuple(stops), not left)


class HaltArmy(Command[None], frozen=True):
    """Call off what is left of an army's march, or its patrol, guard or following."""

    topic = "army.halt.1"

    army: str

    def decide(self, world: World) -> None:
        army = world.get(Army, self.army)
        if army.waypoints or army.duty:
            world.emit(MarchOrdered(army.name, army.kingdom, (), army.hex))
        else:
            world.note(_("{army} has no march to call off.", army=army.name))


class Explored(Value, frozen=True):
    hex: str
    terrain: str
    neighbours: dict[str, str]  # terrain by label


class ExploreHex(Command[Explored], frozen=True):
    """Reveal a hex to a kingdom in detail, and the terrain of its neighbours."""

    topic = "map.explore.1"

    kingdom: str
    hex: str

    def decide(self, world: World) -> Explored:
        kingdom, hex = world.get(Kingdom, self.kingdom), hex_at(world, self.hex)
        nearby = hexes_around(world, hex.name)
        around = {near.name: near.terrain for near in nearby}
        visit = {"kingdom": kingdom.name, "hex": hex.name, "turn": world.turn}
        found = {"features": (*built_on(hex), *hex.features), "neighbours": tuple(around.items())}
        world.emit(built_from(HexExplored, hex, **visit, **found))
        glances: list[tuple[Hex, Depth]] = [(near, "terrain") for near in nearby]
        chart(world, kingdom.name, [(hex, "detail"), *glances], "exploration")
        return Explored(hex.name, hex.terrain, around)


def _starting_hex(army: Army) -> str:
    if army.status != "ready":
        hint = "" if army.gone else None
        raise Refusal.of("cannot-march", hint, army=army.name, status=lazy_status(army.status))
    if army.hex is None:
        raise Refusal.of("off-map", army=army.name)
    return army.hex
