"""What came, or will come, of each line of a post, in the current language."""

from collections.abc import Iterable, Sequence
from typing import Literal

from kronika.core import AnyEvent, Value, World
from kronika.rulesets.realm.orders.events import OrderFailed, OrderSkipped
from kronika.rulesets.realm.orders.plans import Contested, OrdersPlan
from kronika.rulesets.realm.orders.reader import plan_post
from kronika.rulesets.realm.orders.readings import (
    Aside,
    LineMeaning,
    ParsedOrder,
    PostReading,
    ReadLine,
)
from kronika.rulesets.realm.orders.reasons import tell_aside, tell_doubt
from kronika.rulesets.realm.orders.rulings import Address, every_line, passes_on
from kronika.rulesets.realm.orders.wording import tell_meaning, tell_order

LineStatus = Literal["mistake", "unclear", "order", "skipped", "message", "ignored"]


class WordsSetAside(Value, frozen=True):
    why: str  # such as "quote" or "plan"; "message" where they are passed on
    reason: str
    words: str  # empty for the whole line


class UnclearWords(Value, frozen=True):
    why: str
    reason: str
    words: str
    likely: dict[int, str]  # by the number that takes each, counted through the whole line


class LineReading(Value, frozen=True):
    line: int
    part: int  # from 1, since a list's items may share a line
    text: str
    status: LineStatus  # the first of these that applies to any of it
    orders: tuple[str, ...]
    skipped: tuple[str, ...]  # given only if there is BP enough
    mistakes: tuple[str, ...]
    remarks: tuple[str, ...]
    asides: tuple[WordsSetAside, ...]
    doubts: tuple[UnclearWords, ...]
    set_by_game_master: bool
    failing: tuple[str, ...] = ()  # of its orders


def lines_as_planned(plan: OrdersPlan, post: PostReading) -> tuple[LineReading, ...]:
    return tuple(
        _told(
            address,
            line,
            meaning,
            [str(failure) for at, failure in plan.refused if at is planned],
            [order for at, order in plan.skipped if at is planned],
            plan.advice_on(planned),
            [order for at, order in plan.failing if at is planned],
        )
        for address, line, planned, meaning in _meanings(plan, post)
    )


def lines_as_read(
    world: World, kingdom: str, post: PostReading, events: Iterable[AnyEvent]
) -> tuple[LineReading, ...]:
    """Those of a turn that has ended, with the fates that its events record."""
    own = [e for e in events if isinstance(e, OrderFailed | OrderSkipped) and e.kingdom == kingdom]
    found = []
    for address, line, _planned, meaning in _meanings(
        plan_post(world, kingdom, post, Contested()), post
    ):
        fates = [event for event in own if (event.line, event.text) == (line.line, line.text)]
        failures = [event for event in fates if isinstance(event, OrderFailed)]
        mistakes = [str(event.refusal) for event in failures]
        failing = [event.order for event in failures if event.order]
        skipped = [event.order for event in fates if isinstance(event, OrderSkipped)]
        found.append(_told(address, line, meaning, mistakes, skipped, (), failing))
    return tuple(found)


def _meanings(
    plan: OrdersPlan, post: PostReading
) -> Iterable[tuple[Address, ReadLine, ReadLine, LineMeaning]]:
    """Each line, the plan's own copy of it, and the meaning that held."""
    planned = {id(line): held for line, held in zip(post.lines, plan.lines, strict=False)}
    for address, line in every_line(post).items():
        yield address, line, *(planned.get(id(line)) or (line, line.meanings[-1]))


def _told(
    address: Address,
    line: ReadLine,
    meaning: LineMeaning,
    mistakes: Sequence[str],
    skipped: Sequence[ParsedOrder],
    remarks: Sequence[str],
    failing: Sequence[ParsedOrder] = (),
) -> LineReading:
    orders = [order for order in meaning.orders if order.kind != "heading"]
    for order in skipped:
        if order in orders:
            orders.remove(order)
    found: dict[LineStatus, object] = {
        "mistake": mistakes,
        "unclear": meaning.doubts,
        "order": orders,
        "skipped": skipped,
        "message": passes_on(meaning),
        "ignored": True,
    }
    status = next(status for status, applies in found.items() if applies)
    asides = meaning.asides
    if status == "ignored" and not asides and not line.ruled:
        asides = (Aside("heading"),)
    doubts: list[UnclearWords] = []
    for doubt in meaning.doubts:
        first = 1 + sum(len(earlier.likely) for earlier in doubts)
        likely = dict(enumerate(map(tell_meaning, doubt.likely), first))
        doubts.append(UnclearWords(doubt.why, tell_doubt(doubt.why), doubt.words, likely))
    return LineReading(
        *address,
        line.text,
        status,
        tuple(map(tell_order, orders)),
        tuple(map(tell_order, skipped)),
        tuple(mistakes),
        tuple(remarks),
        tuple(WordsSetAside(one.why, tell_aside(one.why), one.words) for one in asides),
        tuple(doubts),
        line.ruled is not None,
        tuple(map(tell_order, failing)),
    )
