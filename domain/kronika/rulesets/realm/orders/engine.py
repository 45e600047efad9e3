"""Carrying out all kingdoms' orders at once, so that none gains by coming first.

Each kingdom's are planned alone, against the world as the turn left it. Then each does what
concerns only itself, and last comes all that touches another kingdom.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from kronika.core import KronikaError, World
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.effects import stance_between
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.events import (
    LineLeftUnclear,
    MessageSent,
    OrderFailed,
    OrderRepeated,
    OrdersEvent,
    OrderSkipped,
    OrdersOpened,
)
from kronika.rulesets.realm.orders.kinds import OrderPhase
from kronika.rulesets.realm.orders.plans import Contested, OrdersPlan, PlannedOrder, tried
from kronika.rulesets.realm.orders.reader import plan_post
from kronika.rulesets.realm.orders.readings import Failure, ParsedOrder, PostReading, ReadLine
from kronika.rulesets.realm.orders.rulings import messages_of
from kronika.rulesets.realm.orders.state import REPEATED, Orders, orders_of, origin_of, repeats_of
from kronika.rulesets.realm.pacts.commands import ShareBlame


def carry_out_orders(world: World) -> None:
    """The first phase of a turn's end. An order that fails is recorded, and stops nothing."""
    before, world.events_only = world.events_only, True
    _carry_out_all(world)
    world.events_only = before


def _carry_out_all(world: World) -> None:
    kingdoms = world.every(Kingdom)
    every = {one.name: orders_of(world, one.name) for one in kingdoms if not one.dormant}
    for name in (k.name for k in kingdoms if k.dormant and orders_of(world, k.name).text):
        world.note(_("{kingdom} is dormant, so its orders were not carried out.", kingdom=name))
    awaited = [kingdom.name for kingdom in kingdoms if kingdom.mode == "player"]
    sent = {name: orders for name, orders in every.items() if orders.text is not None}
    if sent and (silent := [name for name in awaited if name not in sent]):
        world.note(_("No orders came from: {names}.", names=", ".join(silent)))
    if unclear := _unclear_lines(plans := _plan_together(world, every)):
        world.note(_("Unclear lines were not carried out: {lines}.", lines=unclear))
    for plan in plans:
        _do_at_home(world, plan, every[plan.kingdom])
    abroad = (
        phase for phase in OrderPhase if phase not in (OrderPhase.AT_HOME, OrderPhase.STANCES)
    )
    for kingdom, planned in _in_phase(plans, *abroad):
        _carry_out(world, kingdom, planned)
    _settle_stances(world, (planned for _kingdom, planned in _in_phase(plans, OrderPhase.STANCES)))


def plan_turn(world: World, kingdom: str, post: PostReading, contested: Contested) -> OrdersPlan:
    """A post's lines, and after them what the kingdom repeats every turn."""
    plan = plan_post(world, kingdom, post, contested)
    plan.add_repeats()
    return plan


def _unclear_lines(plans: list[OrdersPlan]) -> str:
    lines = {
        plan.kingdom: dict.fromkeys(str(at.line) for at, meaning in plan.lines if meaning.doubts)
        for plan in plans
    }
    return "; ".join(f"{name} ({', '.join(found)})" for name, found in lines.items() if found)


def _do_at_home(world: World, plan: OrdersPlan, orders: Orders) -> None:
    kingdom, turn = plan.kingdom, world.turn
    if orders.text is not None:
        world.emit(OrdersOpened(kingdom, turn, len(orders.versions)))
    for _kingdom, planned in _in_phase([plan], OrderPhase.AT_HOME):
        _carry_out(world, kingdom, planned)
    for line, failure in plan.refused:
        world.emit(_failed(world, kingdom, line, failure, plan.order_behind(line, failure)))
    for line, order in plan.skipped:
        world.emit(OrderSkipped(kingdom, turn, line.line, line.text, order))
    undone = {id(line) for line, _why in (*plan.refused, *plan.skipped)}
    for line, meaning in plan.lines:
        if meaning.doubts:
            world.emit(LineLeftUnclear(kingdom, turn, line.line, line.text, meaning.doubts))
        if line.line == REPEATED and id(line) not in undone:
            world.emit(OrderRepeated(kingdom, turn, meaning.orders[0]))
    for message in messages_of(orders.post) if orders.text is not None else ():
        world.emit(MessageSent(kingdom, turn, message.line, message.text))


def _failed(
    world: World, kingdom: str, line: ReadLine, failure: Failure, order: ParsedOrder | None = None
) -> OrdersEvent:
    if line.line == REPEATED:
        return OrderRepeated(kingdom, world.turn, line.meanings[0].orders[0], failure)
    return OrderFailed(kingdom, world.turn, line.line, line.text, failure, order)


def _in_phase(plans: list[OrdersPlan], *phases: OrderPhase) -> list[tuple[str, PlannedOrder]]:
    every = [(plan.kingdom, planned) for plan in plans for planned in plan.accepted]
    return [one for phase in phases for one in every if one[1].kind.phase is phase]


def _plan_together(world: World, every: Mapping[str, Orders]) -> list[OrdersPlan]:
    """A lost contest frees BP for later lines, which may start another: plan until none is new."""
    posts = {
        name: PostReading() if orders.text is None else orders.post
        for name, orders in every.items()
        if orders.text is not None or repeats_of(world, name)
    }
    contested = Contested()
    while True:
        plans = [plan_turn(world, name, post, contested) for name, post in posts.items()]
        wants = [(one.kind, one.command) for plan in plans for one in plan.accepted]
        hexes = Counter(kind.seeks_hex(command) for kind, command in wants if kind.seeks_hex)
        names = Counter(fold(kind.new_army(command)) for kind, command in wants if kind.new_army)
        wider = Contested(
            contested.hexes | {hex for hex, count in hexes.items() if count > 1},
            contested.names | {n for n, count in names.items() if count > 1 or world.find(Army, n)},
        )
        if wider == contested:
            return plans
        contested = wider


def _settle_stances(world: World, offers: Iterable[PlannedOrder]) -> None:
    """Between two kingdoms the colder word of the turn counts: war, then peace, then alliance.

    So at war, an offer of peace and one of alliance agree on peace.
    """
    coldness = ("war", "peace", "alliance")
    words: dict[frozenset[str], list[PlannedOrder]] = {}
    for offer in offers:
        words.setdefault(frozenset((offer.command.kingdom, offer.command.other)), []).append(offer)
    for spoken in words.values():
        coldest = min((offer.command.stance for offer in spoken), key=coldness.index)
        for line, kind, word in sorted(spoken, key=lambda offer: offer.command.stance != coldest):
            if stance_between(world, word.kingdom, word.other) != coldest:
                _carry_out(
                    world, word.kingdom, PlannedOrder(line, kind, replace(word, stance=coldest))
                )
            elif word.stance == "war":
                blame = ShareBlame(word.kingdom, word.other)
                _carry_out(world, word.kingdom, PlannedOrder(line, kind, blame))


def _carry_out(world: World, kingdom: str, planned: PlannedOrder) -> None:
    line, _kind, command = planned
    try:
        world.priced(lambda part: part.adopt(tried(part, command)), origin_of(kingdom, line))
    except KronikaError as error:
        world.emit(_failed(world, kingdom, line, Failure.of(error)))
