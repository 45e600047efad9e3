"""How much a player may send by himself. Each hex of a march is a search of the whole map."""

from kronika.core import KronikaError, Refusal, World
from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.readings import PostReading

MOST_ORDERS = 200
MOST_HEXES = 200


def check_workload(world: World, kingdom: str, post: PostReading) -> None:
    names, orders, hexes = NameResolver(world, kingdom, frozenset()), 0, 0
    for line in post.lines:
        meant = max((meaning.orders for meaning in line.meanings), key=len, default=())
        orders += len(meant)
        for place in (
            one for order in meant for one in order.each("via", "place", "goal", "hexes")
        ):
            try:
                hexes += len(names.places(place))
            except KronikaError:  # an earlier line may yet found it
                hexes += len(place.words.split())
    if orders > MOST_ORDERS or hexes > MOST_HEXES:
        raise Refusal.of("heavy-orders", orders=MOST_ORDERS, hexes=MOST_HEXES)
