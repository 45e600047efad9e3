from collections.abc import Iterator
from typing import Annotated

from typer import Argument

from kronika.core.text import N_, _, ngettext
from kronika.realm.land.costs import halves, points_text
from kronika.realm.marches.orders import HaltArmy, MarchPlan, OrderMarch
from kronika_cli.commands.army import app
from kronika_cli.handlers import shows
from kronika_projections.document import Block, Line
from kronika_projections.maps.wording import tell_path

Marcher = Annotated[str, Argument(metavar="NAME", help=N_("The army's name."))]


@app.command(
    "march",
    help=N_("Order a march by the cheapest route. It is carried out at the turn's end."),
    epilog="army march Spears 0406\narmy march Spears 0203 0406",
)
def march(
    name: Marcher,
    waypoints: Annotated[
        list[str], Argument(metavar="HEX...", help=N_("Where it ends, after any waypoints."))
    ],
) -> OrderMarch:
    return OrderMarch(name, tuple(waypoints))


@app.command("halt", help=N_("Call off what is left of a march."), epilog="army halt Spears")
def halt(name: Marcher) -> HaltArmy:
    return HaltArmy(name)


@shows(MarchPlan)
def _plan(plan: MarchPlan) -> Iterator[Block]:
    if len(plan.path) == 1:
        return
    cost = points_text(halves(plan.cost))
    yield Line(_("{path}: cost {cost}.", path=tell_path(plan.path), cost=cost), indent=1)
    if plan.arrives and len(plan.stops) > 1:
        turns = ngettext(
            "It takes {n} turn, ending in: {stops}.",
            "It takes {n} turns, ending in: {stops}.",
            len(plan.stops),
            stops=", ".join(plan.stops),
        )
        yield Line(turns, indent=1)
