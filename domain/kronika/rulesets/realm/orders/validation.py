"""The one validation of orders, which serves both the checker and the turn's end."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import msgspec

from kronika.core import (
    Aggregate,
    Command,
    HouseRule,
    KronikaError,
    NotKnown,
    Origin,
    Refusal,
    World,
)
from kronika.core.i18n import LANGUAGES, N_, Language, _, speaking
from kronika.core.names import fold
from kronika.rulesets.realm.armies.commands.recruitment import RecruitArmy
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.commands.orders import GiveStandingOrders
from kronika.rulesets.realm.kingdoms.commands.diplomacy import OfferStance
from kronika.rulesets.realm.kingdoms.commands.land import ClaimHexes, ConquerHex
from kronika.rulesets.realm.kingdoms.rules import Count
from kronika.rulesets.realm.land.labels import neighbours
from kronika.rulesets.realm.marches.commands import OrderMarch
from kronika.rulesets.realm.marches.exploration import ExploreHex
from kronika.rulesets.realm.orders.name_resolver import Desk
from kronika.rulesets.realm.orders.post import Letter, OrderLine
from kronika.rulesets.realm.orders.reader import read_order
from kronika.rulesets.realm.orders.state import Wording

T = TypeVar("T")

EXPLORATIONS: HouseRule[int] = HouseRule(
    "realm.explorations", Origin.RULING, N_("hexes that orders may explore in a turn"), Count, 3
)


class Disputes(msgspec.Struct, frozen=True):
    """What only the turn's end can know: hexes and army names that several kingdoms want."""

    hexes: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()  # folded


class Plan(msgspec.Struct):
    """What one kingdom's orders would do, if it were alone in the world."""

    kingdom: str
    letter: Letter
    accepted: list[tuple[OrderLine, Command[Any]]] = []
    refused: list[tuple[OrderLine, Wording]] = []
    remarks: list[tuple[OrderLine, str]] = []
    treasury: int = 0  # after them


def attempt(action: Callable[[], T], refused: Callable[[Wording], None]) -> T | None:
    """Run something that leaves no trace if it fails. A failure is worded in every language."""
    try:
        return action()
    except KronikaError:
        refused(tuple((language, _refusal(action, language)) for language in LANGUAGES))
        return None


def _refusal(action: Callable[[], object], language: Language) -> str:
    with speaking(language):
        try:
            action()
        except KronikaError as error:
            return str(error)
    raise AssertionError("a refusal cannot depend on the language")


def tried(world: World, command: Command[Any]) -> World:
    """A scratch world on which the command has been played."""
    trial = world.scratch()
    command.resolve(trial).decide(trial)
    return trial


def plan_orders(world: World, kingdom: str, letter: Letter, disputes: Disputes) -> Plan:
    """Try each line in turn, on a world from which all other armies are missing."""

    def foreign(thing: Aggregate) -> bool:
        return isinstance(thing, Army) and fold(thing.kingdom or "") != fold(kingdom)

    desk, plan = Desk(world.scratch(foreign), kingdom, disputes.names), Plan(kingdom, letter)
    for line in letter.orders:

        def refuse(wording: Wording, line: OrderLine = line) -> None:
            plan.refused.append((line, wording))

        read = partial(_read, desk, desk.heading, line.text)
        commands = attempt(partial(_if_known, plan, line, read), refuse)
        for command in commands or ():
            play = partial(_try, desk, plan, disputes, command)
            if trial := attempt(partial(_if_known, plan, line, play), refuse):
                desk.remarks += (*trial.notes, *_replaced(plan, command))
                plan.accepted.append((line, command))
                # No line builds on what takes effect after every kingdom's other orders, nor on
                # what explorers will find: its check would tell of that beforehand.
                if not isinstance(command, ConquerHex | OfferStance | ExploreHex):
                    desk.world.adopt(trial)
        if commands is not None and desk.remarks:
            plan.remarks.append((line, " ".join(dict.fromkeys(desk.remarks))))
        desk.remarks.clear()
    plan.treasury = desk.kingdom.treasury
    return plan


def hex_sought(command: Command[Any]) -> str | None:
    if isinstance(command, ClaimHexes):
        return command.hexes[0]
    return command.hex if isinstance(command, ConquerHex) else None


def _if_known(plan: Plan, line: OrderLine, action: Callable[[], T]) -> T | None:
    """Checked from a kingdom's own knowledge, an order that reaches past it is no mistake."""
    try:
        return action()
    except NotKnown:
        remark = _(
            "This cannot be checked from what the kingdom knows. It is tried at the turn's end."
        )
        if (line, remark) not in plan.remarks:
            plan.remarks.append((line, remark))
        return None


def _read(desk: Desk, heading: str, text: str) -> Sequence[Command[Any]]:
    """A refused line is read once in each language, and always under the same heading."""
    desk.heading = heading
    return read_order(desk, text)


def _try(desk: Desk, plan: Plan, disputes: Disputes, command: Command[Any]) -> World:
    if isinstance(command, RecruitArmy):
        _check_muster(desk, command.hex)
    elif isinstance(command, ExploreHex):
        _check_exploration(desk, plan, command.hex)
    elif isinstance(command, ConquerHex | OfferStance) and command in _commands(plan):
        raise Refusal.of("order-twice")
    trial = tried(desk.world, command)
    if (hex := hex_sought(command)) in disputes.hexes:
        raise Refusal.of("hex-contested", hex=hex)
    return trial


def _replaced(plan: Plan, command: Command[Any]) -> list[str]:
    """An army has one march and one set of standing orders."""
    if not isinstance(command, OrderMarch | GiveStandingOrders):
        return []
    lines = [
        line.line
        for line, earlier in plan.accepted
        if isinstance(earlier, type(command)) and earlier.army == command.army
    ]
    return [_("This replaces the order in line {line}.", line=line) for line in lines[-1:]]


def _commands(plan: Plan) -> list[Command[Any]]:
    return [command for _line, command in plan.accepted]


def _army_hexes(desk: Desk) -> set[str]:
    armies = (desk.world.get(Army, troop.army) for troop in desk.kingdom.armies)
    return {army.hex for army in armies if army.hex}


def _check_muster(desk: Desk, hex: str | None) -> None:
    if hex and hex not in (desk.kingdom.hexes or _army_hexes(desk)):
        raise Refusal.of("bad-muster", hex=hex)


def _check_exploration(desk: Desk, plan: Plan, hex: str) -> None:
    if {hex, *neighbours(desk.world, hex)}.isdisjoint({*desk.kingdom.hexes, *_army_hexes(desk)}):
        raise Refusal.of("too-far", hex=hex)
    done = sum(isinstance(command, ExploreHex) for command in _commands(plan))
    if done >= (most := desk.world.rule(EXPLORATIONS)):
        raise Refusal.of("explore-limit", most=most, rule=EXPLORATIONS.id)
