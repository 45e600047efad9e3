"""What happens to a kingdom's orders."""

from typing import Any, Self

from msgspec.structs import replace

from kronika.core import Event, Readers, owned_by
from kronika.rulesets.realm.orders.readings import PROSE, Failure, PostReading
from kronika.rulesets.realm.orders.state import Orders, orders_name


class OrdersEvent(Event[Orders], frozen=True):
    aggregate = Orders
    known_to = owned_by("kingdom")

    kingdom: str
    turn: int

    def subject(self) -> str:
        return orders_name(self.kingdom, self.turn)


class OrdersSubmitted(OrdersEvent, frozen=True):
    topic = "orders.submitted.2"
    formerly = (("orders.submitted.1", lambda old: old | {"reading": None}),)

    version: int
    text: str
    reading: PostReading | None  # None for those of the first release

    def evolve(self, state: Orders, /) -> Orders:
        return Orders(self.subject(), (*state.versions, self.text), reading=self.reading)

    def redacted(self, readers: Readers) -> Self:
        return replace(self, reading=None)  # it was made with the whole world at hand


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


def _as_prose(old: dict[str, Any]) -> dict[str, Any]:
    return old | {"refusal": {"code": PROSE, "values": dict(old["refusal"])}}


class OrderFailed(OrdersEvent, frozen=True):
    topic = "orders.failed.2"
    formerly = (("orders.failed.1", _as_prose),)

    line: int
    text: str
    refusal: Failure

    def without_wording(self) -> Self:
        return replace(self, refusal=Failure("", {}))


class MessageSent(OrdersEvent, frozen=True):
    """A player's words for the game master."""

    topic = "orders.message-sent.1"

    line: int
    text: str
