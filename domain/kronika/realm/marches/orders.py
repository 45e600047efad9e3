"""Ordering a march, which is carried out at the turn's end."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from kronika.core.errors import Refusal
from kronika.core.model import Command, Query, Value
from kronika.core.rules import HouseRule, Origin
from kronika.core.text import N_, _
from kronika.core.world import World
from kronika.realm.armies.army import STATUS_NAMES, Army
from kronika.realm.armies.events import MarchOrdered
from kronika.realm.land.costs import ArmyMovement, points_text
from kronika.realm.land.labels import parse_label
from kronika.realm.land.queries import FindRoute, Route
from kronika.realm.land.routes import Router, Step
from kronika.realm.marches.charts import as_charted

ONE_STEP: HouseRule[bool] = HouseRule(
    "realm.always-one-step",
    Origin.RULING,
    N_("a whole turn's move pays for one hex, however costly"),
    bool,
    True,
)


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

    def decide(self, world: World) -> MarchPlan:
        army = world.get(Army, self.army)
        origin = _starting_hex(army)
        stages = groupby((origin, *map(parse_label, self.waypoints)))
        waypoints = tuple(label for label, _repeats in stages)[1:]
        guide = army.kingdom if self.by_charts else None
        steps = router_for(world, movement_of(army), guide).route(origin, waypoints)
        if waypoints or army.waypoints:
            route = () if guide else planned(steps)
            world.emit(MarchOrdered(army.name, army.kingdom, waypoints, origin, route))
        if not waypoints:
            world.note(_("{army} is already in hex {hex}.", army=army.name, hex=origin))
        stops, left = [], steps
        while made := within_reach(world, army.speed, left):
            stops.append(made[-1].hex)
            left = left[len(made) :]
        if left:
            world.note(too_slow(army, left[0]))
        cost = sum(step.half_points for step in steps) / 2
        path = (origin, *(step.hex for step in steps))
        return MarchPlan(army.name, cost, path, tuple(stops), not left)


class HaltArmy(Command[None], frozen=True):
    """Call off what is left of an army's march."""

    topic = "army.halt.1"

    army: str

    def decide(self, world: World) -> None:
        army = world.get(Army, self.army)
        if army.waypoints:
            world.emit(MarchOrdered(army.name, army.kingdom, (), army.hex))
        else:
            world.note(_("{army} has no march to call off.", army=army.name))


class FindArmyRoute(Query[Route], frozen=True):
    """The cheapest route for one army, with its special rules."""

    army: str
    start: str
    waypoints: tuple[str, ...]

    def answer(self, world: World) -> Route:
        movement = movement_of(world.get(Army, self.army))
        return FindRoute(self.start, self.waypoints, movement).answer(world)


def movement_of(army: Army) -> ArmyMovement:
    return ArmyMovement(
        flying="flying" in army.special,
        aquatic="aquatic" in army.special,
        burrowing="burrowing" in army.special,
        costs=tuple((terrain, float(Fraction(cost))) for terrain, cost in army.move_costs),
    )


def router_for(world: World, movement: ArmyMovement, kingdom: str | None = None) -> Router:
    """By a kingdom's charts, or with none by the map itself."""
    if kingdom is None:
        return Router(world, movement)
    return Router(world, movement, as_charted(world, kingdom))


def planned(steps: Sequence[Step]) -> tuple[tuple[str, int], ...]:
    return tuple((step.hex, step.half_points) for step in steps)


def within_reach(world: World, speed: int, steps: Sequence[Step]) -> tuple[Step, ...]:
    """The first of these steps that one turn's movement points pay for."""
    points, count = 2 * speed, 0
    while count < len(steps) and steps[count].half_points <= points:
        points -= steps[count].half_points
        count += 1
    if steps and not count and speed > 0 and world.rule(ONE_STEP):
        count = 1
    return tuple(steps[:count])


def too_slow(army: Army, step: Step) -> str:
    return _(
        "{army} cannot enter hex {hex}: it costs {cost}, and the army's speed is {speed}.",
        army=army.name,
        hex=step.hex,
        cost=points_text(step.half_points),
        speed=army.speed,
    )


def _starting_hex(army: Army) -> str:
    if army.status != "ready":
        raise Refusal(
            _(
                "{army} cannot march: it is {status}.",
                army=army.name,
                status=_(STATUS_NAMES[army.status]),
            ),
            "" if army.gone else _("It will be ready once this turn has ended."),
        )
    if army.hex is None:
        raise Refusal(
            _("{army} stands in no hex, so it cannot march.", army=army.name),
            _("Put it on the map with `army override NAME --hex HEX --why TEXT`."),
        )
    return army.hex
