"""Checking orders, showing them, and listing who has sent them."""

from kronika.core import Query, Refusal, Value, World
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders import reader
from kronika.rulesets.realm.orders.name_resolver import may_read, readable_kingdom
from kronika.rulesets.realm.orders.state import orders_in_force, orders_of
from kronika.rulesets.realm.orders.verdicts import OrdersVerdict, check_header, verdict_on


class CheckOrders(Query[OrdersVerdict], frozen=True):
    """List the mistakes in a text or, without one, in the orders that a kingdom has sent."""

    text: str | None = None
    kingdom: str | None = None
    turn: int | None = None

    def answer(self, world: World) -> OrdersVerdict:
        if self.text is not None:
            post = reader.read_post(world, self.text, self.kingdom)
            return verdict_on(world, check_header(world, post, self.kingdom, self.turn), post)
        name = readable_kingdom(world, self.kingdom)
        return verdict_on(world, name, orders_in_force(world, name).post)


class OrdersText(Value, frozen=True):
    kingdom: str
    turn: int
    revision: int
    revisions: int
    withdrawn: bool
    text: str
    received: str | None = None  # the time, which only the log knows


class ShowOrders(Query[OrdersText], frozen=True):
    """Orders word for word: by default this turn's, in their last version."""

    kingdom: str
    turn: int | None = None
    revision: int | None = None

    def answer(self, world: World) -> OrdersText:
        name = readable_kingdom(world, self.kingdom)
        turn = world.turn if self.turn is None else self.turn
        orders = orders_of(world, name, turn)
        if not (count := len(orders.versions)):
            raise Refusal.of("no-orders", kingdom=name, turn=turn)
        version = count if self.revision is None else self.revision
        if not 1 <= version <= count:
            raise Refusal.of("no-version", version=version, least=1, most=count)
        text = orders.versions[version - 1]
        return OrdersText(name, turn, version, count, orders.withdrawn, text)


class Inbox(Value, frozen=True):
    turn: int
    sent: tuple[OrdersVerdict, ...]
    missing: tuple[str, ...]


class ListOrders(Query[Inbox], frozen=True):
    """Who has sent orders this turn, how they check now, and who has not."""

    def answer(self, world: World) -> Inbox:
        names = [k.name for k in world.every(Kingdom) if may_read(world, k.name)]
        missing = [name for name in names if orders_of(world, name).text is None]
        sent = (CheckOrders(None, name).answer(world) for name in names if name not in missing)
        return Inbox(world.turn, tuple(sent), tuple(missing))
