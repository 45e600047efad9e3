from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Option

from kronika.core.errors import BadInput
from kronika.core.text import N_, _
from kronika.realm.battles.instructing import GiveStandingOrders, OrdersInForce, ShowStandingOrders
from kronika_cli.commands.army import app
from kronika_cli.handlers import shows
from kronika_projections.document import Block, Line
from kronika_projections.sentences.battle import tell_standing_orders


@app.command(
    "orders",
    help=N_("Give an army its standing orders for battles, or show them."),
    epilog='army orders Guard "cautious; potions under half HP; withdraw under 5 HP"\n'
    'army orders Guard "ostrożnie; mikstury poniżej połowy HP; odwrót poniżej 5 HP"\n'
    "army orders Guard",
)
def orders(
    army: Annotated[str, Argument(metavar="NAME", help=N_("The army."))],
    words: Annotated[
        list[str] | None,
        Argument(metavar="[ORDERS]", help=N_("In English or Polish. They replace the old ones.")),
    ] = None,
    clear: Annotated[bool, Option("--clear", help=N_("Take its orders away."))] = False,
) -> GiveStandingOrders | ShowStandingOrders:
    if words and clear:
        raise BadInput(_("Give either new orders or --clear."))
    if words or clear:
        return GiveStandingOrders(army, " ".join(words or ()))
    return ShowStandingOrders(army)


@shows(OrdersInForce)
def _orders(found: OrdersInForce) -> Iterator[Block]:
    yield Line(tell_standing_orders(found.army, found.text))
