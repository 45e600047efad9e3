from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated

from typer import Argument, Option

from kronika.core.text import N_, _
from kronika.realm.land.costs import halves, points_text
from kronika.realm.land.queries import FindRoute, Route
from kronika.realm.marches.orders import FindArmyRoute
from kronika_cli.commands.map import app
from kronika_cli.handlers import shows
from kronika_projections.document import Block, Line, Table
from kronika_projections.maps.wording import tell_path, tell_step_cost


@app.command(
    "route",
    help=N_("Find the cheapest route, and what it costs."),
    epilog="map route 0101 0406\nmap route 0101 0203 0406",
)
def route(
    start: Annotated[str, Argument(metavar="HEX", help=N_("Where the route starts."))],
    waypoints: Annotated[
        list[str], Argument(metavar="HEX...", help=N_("Where it ends, after any waypoints."))
    ],
    army: Annotated[
        str | None, Option(metavar="NAME", help=N_("With this army's special movement."))
    ] = None,
) -> FindRoute | FindArmyRoute:
    if army is not None:
        return FindArmyRoute(army, start, tuple(waypoints))
    return FindRoute(start, tuple(waypoints))


@shows(Route)
def _route(found: Route) -> Iterator[Block]:
    cost = points_text(halves(found.cost))
    yield Line(_("{path}: cost {cost}.", path=tell_path(found.path), cost=cost), "strong")
    if found.steps:
        sums = accumulate(step.half_points for step in found.steps)
        yield Table(
            [_("Hex"), _("Cost"), _("So far")],
            [
                [step.hex, tell_step_cost(step.trace), points_text(so_far)]
                for step, so_far in zip(found.steps, sums, strict=True)
            ],
        )
