"""Checking orders, showing them, and listing who has sent them."""

from kronika.core import Query, Refusal, Value, World
from kronika.core.i18n import _
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders import reader
from kronika.rulesets.realm.orders.engine import plan_turn
from kronika.rulesets.realm.orders.name_resolver import may_read, readable_kingdom, sender_of
from kronika.rulesets.realm.orders.plans import Contested
from kronika.rulesets.realm.orders.readings import OrderLine, PostReading
from kronika.rulesets.realm.orders.state import orders_in_force, orders_of


class LineProblem(Value, frozen=True):
    line: int
    text: str
    problem: str


class OrdersVerdict(Value, frozen=True):
    """It can be sent to the player."""

    kingdom: str
    turn: int
    ok: bool
    accepted: int
    mistakes: tuple[LineProblem, ...]
    warnings: tuple[LineProblem, ...]
    messages: tuple[OrderLine, ...]
    cost: int
    treasury: int  # after the orders, before income and upkeep


def tell_problem(found: LineProblem) -> str:
    where = _("Line {line}, “{text}”:", line=found.line, text=found.text)
    return f"{where} {found.problem}"


def check_header(world: World, post: PostReading, sender: str | None, turn: int | None) -> str:
    """Whose orders these are, provided that they are for this turn."""
    kingdom = sender_of(world, post, sender)
    if (named := post.turn if turn is None else turn) not in (None, world.turn):
        raise Refusal.of("wrong-turn", named=named, turn=world.turn)
    return kingdom


def verdict_on(world: World, kingdom: str, post: PostReading) -> OrdersVerdict:
    plan = plan_turn(world, kingdom, post, Contested())
    left = plan.names.kingdom.treasury
    return OrdersVerdict(
        kingdom,
        world.turn,
        not plan.refused,
        len(plan.accepted),
        tuple(LineProblem(at.line, at.text, str(failure)) for at, failure in plan.refused),
        tuple(LineProblem(at.line, at.text, remark) for at, remark in plan.remarks),
        post.messages,
        world.get(Kingdom, kingdom).treasury - left,
        left,
    )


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
