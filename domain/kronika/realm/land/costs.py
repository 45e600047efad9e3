"""What one step costs. Costs are whole numbers of half points, so that sums are exact."""

from kronika.core.model import Value
from kronika.core.rules import Modifier, Origin, Rule, Trace
from kronika.core.text import N_
from kronika.core.world import World
from kronika.realm.land.hexes import Hex
from kronika.realm.land.terrain import TERRAIN, WAYS, terrain_row

SPECIAL_MOVEMENT = Rule("realm.special-movement", Origin.RULING, N_("special movement"))
_ONE_POINT = 2


class ArmyMovement(Value, frozen=True):
    """How an army moves, where its special rules override the table."""

    flying: bool = False  # no hex costs more than 1, none is barred, and it never boards
    aquatic: bool = False  # it never boards
    burrowing: bool = False  # no land hex costs more than 1
    costs: tuple[tuple[str, float], ...] = ()  # its own price for a terrain, in points


ON_FOOT = ArmyMovement()


def halves(points: float) -> int:
    return round(points * 2)


def points_text(half_points: int) -> str:
    """Such as 3, 1/2 or 3 1/2."""
    whole, half = divmod(half_points, 2)
    return " ".join([str(whole)] * bool(whole or not half) + ["1/2"] * half)


class Tariff:
    """The price of steps for one way of moving, under the rules in force."""

    def __init__(self, world: World, movement: ArmyMovement = ON_FOOT) -> None:
        self._world = world
        self._movement = movement
        self._own = {terrain: max(halves(points), 1) for terrain, points in movement.costs}
        self._ways = world.rule(WAYS)
        self._boarding = 0 if movement.flying or movement.aquatic else halves(self._ways.boarding)
        self._entering: dict[tuple[str, bool, bool], Modifier | None] = {}
        table = world.rule(TERRAIN)
        self._water = {terrain for terrain, row in table.items() if row.water}
        prices = [1, self._ways.road, self._ways.highway, *(row.cost for row in table.values())]
        self.cheapest = min([*map(halves, prices), *self._own.values()])

    def entering(self, hex: Hex) -> Modifier | None:
        """The price of the hex itself; None if it cannot be entered."""
        key = hex.terrain, hex.road, hex.highway
        if key not in self._entering:
            self._entering[key] = self._price(hex)
        return self._entering[key]

    def boarding(self, origin: Hex, target: Hex) -> int:
        landing = origin.terrain in self._water
        if landing == (target.terrain in self._water):
            return 0
        return 0 if (target if landing else origin).waterfront else self._boarding

    def step(self, origin: Hex, target: Hex) -> Trace | None:
        """The terms of one step's price, in half points; None if the step cannot be made."""
        if (entering := self.entering(target)) is None:
            return None
        boarding = self.boarding(origin, target)
        return (entering, WAYS.gives(boarding, "boarding")) if boarding else (entering,)

    def _price(self, hex: Hex) -> Modifier | None:
        row, movement = terrain_row(self._world, hex.terrain), self._movement
        offers = []
        if hex.road and not row.water:
            way = "highway" if hex.highway else "road"
            offers.append(WAYS.gives(halves(getattr(self._ways, way)), way))
        if hex.terrain in self._own:
            offers.append(SPECIAL_MOVEMENT.gives(self._own[hex.terrain], hex.terrain))
            return min(offers, key=lambda offer: offer.value)
        if not offers and not row.impassable:
            offers.append(TERRAIN.gives(halves(row.cost), hex.terrain))
        if movement.flying:
            offers.append(SPECIAL_MOVEMENT.gives(_ONE_POINT, "flying"))
        elif movement.burrowing and not row.water:
            offers.append(SPECIAL_MOVEMENT.gives(_ONE_POINT, "burrowing"))
        return min(offers, key=lambda offer: offer.value, default=None)
