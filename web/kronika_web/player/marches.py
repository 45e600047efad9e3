"""The known map as steps and their prices, from which the page's script finds a march's way."""

from msgspec import Struct

from kronika.core import World
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import has_label, label_at, position
from kronika.rulesets.realm.land.routes import ON_FOOT, ArmyMovement, Router
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.marches import rules
from kronika_web.player.lines import HEX, addressed, line_of


class Marcher(Struct, frozen=True):
    army: str
    hex: str
    speed: int
    movement: int  # its row of `Roads.prices`
    march: str  # the order, with a blank for the way
    halt: str
    under_way: bool


class Roads(Struct, frozen=True):
    hexes: list[str]
    fringe: list[str]  # unknown, and beside a known one
    exits: list[list[int]]  # from each hex, by their places in `hexes`, in the router's order
    prices: list[list[list[int]]]  # of each exit in half points, or 0 if it is barred
    one_step: bool
    armies: list[Marcher]


def roads_of(world: World, kingdom: str) -> Roads:
    own = (world.get(Army, enlisted.army) for enlisted in world.get(Kingdom, kingdom).armies)
    ready = [army for army in own if army.status == "ready" and army.hex]
    hexes = sorted((hex.name for hex in world.every(Hex)), key=position)
    places, walker = {label: n for n, label in enumerate(hexes)}, Router(world, ON_FOOT)
    around = [[label_at(*at) for at in walker.exits(position(h)) if has_label(at)] for h in hexes]
    exits = [[label for label in near if label in places] for near in around]
    movements = list(dict.fromkeys(rules.movement_of(world, army) for army in ready))

    def prices(movement: ArmyMovement) -> list[list[int]]:
        router = rules.router_for(world, movement, kingdom)
        return [
            [step.half_points if (step := router.step(hex, one)) else 0 for one in near]
            for hex, near in zip(hexes, exits, strict=True)
        ]

    return Roads(
        hexes,
        sorted({label for near in around for label in near} - places.keys(), key=position),
        [[places[label] for label in near] for near in exits],
        list(map(prices, movements)),
        world.rule(rules.ONE_STEP),
        [
            Marcher(
                army.name,
                army.hex or "",
                army.pace,
                movements.index(rules.movement_of(world, army)),
                start + line_of("march", HEX),
                start + line_of("halt"),
                bool(army.waypoints or army.duty),
            )
            for army in ready
            if (start := addressed(world, kingdom, army.name))
        ],
    )
