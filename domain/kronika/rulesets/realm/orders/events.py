"""What happens to a kingdom's orders."""

from typing import Any, Literal, Self

from msgspec.structs import replace

from kronika.core import Event, Override, Readers, owned_by
from kronika.rulesets.realm.orders.readings import (
    PROSE,
    Doubt,
    Failure,
    LineMeaning,
    ParsedOrder,
    PostReading,
)
from kronika.rulesets.realm.orders.rulings import with_ruling
from kronika.rulesets.realm.orders.state import Orders, Repeat, Repeats, orders_name

# By the player's word, by a new order on the same matter, or because its army is gone.
RepeatEnding = Literal["stopped", "replaced", "army-gone"]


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


class LineInterpreted(OrdersEvent, Override[Orders], frozen=True):
    """The game master sets his own reading of a line or, with None, takes it back."""

    topic = "orders.line-interpreted.1"

    line: int
    part: int
    text: str
    meaning: LineMeaning | None

    def evolve(self, state: Orders, /) -> Orders:
        return replace(state, reading=with_ruling(state.post, (self.line, self.part), self.meaning))


class OrdersOpened(OrdersEvent, frozen=True):
    """The turn is ending, and this version is carried out."""

    topic = "orders.opened.1"

    version: int

    def evolve(self, state: Orders, /) -> Orders:
        return replace(state, carried_out=True)


def _as_prose(old: dict[str, Any]) -> dict[str, Any]:
    return old | {"refusal": {"code": PROSE, "values": dict(old["refusal"])}}


class OrderFailed(OrdersEvent, frozen=True):
    topic = "orders.failed.3"
    formerly = (("orders.failed.1", _as_prose), ("orders.failed.2", dict))

    line: int
    text: str
    refusal: Failure
    order: ParsedOrder | None = None  # which of them, in a line that holds several

    def without_wording(self) -> Self:
        return replace(self, refusal=Failure("", {}), order=None)


class MessageSent(OrdersEvent, frozen=True):
    """A player's words for the game master."""

    topic = "orders.message-sent.1"

    line: int
    text: str


class OrderSkipped(OrdersEvent, frozen=True):
    """It was given only if there is BP enough, and there is not. This is no failure."""

    topic = "orders.skipped.1"

    line: int  # 0 for a repeating order, which has no text either
    text: str
    order: ParsedOrder


class LineLeftUnclear(OrdersEvent, frozen=True):
    """Nobody said what these words meant before the turn ended, so nothing came of them."""

    topic = "orders.left-unclear.1"

    line: int
    text: str
    doubts: tuple[Doubt, ...]


class LetterDelivered(OrdersEvent, frozen=True):
    topic = "orders.letter-delivered.1"
    known_to = owned_by("kingdom", "to")

    to: str
    text: str


class OrderRepeated(OrdersEvent, frozen=True):
    """An order of an earlier turn is carried out again or, with a refusal, fails this time."""

    topic = "orders.repeated.1"

    order: ParsedOrder
    refusal: Failure | None = None

    def without_wording(self) -> Self:
        return replace(self, refusal=self.refusal and Failure("", {}))


class RepeatEvent(Event[Repeats], frozen=True):
    aggregate = Repeats
    known_to = owned_by("kingdom")
    subject_field = "kingdom"

    kingdom: str
    turn: int
    order: ParsedOrder


class RepeatBegun(RepeatEvent, frozen=True):
    topic = "orders.repeat-begun.1"

    def evolve(self, state: Repeats, /) -> Repeats:
        return Repeats(self.kingdom, (*state.orders, Repeat(self.order, self.turn)))


class RepeatEnded(RepeatEvent, frozen=True):
    topic = "orders.repeat-ended.1"

    why: RepeatEnding

    def evolve(self, state: Repeats, /) -> Repeats:
        return Repeats(self.kingdom, tuple(one for one in state.orders if one.order != self.order))
