"""Orders that raise, equip and move armies."""

import re
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from kronika.core import Command, Refusal
from kronika.core.errors import wording
from kronika.core.i18n import N_, _
from kronika.core.lazy_text import lazy_join, lazy_text
from kronika.rulesets.realm.armies.commands.care import AppointCommander, PayArrears
from kronika.rulesets.realm.armies.commands.equipment import (
    DiscardResources,
    EquipArmy,
    HandOverResources,
)
from kronika.rulesets.realm.armies.commands.recruitment import DisbandArmy, RecruitArmy
from kronika.rulesets.realm.armies.design import ArmyDesign
from kronika.rulesets.realm.armies.state import Army, Officer, UnitType
from kronika.rulesets.realm.battles.commands.orders import GiveStandingOrders
from kronika.rulesets.realm.battles.order_reader import MAX_ORDERS, parse_orders
from kronika.rulesets.realm.battles.standing_orders import StandingOrders
from kronika.rulesets.realm.battles.state import ArmyOrders
from kronika.rulesets.realm.commanders.commands import DescribeCommander, TransferCommander
from kronika.rulesets.realm.marches.commands import HaltArmy, OrderMarch
from kronika.rulesets.realm.orders.kinds.record import (
    Arguments,
    Commands,
    OrderKind,
)
from kronika.rulesets.realm.orders.kinds.syntax import (
    AT,
    TO,
    WITH,
    arguments_of,
    clauses,
    read_nothing,
)
from kronika.rulesets.realm.orders.name_resolver import Incomplete, NameResolver, needed
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import ALSO, Argument, ParsedOrder

_usual_hint = lazy_text("usual-hint")(lambda code: _(wording(code).hint))
_quote_name = lazy_text("quote-name")(
    lambda: _("If this is a part of the army's name, put the name in quotes.")
)


def _read_standing_orders(names: NameResolver, phrase: Phrase) -> ParsedOrder:
    return ParsedOrder("in-battle", standing=parse_orders(names.world, needed(phrase).tail))


def standing_of(names: NameResolver, order: ParsedOrder) -> StandingOrders:
    """All the standing orders that the army will have."""
    if not order.each(ALSO):
        return order.standing
    kept = names.world.get(ArmyOrders, names.army(order)).orders.orders
    if len(orders := tuple(dict.fromkeys(kept + order.standing.orders))) > MAX_ORDERS:
        raise Refusal.of("many-standing-orders", most=MAX_ORDERS)
    return StandingOrders(orders)


def _march(names: NameResolver, order: ParsedOrder) -> Commands:
    way = names.places(*order.each("via", "place", "goal"))
    yield OrderMarch(names.army(order), needed(way), by_charts=True)


def _hand_over(names: NameResolver, order: ParsedOrder) -> Commands:
    giver = names.find("army", words) if (words := order.words("giver")) else names.army(order)
    taker = names.find("army", order.words("taker"))
    yield HandOverResources(giver, taker, needed(names.resources(order)))


def _read_recruits(names: NameResolver, phrase: Phrase) -> Arguments:
    if phrase.skip("mercenaries|mercenary|najemników|najemnicy"):
        yield Argument("mercenary")
    phrase.skip_marks()
    if (soldiers := phrase.take_number()) is None:
        raise Incomplete
    yield Argument("unit", names.take("unit", phrase), soldiers)
    parts = phrase.clauses(
        name="as|named|called|jako|o nazwie", place=AT, resource=WITH, tactic="tactic|taktyka"
    )
    parts[""].end()
    yield from [Argument("name", parts["name"].text)] if parts["name"] else ()
    yield from arguments_of("place", parts["place"])
    yield from arguments_of("resource", parts["resource"])
    yield from (Argument("tactic", item.text) for item in parts["tactic"].items())


def _recruit(names: NameResolver, order: ParsedOrder) -> Commands:
    soldiers = needed(order.each("unit"))[0]
    unit = names.find("unit", soldiers.words)
    try:
        if len(places := names.places(*order.each("place"))) > 1:
            raise Incomplete
        design = ArmyDesign(soldiers.count, unit=unit, resources=names.resources(order))
    except Refusal as refusal:
        if order.words("name"):
            hint = refusal.values.get("hint", _usual_hint(refusal.code))
            refusal.advising(lazy_join(" ", hint, _quote_name()))
        raise
    # Others see an army's name from afar, so it is not made from a secret one.
    stem = unit if names.world.get(UnitType, unit).public else names.name
    name = names.recruit_name(order.words("name"), stem)
    hired = order.kind == "hire" or bool(order.each("mercenary"))
    tactics = tuple(one.words for one in order.each("tactic"))
    yield RecruitArmy(name, names.name, design, hired, places[0] if places else names.home, tactics)


def _check_muster(names: NameResolver, command: RecruitArmy, _earlier: object) -> None:
    if command.hex and command.hex not in (names.kingdom.hexes or names.camps):
        raise Refusal.of("bad-muster", hex=command.hex)


def _read_commander(_names: NameResolver, phrase: Phrase) -> Arguments:
    parts = phrase.clauses(rank="as commander|as its commander|na dowódcę|dowódcą")
    parts["rank"].end()
    yield Argument("name", needed(parts[""]).text)


