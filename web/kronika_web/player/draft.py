"""A player's unsent orders, as the real reader takes them from what he knows."""

import re
from collections import defaultdict

from markupsafe import Markup
from msgspec import Struct

from kronika.core import World
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.rulesets.realm.orders.line_readings import LineReading
from kronika.rulesets.realm.orders.plans import Contested, OrdersPlan
from kronika.rulesets.realm.orders.queries import OrdersVerdict, check_header, verdict_on
from kronika.rulesets.realm.orders.reader import read_post
from kronika.rulesets.realm.orders.readings import PostReading
from kronika.rulesets.realm.orders.rulings import carried_over
from kronika.rulesets.realm.orders.state import orders_of
from kronika.rulesets.realm.orders.wording import tell_order
from kronika.rulesets.realm.orders.workload import check_workload
from kronika_projections.document import Line
from kronika_projections.views.realm.orders import line_outcomes, repeating_lines
from kronika_web.markup import document_html

_FREE = ("letter", "march", "halt", "in-battle")  # these change no price
_MARKS = re.compile(r'^→ |[„“”"]|\.$')  # by which alone a reading says nothing new
_GRAVEST_FIRST = ("mistake", "unclear", "skipped", "order", "message", "ignored")


class Row(Struct, frozen=True):
    status: str
    price: int
    said: Markup  # what the line does not say itself


def sum_of(verdict: OrdersVerdict) -> Line:
    """An order that reaches past his knowledge is an order too, though no check accepts it."""
    text = _(
        "Orders: {count}; mistakes: {mistakes}. Cost: {cost} BP; left: {left} BP.",
        count=sum(len(line.orders) for line in verdict.lines if not line.mistakes),
        mistakes=len(verdict.mistakes),
        cost=verdict.cost,
        left=verdict.treasury,
    )
    if verdict.unclear:
        text += " " + _("Unclear lines: {count}.", count=verdict.unclear)
    return Line(text, "good" if verdict.ok else "warning")


def _gist(words: str) -> str:
    return fold(_MARKS.sub("", words))


class Draft:
    def __init__(self, world: World, kingdom: str, text: str) -> None:
        post = read_post(world, text, kingdom) if text.strip() else PostReading()
        check_header(world, post, kingdom, None)
        check_workload(world, kingdom, post)
        if sent := orders_of(world, kingdom).reading:
            post, _lapsed = carried_over(sent, post)
        self._verdict = verdict_on(world, kingdom, post)
        self._prices: dict[int, int] = defaultdict(int)
        # Without the repeating orders, which come after any line that he may yet add.
        self.plan = OrdersPlan(world, kingdom, Contested())
        for line in post.lines:
            before = self.plan.names.kingdom.treasury
            self.plan.add(line)
            self._prices[line.line] += before - self.plan.names.kingdom.treasury

    def deeds(self) -> tuple[str, ...]:
        """The same for two drafts after which the same can be ordered."""
        orders = (order for _line, meaning in self.plan.lines for order in meaning.orders)
        return tuple(tell_order(order) for order in orders if order.kind not in _FREE)

    def summary(self) -> Markup:
        verdict = self._verdict
        if not (verdict.lines or verdict.repeating):
            return Markup()
        return document_html([sum_of(verdict), *repeating_lines(verdict.repeating)])

    def lines(self) -> dict[int, Row]:
        """By their numbers. One line of the text may hold several items."""
        items: dict[int, list[LineReading]] = defaultdict(list)
        for one in self._verdict.lines:
            items[one.line].append(one)
        return {number: self._row(number, found) for number, found in items.items()}

    def _row(self, number: int, items: list[LineReading]) -> Row:
        told = [
            line
            for item in items
            for line in line_outcomes(item)
            if _gist(line.plain()) != _gist(item.text)
        ]
        status = min((item.status for item in items), key=_GRAVEST_FIRST.index)
        return Row(status, self._prices[number], document_html(told) if told else Markup())
