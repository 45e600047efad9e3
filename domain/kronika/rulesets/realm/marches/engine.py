"""All of a turn's marches at once: who gets how far, and who runs into whom."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate

from kronika.core import Value, World
from kronika.core.i18n import N_, _, listed
from kronika.core.names import fold
from kronika.rulesets.realm.armies.events import ArmyMoved
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.rules import ROUTED_AT_BAY
from kronika.rulesets.realm.fog.engine import chart
from kronika.rulesets.realm.kingdoms.effects import hostile
from kronika.rulesets.realm.land.labels import neighbours, position
from kronika.rulesets.realm.land.routes import RouteStep
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.marches import rules
from kronika.rulesets.realm.marches.duties import followed
from kronika.rulesets.realm.marches.events import LeaderLost, MarchStopped
from kronika.rulesets.realm.marches.ways import WayAhead, Ways

Hostility = Callable[[str | None, str | None], bool]  # between two kingdoms

_NO_BATTLE = N_("No battle in hex {hex} this turn. Mustering or routed: {armies}.")


@dataclass(eq=False)
class Marcher:
    """An army during the marches. One that stands still has no steps."""

    army: str
    kingdom: str | None
    hex: str
    speed: int
    steps: Sequence[RouteStep] = ()  # what it will do this turn if nothing stops it
    made: int = 0
    stopped: bool = False

    def moments(self) -> list[Fraction]:
        """When each step ends, as a share of the turn."""
        spent = accumulate(step.half_points for step in self.steps)
        return [Fraction(half_points, 2 * self.speed) for half_points in spent]

    @property
    def heading(self) -> str:
        return self.steps[self.made].hex


class Traffic:
    """Each moment is settled as a whole, so the order of the marchers never matters."""

    def __init__(self, marchers: Iterable[Marcher], hostile: Hostility) -> None:
        self._marchers = list(marchers)
        self._hostile = hostile
        self._standing: dict[str, dict[str | None, set[Marcher]]] = defaultdict(dict)
        for marcher in self._marchers:
            self._enter(marcher, marcher.hex)

    def run(self) -> None:
        timetable: dict[Fraction, list[Marcher]] = defaultdict(list)
        for marcher in self._marchers:
            for moment in marcher.moments():
                timetable[moment].append(marcher)
        for moment in sorted(timetable):
            moving = self._past_swaps([one for one in timetable[moment] if not one.stopped])
            for marcher in moving:
                self._leave(marcher)
                self._enter(marcher, marcher.heading)
                marcher.made += 1
            for marcher in moving:
                if enemies := self.enemies_of(marcher):
                    for caught in (marcher, *enemies):
                        caught.stopped = True

    def enemies_of(self, marcher: Marcher) -> list[Marcher]:
        """The hostile armies that now stand in the same hex."""
        return [
            other
            for kingdom, others in self._standing[marcher.hex].items()
            if self._hostile(marcher.kingdom, kingdom)
            for other in others
            if other is not marcher
        ]

    def _past_swaps(self, moving: list[Marcher]) -> list[Marcher]:
        """Of enemies who would swap hexes, the one in the lower label stays to be met there."""
        crossing: dict[tuple[str, str], set[str | None]] = defaultdict(set)
        for marcher in moving:
            crossing[marcher.hex, marcher.heading].add(marcher.kingdom)
        return [
            marcher
            for marcher in moving
            if position(marcher.hex) > position(marcher.heading)
            or not any(
                self._hostile(marcher.kingdom, oncoming)
                for oncoming in crossing.get((marcher.heading, marcher.hex), ())
            )
        ]

    def _enter(self, marcher: Marcher, hex: str) -> None:
        marcher.hex = hex
        self._standing[hex].setdefault(marcher.kingdom, set()).add(marcher)

    def _leave(self, marcher: Marcher) -> None:
        here = self._standing[marcher.hex]
        here[marcher.kingdom].remove(marcher)
        if not here[marcher.kingdom]:
            del here[marcher.kingdom]


class Meeting(Value, frozen=True):
    """A hex in which a battle is due."""

    hex: str
    armies: tuple[str, ...]  # each is hostile to at least one other; by name


def run_marches(world: World) -> tuple[Meeting, ...]:
    """Move every army that has orders, and return where enemies met, lowest label first.

    A mustering or routed army bars the way, but neither marches nor fights.
    """
    armies = {army.name: army for army in world.in_play(Army) if not army.gone and not army.battle}
    ways, marchers = Ways(world), []
    for name, army in armies.items():
        if army.duty and army.duty.leader and followed(world, army) is None:
            world.emit(LeaderLost(name, army.kingdom, army.duty.leader))
        if army.hex is not None:
            marchers.append(Marcher(name, army.kingdom, army.hex, army.pace, ways.steps_of(army)))
    traffic = Traffic(marchers, cache(partial(hostile, world)))
    traffic.run()
    meetings: dict[str, list[str]] = defaultdict(list)
    fighters = ("ready", "routed") if world.rule(ROUTED_AT_BAY) else ("ready",)
    for marcher in marchers:
        army = armies[marcher.army]
        if army.status not in fighters:
            continue
        enemies = [armies[enemy.army] for enemy in traffic.enemies_of(marcher)]
        # Enemies who have fought here this turn, to no result, do not fight again.
        if not marcher.stopped and army.fought and all(enemy.fought for enemy in enemies):
            enemies = []
        met = tuple(sorted((enemy.name for enemy in enemies), key=fold))
        if any(e.status in fighters and "ready" in (e.status, army.status) for e in enemies):
            meetings[marcher.hex].append(army.name)
        elif met:
            world.note(_(_NO_BATTLE, hex=marcher.hex, armies=listed(met)))
        if (way := ways.ahead_of(army)).waypoints:
            _record(world, army, marcher, way, met)
    return tuple(Meeting(hex, tuple(meetings[hex])) for hex in sorted(meetings, key=position))


def _record(
    world: World, army: Army, marcher: Marcher, way: WayAhead, met: tuple[str, ...]
) -> None:
    origin, route = army.hex or "", way.steps
    reached = way.barrier and marcher.made == len(route)
    # A passage that has closed shows nothing of the hex beyond it.
    if reached and army.kingdom and way.barrier in neighbours(world, marcher.hex):
        # Now that it is on the charts, next turn's way will lead round it.
        chart(world, army.kingdom, [(world.get(Hex, way.barrier), "passing")], "watch")
    if not marcher.made:
        if met or not (route or way.barrier):
            world.emit(MarchStopped(army.name, army.kingdom, origin, way.waypoints[-1], met))
        elif route:
            world.note(rules.too_slow(army, route[0]))
        return
    made = route[: marcher.made]
    path = (origin, *(step.hex for step in made))
    world.emit(
        ArmyMoved(
            army.name,
            army.kingdom,
            path,
            "march",
            waypoints=() if met else _still_ahead(army.waypoints, path),
            route=() if met or not army.route else rules.planned(route[marcher.made :]),
            steps=tuple(made),
            moments=tuple(map(str, marcher.moments()[: marcher.made])),
            half_points=sum(step.half_points for step in made),
            speed=army.pace,
            met=met,
            turn=world.turn,
        )
    )


def _still_ahead(waypoints: tuple[str, ...], path: Sequence[str]) -> tuple[str, ...]:
    for hex in path:
        if waypoints and waypoints[0] == hex:
            waypoints = waypoints[1:]
    return waypoints
