"""Giving an army its standing orders, and reading them back."""

from typing import Any, Self

from msgspec.structs import replace

from kronika.core import Command, Query, Refusal, Value, World
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.rulesets.realm.armies.rules import POTIONS, lazy_status
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.talents import check_usable, tactics_of
from kronika.rulesets.realm.battles import rules
from kronika.rulesets.realm.battles.engine.declarations import check_known
from kronika.rulesets.realm.battles.events import StandingOrdersGiven
from kronika.rulesets.realm.battles.order_reader import parse_orders
from kronika.rulesets.realm.battles.standing_orders import (
    Order,
    StandingOrders,
    TextOnly,
    Trigger,
    tell_order,
    tell_orders,
)
from kronika.rulesets.realm.battles.state import ArmyOrders

_TABLES: dict[str, rules.NamedTable[Any]] = {"strategy": rules.STRATEGIES, "learn": rules.TACTICS}


class OrdersInForce(Value, frozen=True):
    army: str
    orders: StandingOrders
    text: str


class GiveStandingOrders(Command[StandingOrders], frozen=True):
    """Replace an army's standing orders with those in `text`. An empty text clears them.

    Leave `reading` out: the text is read once, and what it meant is stored there.
    """

    topic = "battle.give-standing-orders.2"
    formerly = (("battle.give-standing-orders.1", lambda old: old | {"reading": "text-only"}),)

    army: str
    text: str
    reading: StandingOrders | TextOnly | None = None

    @at_fault("text")
    def resolve(self, world: World) -> Self:
        army = _commanded(world, self.army)
        return replace(self, reading=self.reading or _read(world, army, self.text))

    @at_fault("text")
    def decide(self, world: World) -> StandingOrders:
        army, read = _commanded(world, self.army), self.reading
        written = read if isinstance(read, StandingOrders) else parse_orders(world, self.text)
        orders = _checked(world, army, written)
        if orders == world.get(ArmyOrders, army.name).orders:
            world.note(_("{army} already has these standing orders.", army=army.name))
        else:
            world.emit(StandingOrdersGiven(army.name, army.kingdom, orders))
        return orders


class ShowStandingOrders(Query[OrdersInForce], frozen=True):
    army: str

    def answer(self, world: World) -> OrdersInForce:
        army = world.get(Army, self.army)
        orders = world.get(ArmyOrders, army.name).orders
        return OrdersInForce(army.name, orders, tell_orders(orders))


def _read(world: World, army: Army, text: str) -> StandingOrders:
    """In the short syntax, or else in prose. If neither serves, the first says what is wrong."""
    from kronika.rulesets.realm.orders.prose.standing import read_standing, with_targets_named

    try:
        return with_targets_named(world, army.kingdom, parse_orders(world, text))
    except Refusal as refusal:
        if refusal.code == "standing-word" and (prose := read_standing(world, army.kingdom, text)):
            return prose
        raise


@at_fault("army")
def _commanded(world: World, name: str) -> Army:
    if (army := world.get(Army, name)).gone:
        raise Refusal.of("takes-no-orders", army=army.name, status=lazy_status(army.status))
    return army


def _checked(world: World, army: Army, written: StandingOrders) -> StandingOrders:
    """A target is not looked up: a refusal would tell a player which armies exist."""
    orders = StandingOrders(tuple(_as_meant(order, army) for order in written.orders))
    for order in orders.orders:
        if table := _TABLES.get(order.action):  # a house rule may have changed since the reading
            table.pick(world, order.what)
        if order.action == "tactic":
            check_known(army.name, order.what, tactics_of(world, army))
        if order.action == "use":
            check_usable(world, army, order.what)
        if order.action == "potion" and not army.has(POTIONS):
            world.note(_("{army} has no potions yet; that order waits for them.", army=army.name))
        if order.action == "strategy" and Trigger("ranged") in order.when:
            world.note(
                _(
                    "{army}: “{order}” changes nothing, as strategies begin with the melee.",
                    army=army.name,
                    order=tell_order(order),
                )
            )
    return orders


def _as_meant(order: Order, army: Army) -> Order:
    """No strategy applies before the melee, so caution then can only be the tactic."""
    early = (order.action, order.what) == ("strategy", rules.CAUTIOUS) and Trigger(
        "ranged"
    ) in order.when
    if early and rules.CAUTIOUS_COMBAT in army.tactics:
        return Order("tactic", rules.CAUTIOUS_COMBAT, order.when)
    return order
