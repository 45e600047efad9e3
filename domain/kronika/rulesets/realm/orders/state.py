"""A kingdom's orders for one turn."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kronika.core import Aggregate, Part, Refusal, World, owned_by
from kronika.core.i18n import N_, _
from kronika.core.model import Instruction
from kronika.core.names import fold
from kronika.rulesets.realm.orders.post import split_post
from kronika.rulesets.realm.orders.readings import ParsedOrder, PostReading, ReadLine

REPEATED = 0  # in place of a line's number, for an order of an earlier turn


class Repetition(NamedTuple):
    kingdom: str
    order: ParsedOrder


def origin_of(kingdom: str, line: ReadLine) -> object:
    if line.line == REPEATED:
        return Repetition(kingdom, line.meanings[0].orders[0])
    return fold(kingdom), line.line, line.text


def orders_name(kingdom: str, turn: int) -> str:
    return f"{kingdom}+{turn}"


class Orders(Aggregate, frozen=True):
    """Named by `orders_name`."""

    kind = "orders"
    noun = N_("orders of")
    known_to = owned_by("kingdom")
    always_exists = True
    planned = True
    named_after = "kingdom"

    versions: tuple[str, ...] = ()  # word for word, oldest first
    withdrawn: bool = False
    carried_out: bool = False
    reading: PostReading | None = None  # of the last version, unless the first release stored it

    @classmethod
    def title(cls, name: str, entered: Callable[[str], str]) -> str:
        kingdom, _plus, turn = name.partition("+")
        return super().title(f"{kingdom}, {_('turn {turn}', turn=turn)}", entered)

    @property
    def kingdom(self) -> str:
        return self.name.partition("+")[0]

    @property
    def text(self) -> str | None:
        """The version in force."""
        return self.versions[-1] if self.versions and not self.withdrawn else None

    @property
    def post(self) -> PostReading:
        return self.reading or split_post(self.text or "")

    def is_empty(self) -> bool:
        return self.text is None or self.carried_out

    def instructions(self) -> Iterator[Instruction]:
        post = self.post if self.text is not None else PostReading()
        for line in post.lines:
            meanings = [line.ruled] if line.ruled else line.meanings
            asked = [(one.given, one.orders) for one in meanings if one.orders or one.mistake]
            if asked or post.unread:
                yield Instruction(origin_of(self.kingdom, line), line.text, asked or None)


class Repeat(Part, frozen=True):
    order: ParsedOrder
    since: int  # the turn in which it was given


class Repeats(Aggregate, frozen=True):
    """What a kingdom has ordered for every turn, oldest first."""

    kind = "repeats"
    noun = N_("repeating orders of")
    known_to = owned_by("name")
    always_exists = True
    planned = True

    orders: tuple[Repeat, ...] = ()


def repeats_of(world: World, kingdom: str) -> tuple[Repeat, ...]:
    return world.get(Repeats, kingdom).orders


def orders_of(world: World, kingdom: str, turn: int | None = None) -> Orders:
    return world.get(Orders, orders_name(kingdom, world.turn if turn is None else turn))


def orders_in_force(world: World, kingdom: str) -> Orders:
    if (orders := orders_of(world, kingdom)).text is None:
        raise Refusal.of("no-orders", kingdom=kingdom, turn=world.turn)
    return orders
