"""Carrying out all kingdoms' orders at once, so that none gains by coming first.

Each kingdom's are planned alone, against the world as the turn left it. Then each does what
concerns only itself, and last comes all that touches another kingdom.
"""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from kronika.core import Command, World
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.rulesets.realm.armies.commands.recruitment import RecruitArmy
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.commands.diplomacy import OfferStance, SendBP, SetSupply
from kronika.rulesets.realm.kingdoms.commands.land import ConquerHex
from kronika.rulesets.realm.kingdoms.effects import stance_between
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.post import Letter, OrderLine, read_letter
from kronika.rulesets.realm.orders.state import (
    MessageSent,
    OrderFailed,
    Orders,
    OrdersOpened,
    Wording,
    orders_name,
)
from kronika.rulesets.realm.orders.validation import (
    Disputes,
    Plan,
    attempt,
    hex_sought,
    plan_orders,
    tried,
)

_ABROAD = (SendBP, SetSupply, ConquerHex, OfferStance)


def carry_out_orders(world: World) -> None:
    """The first phase of a turn's end. An order that fails is recorded, and stops nothing."""
    turn = world.turn
    sent = {k.name: world.get(Orders, orders_name(k.name, turn)) for k in world.every(Kingdom)}
    letters = {name: read_letter(o.text) for name, o in sent.items() if o.text is not None}
    if letters and (silent := [name for name in sent if name not in letters]):
        world.note(_("No orders came from: {names}.", names=", ".join(silent)))
    plans = _plan_together(world, letters)
    for plan in plans:
        world.emit(OrdersOpened(plan.kingdom, turn, len(sent[plan.kingdom].versions)))
        for line, command in plan.accepted:
            if not isinstance(command, _ABROAD):
                _carry_out(world, plan.kingdom, line, command)
        for line, wording in plan.refused:
            _fail(world, plan.kingdom, line, wording)
        for message in plan.letter.messages:
            world.emit(MessageSent(plan.kingdom, turn, message.line, message.text))
    for kind in (SendBP, SetSupply, ConquerHex):
        for plan in plans:
            for line, command in plan.accepted:
                if isinstance(command, kind):
                    _carry_out(world, plan.kingdom, line, command)
    _settle_stances(world, plans)


def _plan_together(world: World, letters: Mapping[str, Letter]) -> list[Plan]:
    """A lost dispute frees BP for later lines, which may start another: plan until none is new."""
    disputes = Disputes()
    while True:
        plans = [plan_orders(world, name, letter, disputes) for name, letter in letters.items()]
        commands = [command for plan in plans for _line, command in plan.accepted]
        hexes = Counter(hex for command in commands if (hex := hex_sought(command)))
        names = Counter(fold(c.name) for c in commands if isinstance(c, RecruitArmy))
        wider = Disputes(
            disputes.hexes | {hex for hex, count in hexes.items() if count > 1},
            disputes.names | {n for n, count in names.items() if count > 1 or world.find(Army, n)},
        )
        if wider == disputes:
            return plans
        disputes = wider


def _settle_stances(world: World, plans: list[Plan]) -> None:
    """Between two kingdoms the colder word of the turn counts: war, then peace, then alliance.

    So at war, an offer of peace and one of alliance agree on peace.
    """
    coldness = ("war", "peace", "alliance")
    words: dict[frozenset[str], list[tuple[OrderLine, OfferStance]]] = {}
    for plan in plans:
        for line, command in plan.accepted:
            if isinstance(command, OfferStance):
                pair = frozenset((command.kingdom, command.other))
                words.setdefault(pair, []).append((line, command))
    for spoken in words.values():
        coldest = min((command.stance for _line, command in spoken), key=coldness.index)
        for line, command in sorted(spoken, key=lambda word: word[1].stance != coldest):
            if stance_between(world, command.kingdom, command.other) != coldest:
                word = OfferStance(command.kingdom, command.other, coldest)
                _carry_out(world, command.kingdom, line, word)


def _carry_out(world: World, kingdom: str, line: OrderLine, command: Command[Any]) -> None:
    if trial := attempt(partial(tried, world, command), partial(_fail, world, kingdom, line)):
        world.adopt(trial)


def _fail(world: World, kingdom: str, line: OrderLine, wording: Wording) -> None:
    world.emit(OrderFailed(kingdom, world.turn, line.line, line.text, wording))
