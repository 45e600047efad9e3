"""Ordering a march, by a route that betrays nothing unseen. It is carried out at the turn's end."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby

from kronika.core import Command, HouseRule, Origin, Query, Refusal, Value, World
from kronika.core.errors import at_fault
from kronika.core.i18n import N_, _
from kronika.rulesets.realm.armies.events import MarchOrdered
from kronika.rulesets.realm.armies.rules import lazy_status
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.fog.rules import OPEN_MAP
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.land.labels import parse_label
from kronika.rulesets.realm.land.queries import FindRoute, Route
from kronika.rulesets.realm.land.routes import ArmyMovement, Router, Step, points_text
from kronika.rulesets.realm.land.state import Hex

# Dearer than open country, so that an army keeps to known ways unless they are much longer.
GUESSED_TERRAIN = "desert"

ONE_STEP: HouseRule[bool] = HouseRule(
    "realm.always-one-step",
    Origin.RULING,
    N_("a whole turn's move pays for one hex, however costly"),
    bool,
    True,
)


def as_charted(world: World, kingdom: str) -> Callable[[Hex], Hex]:
    """What the kingdom takes each hex to be. Which hexes are on the map is no secret."""
    known, open_map = world.get(Knowledge, kingdom).hexes, world.rule(OPEN_MAP)

    def believed(hex: Hex) -> Hex:
        if hex.owner == kingdom:
            return hex
        if seen := known.get(hex.name):
            return seen.as_hex()
        return Hex(hex.name, hex.terrain if open_map else GUESSED_TERRAIN)

    return believed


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
        hint = "" if army.gone else None
        raise Refusal.of("cannot-march", hint, army=army.name, status=lazy_status(army.status))
    if army.hex is None:
        raise Refusal.of("off-map", army=army.name)
    return army.hex
