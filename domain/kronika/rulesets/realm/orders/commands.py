"""Taking orders in, checking them, showing them and withdrawing them."""

from typing import Self

from msgspec.structs import replace

from kronika.core import BadInput, PlayerCommand, Query, Refusal, Value, World
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.post import Letter, OrderLine, read_letter
from kronika.rulesets.realm.orders.state import (
    Orders,
    OrdersSubmitted,
    OrdersWithdrawn,
    in_this_language,
    orders_name,
)
from kronika.rulesets.realm.orders.validation import Disputes, plan_orders


class Finding(Value, frozen=True):
    line: int
    text: str
    problem: str


class OrdersVerdict(Value, frozen=True):
    """What the checker makes of one kingdom's orders. It can be sent to the player."""

    kingdom: str
    turn: int
    ok: bool
    accepted: int
    mistakes: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    messages: tuple[OrderLine, ...]
    cost: int
    treasury: int  # after the orders, before income and upkeep


class SubmitOrders(PlayerCommand[OrdersVerdict], frozen=True):
    """Keep a kingdom's orders for this turn, in place of any earlier ones, and check them.

    Lines with mistakes are kept too, unless `strict`. A `turn` overrules the header's.
    """

    topic = "orders.submit.1"

    text: str
    kingdom: str | None = None
    turn: int | None = None
    strict: bool = False

    def accepted(self) -> Self:
        return replace(self, strict=False)

    def decide(self, world: World) -> OrdersVerdict:
        kingdom, letter = _addressed(world, self.text, self.kingdom, self.turn)
        # Unless strict, no event hangs on the verdict, so what it reads is no dependency.
        trial = world if self.strict else World(world.scratch().source)
        verdict = _verdict(trial, kingdom, letter)
        if self.strict and verdict.mistakes:
            listed = "".join(f"\n{tell_finding(mistake)}" for mistake in verdict.mistakes)
            raise Refusal.of("orders-mistaken", kingdom=kingdom, lines=listed)
        earlier = world.get(Orders, orders_name(kingdom, world.turn))
        world.emit(OrdersSubmitted(kingdom, world.turn, len(earlier.versions) + 1, self.text))
        return verdict


class WithdrawOrders(PlayerCommand[None], frozen=True):
    """Leave a kingdom without orders this turn. What it sent stays on record."""

    topic = "orders.withdraw.1"

    kingdom: str

    def decide(self, world: World) -> None:
        name = world.get(Kingdom, self.kingdom).name
        if world.get(Orders, orders_name(name, world.turn)).text is None:
            raise _none_sent(name, world.turn)
        world.emit(OrdersWithdrawn(name, world.turn))


class CheckOrders(Query[OrdersVerdict], frozen=True):
    """List the mistakes in a text or, without one, in the orders that a kingdom has sent."""

    text: str | None = None
    kingdom: str | None = None
    turn: int | None = None

    def answer(self, world: World) -> OrdersVerdict:
        if self.text is not None:
            return _verdict(world, *_addressed(world, self.text, self.kingdom, self.turn))
        name = readable_kingdom(world, self.kingdom)
        if (text := world.get(Orders, orders_name(name, world.turn)).text) is None:
            raise _none_sent(name, world.turn)
        return _verdict(world, name, read_letter(text))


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
        orders = world.get(Orders, orders_name(name, turn))
        if not (count := len(orders.versions)):
            raise _none_sent(name, turn)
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
        names = [k.name for k in world.every(Kingdom) if _may_read(world, k.name)]
        missing = [name for name in kingdoms_without_orders(world) if name in names]
        sent = (CheckOrders(None, name).answer(world) for name in names if name not in missing)
        return Inbox(world.turn, tuple(sent), tuple(missing))


def kingdoms_without_orders(world: World) -> list[str]:
    names = (kingdom.name for kingdom in world.every(Kingdom))
    return [n for n in names if world.get(Orders, orders_name(n, world.turn)).text is None]


def tell_finding(finding: Finding) -> str:
    where = _("Line {line}, “{text}”:", line=finding.line, text=finding.text)
    return f"{where} {finding.problem}"


def readable_kingdom(world: World, name: str | None) -> str:
    """The kingdom whose orders are meant. A player's view reaches only its own."""
    if (name := name or world.viewer) is None:
        raise BadInput.of("whose-orders")
    if not _may_read(world, name):
        raise Refusal.of("foreign-orders")
    return world.get(Kingdom, name).name


def _may_read(world: World, kingdom: str) -> bool:
    return world.viewer is None or fold(world.viewer) == fold(kingdom)


def _none_sent(kingdom: str, turn: int) -> Refusal:
    return Refusal.of("no-orders", kingdom=kingdom, turn=turn)


def _addressed(world: World, text: str, sender: str | None, turn: int | None) -> tuple[str, Letter]:
    if not text.strip():
        raise BadInput.of("empty-orders")
    letter = read_letter(text)
    headed = letter.kingdom and _uninflected(world, letter.kingdom)
    kingdom = readable_kingdom(world, sender or headed)
    if headed and fold(headed) != fold(kingdom):
        raise Refusal.of("wrong-heading", named=letter.kingdom, kingdom=kingdom)
    if (named := letter.turn if turn is None else turn) not in (None, world.turn):
        raise Refusal.of("wrong-turn", named=named, turn=world.turn)
    return kingdom, letter


def _uninflected(world: World, name: str) -> str:
    """Orders headed “Rozkazy Aldoru” are Aldor's."""
    if world.find(Kingdom, name):
        return name
    phrase = Phrase(name)
    found = phrase.take_name({kingdom.name: kingdom.name for kingdom in world.every(Kingdom)})
    return found[0] if found and not phrase else name


def _verdict(world: World, kingdom: str, letter: Letter) -> OrdersVerdict:
    plan = plan_orders(world, kingdom, letter, Disputes())
    return OrdersVerdict(
        kingdom,
        world.turn,
        not plan.refused,
        len(plan.accepted),
        tuple(Finding(at.line, at.text, in_this_language(why)) for at, why in plan.refused),
        tuple(Finding(at.line, at.text, remark) for at, remark in plan.remarks),
        letter.messages,
        world.get(Kingdom, kingdom).treasury - plan.treasury,
        plan.treasury,
    )
