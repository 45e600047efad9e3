"""What a kind of order is made of."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from kronika.core import Command, Refusal, World
from kronika.core.i18n import _
from kronika.core.lazy_text import lazy_text
from kronika.rulesets.realm.orders.name_resolver import Incomplete, NameResolver
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder

Arguments = Iterable[Argument]
Commands = Iterable[Command[Any]]

KINDS: dict[str, "OrderKind"] = {}  # the package fills it
_usage = lazy_text("order-usage")(lambda id: _(KINDS[id].usage))


class OrderPhase(Enum):
    """When an order is carried out. Each phase is over for all kingdoms before the next begins."""

    AT_HOME = auto()
    GIFTS = auto()
    SUPPLIES = auto()
    CONQUESTS = auto()
    CESSIONS = auto()
    LETTERS = auto()
    STANCES = auto()


class OrderKind(NamedTuple):
    id: str
    verbs: str  # parted by bars
    usage: str  # an `N_` message: its example in the template
    # Cuts what follows the verb into roles, when the post is submitted.
    read: Callable[[NameResolver, Phrase], Arguments | ParsedOrder]
    # Looks their names up, when the turn ends.
    commands: Callable[[NameResolver, ParsedOrder], Commands]
    army: Literal["none", "optional", "required"] = "none"
    phase: OrderPhase = OrderPhase.AT_HOME
    # Refuses what only the game master may do. It also gets this kind's earlier commands.
    check: Callable[[NameResolver, Any, Sequence[Any]], None] | None = None
    # No line builds on what takes effect after every kingdom's other orders, nor on what
    # explorers will find: its check would tell of that beforehand.
    seen_by_later_lines: bool = True
    # The part of such a command that later lines do see, such as its price.
    foreseen: Callable[[World, Any], Command[Any] | None] | None = None
    # What a command conflicts with: an earlier one for the same thing, which it replaces;
    # another kingdom's for the same hex, which neither gets; or another army of the same name.
    one_for_each: Callable[[Any], Hashable] | None = None
    seeks_hex: Callable[[Any], str] | None = None
    new_army: Callable[[Any], str] | None = None
    # A matter that stays settled, for its army or kingdom. A new order on it ends a repeating one.
    settles: str = ""

    def parse(self, names: NameResolver, rest: Phrase, army: str, heading: str) -> ParsedOrder:
        """`army` is the one that the line names, and `heading` the one that it stands under."""
        try:
            read = self.read(names, rest)
            order = read if isinstance(read, ParsedOrder) else ParsedOrder(self.id, tuple(read))
        except Incomplete:
            raise self.incomplete() from None
        if army or (heading and self.army != "none"):
            subject = Argument("army" if army else "heading", army or heading)
            return replace(order, arguments=(subject, *order.arguments))
        return order

    def commands_of(self, names: NameResolver, order: ParsedOrder) -> list[Command[Any]]:
        try:
            if order.words("army"):  # it must exist, even where the order has no use for it
                names.army(order)
            return list(self.commands(names, order))
        except Incomplete:
            raise self.incomplete() from None

    def incomplete(self) -> Refusal:
        return Refusal.of("incomplete", usage=_usage(self.id))


def only_once(_names: NameResolver, command: object, earlier: Sequence[Any]) -> None:
    if command in earlier:
        raise Refusal.of("order-twice")
