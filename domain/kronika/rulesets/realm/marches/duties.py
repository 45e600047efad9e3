"""Patrolling a route, guarding a hex and following an army: orders that hold turn after turn."""

from itertools import groupby

from kronika.core import Command, Refusal, World
from kronika.core.errors import at_fault
from kronika.core.names import suggestion
from kronika.rulesets.realm.armies.effects import serving
from kronika.rulesets.realm.armies.state import Army, Duty
from kronika.rulesets.realm.fog.state import Knowledge, Sighting
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import parse_label
from kronika.rulesets.realm.marches import rules
from kronika.rulesets.realm.marches.events import DutyAssigned


class OrderPatrol(Command[Duty], frozen=True):
    """Go round these hexes, again and again. With only one, between it and where the army stands.

    `by_charts` is as in `OrderMarch`, here and in the other duties.
    """

    topic = "army.patrol.1"

    army: str
    hexes: tuple[str, ...]
    by_charts: bool = False

    @at_fault("hexes")
    def decide(self, world: World) -> Duty:
        army, origin = _in_the_field(world, self.army)
        hexes = [label for label, _repeats in groupby(map(parse_label, self.hexes))]
        if len(hexes) > 1 and hexes[0] == hexes[-1]:
            hexes.pop()
        if len(set(hexes) | {origin}) < 2:
            raise Refusal.of("short-patrol", army=army.name, hex=origin)
        stops = tuple(hexes) if len(hexes) > 1 else (*hexes, origin)
        return _assign(world, army, origin, Duty("patrol", stops, by_charts=self.by_charts))


class OrderGuard(Command[Duty], frozen=True):
    """Go to a hex, by default its own, and return there whenever it has been driven off."""

    topic = "army.guard.1"

    army: str
    hex: str | None = None
    by_charts: bool = False

    @at_fault("hex")
    def decide(self, world: World) -> Duty:
        army, origin = _in_the_field(world, self.army)
        post = parse_label(self.hex or origin)
        return _assign(world, army, origin, Duty("guard", (post,), by_charts=self.by_charts))


class OrderFollow(Command[Duty], frozen=True):
    """Keep up with an army of the same kingdom, or head for where another was last seen."""

    topic = "army.follow.1"

    army: str
    leader: str
    by_charts: bool = False

    @at_fault("leader")
    def decide(self, world: World) -> Duty:
        army, origin = _in_the_field(world, self.army)
        leader = _leader_for(world, army, self.leader)
        ahead: Army | Sighting | None = leader
        passed = set()
        while isinstance(ahead, Army) and ahead.name not in passed:
            if ahead.name == army.name:
                raise Refusal.of("follow-circle", army=army.name)
            passed.add(ahead.name)
            ahead = followed(world, ahead) if ahead.kingdom else None
        name = leader.name if isinstance(leader, Army) else leader.army
        return _assign(world, army, origin, Duty("follow", (), name, self.by_charts))


def followed(world: World, army: Army) -> Army | Sighting | None:
    """Whom it follows, as it knows him. None if he is known to be gone."""
    return _known_army(world, army, army.duty.leader) if army.duty and army.duty.leader else None


def _known_army(world: World, seeker: Army, name: str) -> Army | Sighting | None:
    """An army of no kingdom keeps no charts, and so knows where every other is."""
    if seeker.kingdom and (seen := world.get(Knowledge, seeker.kingdom).sighting(name)):
        return None if seen.destroyed else seen
    found = world.find(Army, name)
    return found if found and not found.gone and seeker.kingdom in (None, found.kingdom) else None


def _leader_for(world: World, army: Army, name: str) -> Army | Sighting:
    if army.kingdom is None:
        return serving(world, name)
    if leader := _known_army(world, army, name):
        return leader
    own = (enlisted.army for enlisted in world.get(Kingdom, army.kingdom).armies)
    seen = (
        one.army for one in world.get(Knowledge, army.kingdom).armies.values() if not one.destroyed
    )
    hint = suggestion(name, [one for one in (*own, *seen) if one != army.name])
    raise Refusal.of("no-leader", hint, kingdom=army.kingdom, name=name)


@at_fault("army")
def _in_the_field(world: World, name: str) -> tuple[Army, str]:
    """One that is mustering or routed takes up its duty once it is ready."""
    army = serving(world, name)
    if army.hex is None:
        raise Refusal.of("off-map", army=army.name)
    return army, army.hex


def _assign(world: World, army: Army, origin: str, duty: Duty) -> Duty:
    guide = army.kingdom if duty.by_charts else None
    router = rules.router_for(world, rules.movement_of(world, army), guide)
    router.route(origin, (*duty.hexes, *duty.hexes[:1]))  # it refuses where no way leads
    world.emit(DutyAssigned(army.name, army.kingdom, duty))
    return duty
