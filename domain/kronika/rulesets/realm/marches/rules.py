"""How an army moves: by which map it finds its way, and how far a turn takes it."""

from collections.abc import Sequence
from fractions import Fraction

from kronika.core import HouseRule, Origin, World
from kronika.core.i18n import N_, _
from kronika.rulesets.realm.armies.state import Army, Duty
from kronika.rulesets.realm.armies.talents import held_by
from kronika.rulesets.realm.fog.passages import passages_known
from kronika.rulesets.realm.fog.rules import OPEN_MAP
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms.sites import hexes_of
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.passages import adjoining, passages
from kronika.rulesets.realm.land.routes import ArmyMovement, Router, RouteStep, points_text
from kronika.rulesets.realm.land.state import Hex

# Dearer than open country, so that an army keeps to known ways unless they are much longer.
GUESSED_TERRAIN = "desert"
GUESSED_WATER = "sea"

ONE_STEP: HouseRule[bool] = HouseRule(
    "realm.always-one-step",
    Origin.RULING,
    N_("a whole turn's move pays for one hex, however costly"),
    bool,
    True,
)


def movement_of(world: World, army: Army) -> ArmyMovement:
    ways = {*army.special, *(held.row.moves for held in held_by(world, army))}
    return ArmyMovement(
        flying="flying" in ways,
        aquatic="aquatic" in ways,
        burrowing="burrowing" in ways,
        costs=tuple((terrain, float(Fraction(cost))) for terrain, cost in army.move_costs),
        water_bound="water-bound" in army.special,
        layer_bound="layer-bound" in army.special,
    )


def router_for(world: World, movement: ArmyMovement, kingdom: str | None = None) -> Router:
    """By a kingdom's charts, or with none by the map itself. Which hexes exist is no secret."""
    if kingdom is None:
        return Router(world, movement)
    known, open_map = world.get(Knowledge, kingdom).hexes, world.rule(OPEN_MAP)

    guess = GUESSED_WATER if movement.water_bound else GUESSED_TERRAIN

    def believed(hex: Hex) -> Hex:
        if hex.owner == kingdom:
            return hex
        if seen := known.get(hex.name):
            return seen.as_hex()
        return Hex(hex.name, hex.terrain if open_map else guess)

    own = hexes_of(world, world.get(Kingdom, kingdom))
    highways = any(hex.highway for hex in own) or any(hex.highway for hex in known.values())
    return Router(world, movement, believed, passages_known(world, kingdom), highways=highways)


def ways_out(world: World, army: Army, origin: str) -> list[RouteStep]:
    """Each single step that it can make. It takes a hidden passage only back the way it came."""
    ways = [one for one in passages(world) if not one.hidden or army.came_from in one.ends]
    router = Router(world, movement_of(world, army), ways=ways)
    steps = (router.step(origin, label) for label in adjoining(world, origin, ways))
    return [step for step in steps if step]


def planned(steps: Sequence[RouteStep]) -> tuple[tuple[str, int], ...]:
    return tuple((step.hex, step.half_points) for step in steps)


def within_reach(world: World, speed: int, steps: Sequence[RouteStep]) -> tuple[RouteStep, ...]:
    """The first of these steps that one turn's movement points pay for."""
    points, count = 2 * speed, 0
    while count < len(steps) and steps[count].half_points <= points:
        points -= steps[count].half_points
        count += 1
    if steps and not count and speed > 0 and world.rule(ONE_STEP):
        count = 1
    return tuple(steps[:count])


def too_slow(army: Army, step: RouteStep) -> str:
    return _(
        "{army} cannot enter hex {hex}: it costs {cost}, and the army's speed is {speed}.",
        army=army.name,
        hex=step.hex,
        cost=points_text(step.half_points),
        speed=army.pace,
    )


def tell_duty(duty: Duty) -> str:
    texts = {
        "patrol": N_("patrols {hexes}"),
        "guard": N_("guards hex {hexes}"),
        "follow": N_("follows {leader}"),
    }
    return _(texts[duty.task], hexes=" → ".join(duty.hexes), leader=duty.leader)
