"""What a kept correction owes or is owed so far, item by item."""

from collections.abc import Collection, Iterable
from itertools import chain

from msgspec.structs import replace

from kronika.core import AnyEvent, Payment
from kronika.core.corrections import Adjustment
from kronika.core.names import fold

Item = tuple[str, str, str, str, str]
Items = dict[Item, Adjustment]


def items_in(events: Iterable[AnyEvent], turn: int, sign: int = 1) -> Items:
    paid = (event for event in events if isinstance(event, Payment))
    return summed(Adjustment.of(payment, turn, sign) for payment in paid)


def summed(adjustments: Iterable[Adjustment]) -> Items:
    items: Items = {}
    for one in adjustments:
        _enter(items, one)
    return items


def _enter(items: Items, new: Adjustment) -> None:
    item = new.kind, fold(new.name), new.cause, new.about, new.reason
    if old := items.get(item):
        first, last = min(old.first_turn, new.first_turn), max(old.last_turn, new.last_turn)
        new = replace(new, amount=old.amount + new.amount, first_turn=first, last_turn=last)
    items[item] = new


class Ledger:
    def __init__(self) -> None:
        self._repriced: Items = {}
        # Payments that one side lacks altogether. They are void if their thing turns out to stay.
        self._whole: Items = {}

    def enter(self, published: Items, corrected: Items) -> None:
        for item, one in (published | corrected).items():
            was, now = (side[item].amount if item in side else 0 for side in (published, corrected))
            if was != now:
                both = item in published and item in corrected
                _enter(self._repriced if both else self._whole, replace(one, amount=now - was))

    def settle(self, booked: Items) -> None:
        """An earlier correction has paid these."""
        for item, one in booked.items():
            if item in self._whole:
                _enter(self._repriced, self._whole.pop(item))
            _enter(self._repriced, replace(one, amount=-one.amount))
            if not self._repriced[item].amount:
                del self._repriced[item]

    def follow_name(self, kind: str, old: str, new: str) -> None:
        """Later payments hold the new name, and are the same items."""
        for items in (self._whole, self._repriced):
            renamed = [
                replace(
                    one,
                    name=new if (one.kind, one.name) == (kind, old) else one.name,
                    about=new if one.about == old else one.about,
                )
                for one in items.values()
            ]
            items.clear()
            items.update(summed(renamed))

    def withdraw(self, about: Collection[str], payer: str) -> list[Adjustment]:
        """Strike out what hangs on these folded names, and all of one stream's own purse."""
        void = [
            items.pop(item)
            for items in (self._whole, self._repriced)
            for item in list(items)
            if f"{item[0]}/{item[1]}" == payer or (items is self._whole and fold(item[3]) in about)
        ]
        return [one for one in void if one.amount]

    def owed(self, stream: str) -> int:
        return sum(
            one.amount for one in self.adjustments() if f"{one.kind}/{fold(one.name)}" == stream
        )

    def adjustments(self) -> tuple[Adjustment, ...]:
        items = summed(chain(self._whole.values(), self._repriced.values()))
        owed = (one for one in items.values() if one.amount)
        return tuple(sorted(owed, key=lambda one: (fold(one.name), one.first_turn)))
