"""What special edicts come to at a turn's end."""

from typing import NamedTuple

from msgspec.structs import replace

from kronika.core import Trace, World, total
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.edicts import events, rules, ties, trade
from kronika.rulesets.realm.edicts.dice import EdictDice
from kronika.rulesets.realm.edicts.limits import haste_of
from kronika.rulesets.realm.edicts.state import Dealings, Due, Level, TradeRoute
from kronika.rulesets.realm.kingdoms.effects import change_unrest, hostile, receive
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, row_of
from kronika.rulesets.realm.kingdoms.settlements import buildings_of, settlement_trace
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Kingdom, Settlement
from kronika.rulesets.realm.lasting.engine import end_effect, give_effect
from kronika.rulesets.realm.lasting.state import Effect


class _Disgrace(NamedTuple):
    """Each is a number of dice and their sides."""

    infamy: tuple[int, int]
    unrest: tuple[int, int]


# For attacking a partner: when the Loyalty check passes, and when it fails.
_ATTACKS: dict[Level, tuple[_Disgrace, _Disgrace]] = {
    "embassy": (_Disgrace((1, 1), (0, 1)), _Disgrace((1, 1), (1, 1))),
    "treaty": (_Disgrace((1, 2), (1, 2)), _Disgrace((1, 4), (1, 4))),
    "alliance": (_Disgrace((1, 4), (1, 4)), _Disgrace((2, 4), (2, 4))),
}
_HALF_HEXES_A_POINT = 20
_PROFIT_DIE = 4
_ESTABLISHED = 2  # checks passed


def settle_edicts(world: World) -> None:
    """After the orders and the battles, and before any income."""
    for kingdom in world.every(Kingdom):
        name, dealings = kingdom.name, world.get(Dealings, kingdom.name)
        if dealings.is_empty() or kingdom.mode == "dormant":
            continue
        envoys, merchants = (EdictDice(world, name, why) for why in ("diplomacy", "trade-route"))
        for due in dealings.dues:
            _settle(world, name, due, envoys)
        _mind_guests(world, kingdom, envoys)
        for route in dealings.routes:
            _follow(world, world.get(Kingdom, name), route, merchants)
        left = world.get(Dealings, name)
        settled = events.EdictsSettled(name, world.turn, haste_of(world, kingdom))
        if settled.evolve(left) != left:
            world.emit(settled)
        ties.renew_benefits(world, name)


def _settle(world: World, name: str, due: Due, dice: EdictDice) -> None:
    other = due.kingdom
    if due.what == "envoys":
        price = rules.ENVOYS.gives(dice.roll(1, world.rule(rules.ENVOYS)))
        receive(world, name, -price.value, "diplomacy", other, (price,))
        return
    passed = dice.passes("loyalty", other)
    if due.what == "attack":
        disgrace = _ATTACKS[due.level][not passed]
        ties.change_repute(world, name, "infamy", dice.roll(*disgrace.infamy))
        change_unrest(world, name, dice.roll(*disgrace.unrest), "diplomacy", other)
    elif due.level != "embassy":
        change_unrest(world, name, 1 if passed else 2, "diplomacy", other)
    elif passed and (tie := ties.tie_between(world, name, other)) and tie.level == "embassy":
        ties.set_tie(world, name, other, None, "left")


def _mind_guests(world: World, kingdom: Kingdom, dice: EdictDice) -> None:
    """An ally's army is unwelcome, unless its host is at war and so has called for help."""
    for tie in world.get(Dealings, kingdom.name).ties:
        roster = world.get(Kingdom, tie.kingdom).armies if tie.level == "alliance" else ()
        if any(world.get(Army, one.army).hex in kingdom.hexes for one in roster):
            at_war = any(hostile(world, kingdom.name, one.name) for one in world.every(Kingdom))
            if not (at_war or dice.passes("loyalty", tie.kingdom)):
                change_unrest(world, kingdom.name, dice.roll(1, 2), "diplomacy", tie.kingdom)


def _follow(world: World, kingdom: Kingdom, route: TradeRoute, dice: EdictDice) -> None:
    name, town = kingdom.name, kingdom.settlement_at(route.origin)
    if town is None:
        trade.end_route(world, name, route, "lost")
    elif route.until is None:
        if route.arrives <= world.turn:
            _arrive(world, kingdom, town, route, dice)
    elif route.until < world.turn:
        trade.end_route(world, name, route, "expired")
    else:
        _count_wares(world, kingdom, town, route)
        if world.rule(rules.YEARLY_TRADE):
            _pay_out(world, name, route)


def _arrive(
    world: World, kingdom: Kingdom, town: Settlement, route: TradeRoute, dice: EdictDice
) -> None:
    name, far = kingdom.name, route.half_hexes // _HALF_HEXES_A_POINT
    beyond = route.half_hexes // 2 - len(kingdom.hexes)
    beyond = max(0, -beyond if world.rule(rules.PRINTED_LENGTH) else beyond)
    good, bad = (
        settlement_trace(world, kingdom, town, id) for id in ("productivity", "corruption")
    )
    terms = rules.MARKET.gives(total(good) - total(bad)), rules.ROUTE_LENGTH.gives(-far - beyond)
    haste = haste_of(world, kingdom) if route.haste is None else route.haste
    extra = (*terms, rules.TWO_EDICTS.gives(haste))
    passes = sum(dice.passes(attribute, route.market, extra) for attribute in ATTRIBUTES)
    lasts = passes >= _ESTABLISHED
    each = far * lasts + dice.roll(min(passes, _ESTABLISHED), _PROFIT_DIE)
    profit = each * (route.invested // world.rule(rules.TRADE_STAKE))
    route = replace(route, until=world.turn + rules.YEAR - 1 if lasts else None, profit=profit)
    world.emit(events.CaravanArrived(name, route, passes))
    _pay_out(world, name, route)
    if passes in (0, len(ATTRIBUTES)):
        ties.change_repute(world, name, "fame", 1 if passes else -1)
    if lasts:
        gain = (("economy", passes - 1),)
        give_effect(
            world, kingdom, Effect(route.kind, gain, route.until, rule=rules.TRADE_KINDS.id)
        )
        _count_wares(world, kingdom, town, route)
    else:
        change_unrest(world, name, int(not passes), "trade-route", route.market)
        trade.end_route(world, name, route, "failed")


def _pay_out(world: World, name: str, route: TradeRoute) -> None:
    trace: Trace = (rules.TRADE_KINDS.gives(route.profit, route.kind),)
    for id, row, count in buildings_of(world, world.get(Kingdom, name)):
        room = 2 * route.profit - total(trace)  # they double it at most
        if more := min(room, route.profit * row.trade_percent * count // 100):
            trace += (BUILDINGS.gives(more, id),)
    receive(world, name, total(trace), "trade-route", route.market, trace)


def _count_wares(world: World, kingdom: Kingdom, town: Settlement, route: TradeRoute) -> None:
    bonus = trade.wares_bonus(world, kingdom, town, row_of(world, rules.TRADE_KINDS, route.kind))
    due = Effect(route.kind, (("economy", bonus),), route.until, rule=rules.WARES.id)
    if bonus and due not in kingdom.effects:
        give_effect(world, kingdom, due)
    for effect in kingdom.effects if not bonus else ():
        if effect.key == due.key:
            end_effect(world, kingdom, effect)
