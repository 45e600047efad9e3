"""Which way an army would take."""

from kronika.core import Query, World
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.land.queries import FindRoute, Route
from kronika.rulesets.realm.marches.rules import movement_of


class FindArmyRoute(Query[Route], frozen=True):
    """The cheapest route for one army, with its special rules."""

    army: str
    start: str
    waypoints: tuple[str, ...]

    def answer(self, world: World) -> Route:
        movement = movement_of(world, world.get(Army, self.army))
        return FindRoute(self.start, self.waypoints, movement).answer(world)
