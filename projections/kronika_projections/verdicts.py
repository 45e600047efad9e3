"""What the checker made of a kingdom's orders, for `orders` and for the digest."""

from collections.abc import Iterator

from kronika.core.text import _
from kronika.realm.orders.submitting import OrdersVerdict, tell_finding
from kronika_projections.document import Line


def verdict_lines(verdict: OrdersVerdict) -> Iterator[Line]:
    """The sum of it, then each mistake."""
    summary = _(
        "{kingdom}: good orders: {accepted}; mistakes: {mistakes}. Cost: {cost} BP; left: {left}.",
        kingdom=verdict.kingdom,
        accepted=verdict.accepted,
        mistakes=len(verdict.mistakes),
        cost=verdict.cost,
        left=verdict.treasury,
    )
    yield Line(summary, "good" if verdict.ok else "warning")
    yield from (Line(tell_finding(mistake), "bad", 1) for mistake in verdict.mistakes)
