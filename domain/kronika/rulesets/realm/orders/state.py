"""A kingdom's orders for one turn, and what became of them."""

from collections.abc import Callable
from typing import Self

from msgspec.structs import replace

from kronika.core import (
    Aggregate,
    Event,
    owned_by,
)
from kronika.core.i18n import N_, _, current_language

Wording = tuple[tuple[str, str], ...]  # (language, text), so that any report can quote it


def in_this_language(wording: Wording) -> str:
    return dict(wording).get(current_language(), wording[0][1])


def orders_name(kingdom: str, turn: int) -> str:
    return f"{kingdom}+{turn}"


class Orders(Aggregate, frozen=True):
    """Named by `orders_name`."""

    kind = "orders"
    noun = N_("orders of")
    known_to = owned_by("kingdom")
    planned = True

    versions: tuple[str, ...] = ()  # word for word, oldest first
    withdrawn: bool = False
    carried_out: bool = False

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(name)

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

    def is_empty(self) -> bool:
        return self.text is None or self.carried_out


class OrdersEvent(Event[Orders], frozen=True):
    aggregate = Orders
    known_to = owned_by("kingdom")

    kingdom: str
    turn: int

    def subject(self) -> str:
        return orders_name(self.kingdom, self.turn)


class OrdersSubmitted(OrdersEvent, frozen=True):
    topic = "orders.submitted.1"

    version: int
    text: str

    def evolve(self, state: Orders, /) -> Orders:
        return Orders(self.subject(), (*state.versions, self.text))


class OrdersWithdrawn(OrdersEvent, frozen=True):
    topic = "orders.withdrawn.1"

    def evolve(self, state: Orders, /) -> Orders:
        return replace(state, withdrawn=True)


class OrdersOpened(OrdersEvent, frozen=True):
    """The turn is ending, and this version is carried out."""

    topic = "orders.opened.1"

    version: int

    def evolve(self, state: Orders, /) -> Orders:
        return replace(state, carried_out=True)


class OrderFailed(OrdersEvent, frozen=True):
    topic = "orders.failed.1"

    line: int
    text: str
    refusal: Wording

    def without_wording(self) -> Self:
        return replace(self, refusal=())


class MessageSent(OrdersEvent, frozen=True):
    """A player's words for the game master."""

    topic = "orders.message-sent.1"

    line: int
    text: str