def _appoint(names: NameResolver, order: ParsedOrder) -> Commands:
    """A new commander has no bonus. One who leads another of the kingdom's armies brings his."""
    army, name = names.world.get(Army, names.army(order)), needed(order.words("name"))
    if re.search(r"(?:\+|(?<!\w)[-−])\s*[0-9]", name):
        raise Refusal.of("commander-bonus")
    own = [names.world.get(Army, enlisted.army) for enlisted in names.kingdom.armies]
    free = (one for one in names.world.every(Army) if one.gone and one.officer != Officer())
    own = [*(one for one in free if one.kingdom == names.name), *own]
    posts = {one.commander_name: one.name for one in (*own, army) if one.commander_name}
    found = (words := Phrase(name)).take_name(posts)
    former = names.world.get(Army, found[0]) if found and not words else None
    if former and former.name != army.name and former.officer != Officer():
        yield TransferCommander(former.name, army.name)
        return
    leaders = {one.person: one.person for one in names.kingdom.leaders if one.role}
    leader = None if former else (words := Phrase(name)).take_name(leaders)
    if leader and not words:
        yield DescribeCommander(army.name, leader[0])
        return
    bonus = former.commander if former else 0
    if army.commander > bonus:
        lost = _("The last commander's bonus of {bonus} goes with him.", bonus=army.commander)
        names.world.note(lost)
    yield AppointCommander(army.name, bonus, former.commander_name if former else name)
    if former and former.name != army.name:
        names.world.note(_("{army} is left without a commander.", army=former.name))
        yield AppointCommander(former.name, 0)


def _recruits(id: str, verbs: str, usage: str) -> OrderKind:
    name = attrgetter("name")
    return OrderKind(id, verbs, usage, _read_recruits, _recruit, check=_check_muster, new_army=name)


def _bare(
    id: str, verbs: str, usage: str, command: Callable[[str], Command[Any]], settles: str = ""
) -> OrderKind:
    """One that names an army, and nothing more."""
    return OrderKind(
        id,
        verbs,
        usage,
        read_nothing,
        lambda names, o: [command(names.army(o))],
        "required",
        settles=settles,
    )


FIRST = (
    OrderKind("heading", "", "", read_nothing, lambda names, order: ()),
    OrderKind(
        "march",
        "march|move|go|marsz|maszeruj|maszeruje|maszerują|ruch|idź|idzie|idą|przesuń",
        N_("ARMY: march to HEX via HEX"),
        clauses("place", goal="to|do|na", via="via|through|przez"),
        _march,
        army="required",
        settles="way",
        one_for_each=attrgetter("army"),
    ),
    _bare("halt", "halt|stop|stój|stać|postój|zatrzymaj", N_("ARMY: halt"), HaltArmy, "way"),
    OrderKind(
        "in-battle",
        "in battle|battle|standing orders|standing orders for|w bitwie|bitwa|rozkazy stałe"
        "|stałe rozkazy",
        N_("ARMY: in battle: cautious; withdraw under 5 HP"),
        _read_standing_orders,
        lambda names, order: [GiveStandingOrders(names.army(order), "", standing_of(names, order))],
        army="required",
        settles="conduct",
        one_for_each=attrgetter("army"),
    ),
    OrderKind(
        "equip",
        "equip|buy|wyposaż|wyposażenie|kup",
        N_("ARMY: equip with RESOURCE, RESOURCE"),
        clauses("resource", skip=f"{WITH}|w|we"),
        lambda names, order: [EquipArmy(names.army(order), needed(names.resources(order)))],
        army="required",
    ),
    OrderKind(
        "discard",
        "discard|porzuć",
        N_("ARMY: discard RESOURCE"),
        clauses("resource"),
        lambda names, order: [DiscardResources(names.army(order), needed(names.resources(order)))],
        army="required",
    ),
    OrderKind(
        "hand-over",
        "hand over|give|przekaż|oddaj",
        N_("ARMY: hand over RESOURCE to ARMY"),
        clauses("resource", giver="from|od|z", taker=TO),
        _hand_over,
        army="optional",
    ),
    _bare(
        "pay-arrears",
        "pay arrears|pay arrears of|pay arrears to|pay|spłać zaległości|zapłać zaległości"
        "|zaległości|zaległy żołd|spłać|zapłać",
        N_("ARMY: pay arrears"),
        PayArrears,
    ),
    _bare("disband", "disband|rozwiąż|rozwiązuję|rozpuść", N_("ARMY: disband"), DisbandArmy),
    _recruits(
        "recruit",
        "recruit|raise|zaciąg|zaciągnij|zaciągam|rekrutuj|rekrutuję|rekrutacja|zrekrutuj|werbuj",
        N_("recruit 100 UNIT as NAME in PLACE with RESOURCE"),
    ),
    _recruits("hire", "hire|najmij|wynajmij|najmuję", N_("hire 100 UNIT as NAME in PLACE")),
)
LATER = (
    OrderKind(
        "appoint",
        "appoint|appoint commander|new commander|mianuj|mianuj dowódcę|nowy dowódca",
        N_("ARMY: appoint commander NAME"),
        _read_commander,
        _appoint,
        army="required",
        settles="command",
    ),
)
