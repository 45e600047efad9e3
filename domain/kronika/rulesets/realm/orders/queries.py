"""Checking orders, showing them, and listing who has sent them."""

from collections.abc import Iterable
from typing import Literal

from kronika.core import Query, Refusal, Value, World
from kronika.core.i18n import _
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders import reader
from kronika.rulesets.realm.orders.engine import plan_turn
from kronika.rulesets.realm.orders.line_readings import LineReading, lines_as_planned
from kronika.rulesets.realm.orders.name_resolver import may_read, readable_kingdom, sender_of
from kronika.rulesets.realm.orders.plans import Contested, OrdersPlan
from kronika.rulesets.realm.orders.readings import OrderLine, PostReading, ReadLine
from kronika.rulesets.realm.orders.rulings import messages_of
from kronika.rulesets.realm.orders.state import (
    REPEATED,
    Repeat,
    orders_in_force,
    orders_of,
    repeats_of,
)
from kronika.rulesets.realm.orders.wording import tell_order

RepeatOutlook = Literal["due", "skipped", "fails", "ends"]


class LineProblem(Value, frozen=True):
    line: int
    text: str
    problem: str


class RepeatingOrder(Value, frozen=True):
    """One that an earlier turn gave for every turn, and how it will fare in this one."""

    kingdom: str
    order: str
    since: int
    outlook: RepeatOutlook
    problem: str


class OrdersVerdict(Value, frozen=True):
    """It can be sent to the player."""

    kingdom: str
    turn: int
    ok: bool  # no line has a mistake or is unclear
    accepted: int
    mistakes: tuple[LineProblem, ...]
    warnings: tuple[LineProblem, ...]
    messages: tuple[OrderLine, ...]
    cost: int
    treasury: int  # after the orders, before income and upkeep
    unclear: int = 0  # lines
    lines: tuple[LineReading, ...] = ()
    repeating: tuple[RepeatingOrder, ...] = ()  # they count in the cost

    def open_points(self) -> list[LineProblem]:
        """Each mistake, and each unclear line."""
        unclear = (
            LineProblem(line.line, line.text, _("Unclear. {reason}", reason=doubt.reason))
            for line in self.lines
            for doubt in line.doubts
        )
        return sorted([*self.mistakes, *unclear], key=lambda point: point.line)


def tell_problem(found: LineProblem) -> str:
    where = _("Line {line}, “{text}”:", line=found.line, text=found.text)
    return f"{where} {found.problem}"


def check_header(world: World, post: PostReading, sender: str | None, turn: int | None) -> str:
    """Whose orders these are, provided that they are for this turn."""
    kingdom = sender_of(world, post, sender)
    if world.get(Kingdom, kingdom).dormant:
        raise Refusal.of("kingdom-dormant", kingdom=kingdom)
    if (named := post.turn if turn is None else turn) not in (None, world.turn):
        raise Refusal.of("wrong-turn", named=named, turn=world.turn)
    return kingdom


def verdict_on(world: World, kingdom: str, post: PostReading) -> OrdersVerdict:
    plan = plan_turn(world, kingdom, post, Contested())
    left, lines = plan.names.kingdom.treasury, lines_as_planned(plan, post)
    mistakes = _problems(plan.refused)
    unclear = sum(bool(line.doubts) for line in lines)
    return OrdersVerdict(
        kingdom,
        world.turn,
        not (mistakes or unclear),
        sum(one.is_deed and one.line.line != REPEATED for one in plan.accepted),
        mistakes,
        _problems(plan.remarks),
        messages_of(post),
        world.get(Kingdom, kingdom).treasury - left,
        left,
        unclear,
        lines,
        tuple(_repeating(plan, repeat) for repeat in repeats_of(world, kingdom)),
    )


def _problems(found: Iterable[tuple[ReadLine, object]]) -> tuple[LineProblem, ...]:
    return tuple(LineProblem(at.line, at.text, str(it)) for at, it in found if at.line != REPEATED)


def _repeating(plan: OrdersPlan, repeat: Repeat) -> RepeatingOrder:
    line = plan.repeated.get(repeat.order)
    problem = " ".join(str(failure) for at, failure in plan.refused if at is line)
    outlooks: dict[RepeatOutlook, object] = {
        "ends": repeat not in repeats_of(plan.names.world, plan.kingdom),
        "fails": problem,
        "skipped": any(at is line for at, _order in plan.skipped),
        "due": True,
    }
    outlook = next(outlook for outlook, applies in outlooks.items() if applies)
    return RepeatingOrder(plan.kingdom, tell_order(repeat.order), repeat.since, outlook, problem)


class CheckOrders(Query[OrdersVerdict], frozen=True):
    """List the mistakes in a text or, without one, in the orders that a kingdom has sent."""

    text: str | None = None
    kingdom: str | None = None
    turn: int | None = None

    def answer(self, world: World) -> OrdersVerdict:
        if self.text is not None:
            post = reader.read_post(world, self.text, self.kingdom)
            return verdict_on(world, check_header(world, post, self.kingdom, self.turn), post)
        name = readable_kingdom(world, self.kingdom)
        return verdict_on(world, name, orders_in_force(world, name).post)


class OrdersText(Value, frozen=True):
    kingdom: str
    turn: int
    revision: int
    revisions: int
    withdrawn: bool
    text: str
    received: str | None = None  # the time, which only the log knows
    lines: tuple[LineReading, ...] | None = None  # how it was read, where that is asked for


class ShowOrders(Query[OrdersText], frozen=True):
    """Orders word for word: by default this turn's, in their last version."""

    kingdom: str
    turn: int | None = None
    revision: int | None = None

    def answer(self, world: World) -> OrdersText:
        name = readable_kingdom(world, self.kingdom)
        turn = world.turn if self.turn is None else self.turn
        orders = orders_of(world, name, turn)
        if not (count := len(orders.versions)):
            raise Refusal.of("no-orders", kingdom=name, turn=turn)
        version = count if self.revision is None else self.revision
        if not 1 <= version <= count:
            raise Refusal.of("no-version", version=version, least=1, most=count)
        text = orders.versions[version - 1]
        return OrdersText(name, turn, version, count, orders.withdrawn, text)


class Inbox(Value, frozen=True):
    turn: int
    sent: tuple[OrdersVerdict, ...]
    missing: tuple[str, ...]
    repeating: tuple[RepeatingOrder, ...] = ()  # of every kingdom, whether it has sent or not


class ListOrders(Query[Inbox], frozen=True):
    """Who has sent orders this turn, how they check now, and who has not."""

    def answer(self, world: World) -> Inbox:
        kingdoms = [k for k in world.every(Kingdom) if may_read(world, k.name) and not k.dormant]
        names = [kingdom.name for kingdom in kingdoms]
        missing = [name for name in names if orders_of(world, name).text is None]
        verdicts = [
            verdict_on(
                world, name, PostReading() if name in missing else orders_of(world, name).post
            )
            for name in names
        ]
        return Inbox(
            world.turn,
            tuple(verdict for verdict in verdicts if verdict.kingdom not in missing),
            tuple(k.name for k in kingdoms if k.name in missing and k.mode == "player"),
            tuple(repeat for verdict in verdicts for repeat in verdict.repeating),
        )
