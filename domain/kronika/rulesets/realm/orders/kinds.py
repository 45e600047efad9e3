"""Each kind of order, as one record. Its id and its roles are stored, and so are permanent."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from kronika.core import Command, Refusal
from kronika.core.errors import wording
from kronika.core.i18n import N_, _
from kronika.core.lazy_text import lazy_join, lazy_text
from kronika.rulesets.realm.armies.commands.care import PayArrears
from kronika.rulesets.realm.armies.commands.equipment import (
    DiscardResources,
    EquipArmy,
    HandOverResources,
)
from kronika.rulesets.realm.armies.commands.recruitment import DisbandArmy, RecruitArmy
from kronika.rulesets.realm.armies.design import ArmyDesign
from kronika.rulesets.realm.battles.commands.orders import GiveStandingOrders
from kronika.rulesets.realm.battles.order_reader import parse_orders
from kronika.rulesets.realm.kingdoms.commands.diplomacy import OfferStance, SendBP, SetSupply
from kronika.rulesets.realm.kingdoms.commands.government import IssueEdict
from kronika.rulesets.realm.kingdoms.commands.land import ClaimHexes, ConquerHex
from kronika.rulesets.realm.kingdoms.commands.works import BuildWorks, FoundSettlement
from kronika.rulesets.realm.kingdoms.state import Stance
from kronika.rulesets.realm.land.labels import neighbours
from kronika.rulesets.realm.marches.commands import ExploreHex, HaltArmy, OrderMarch
from kronika.rulesets.realm.orders.name_resolver import Incomplete, NameResolver, needed
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder
from kronika.rulesets.realm.orders.rules import EXPLORATIONS

Arguments = Iterable[Argument]
Commands = Iterable[Command[Any]]

_TO = "to|→|do|dla|na"
_AT = "in|at|on|w|we|na"
_WITH = "with|z|ze"
_ANY_LABEL = r"[0-9][0-9./x-]{3,}"

_usage = lazy_text("order-usage")(lambda id: _(KINDS[id].usage))
_usual_hint = lazy_text("usual-hint")(lambda code: _(wording(code).hint))
_quote_name = lazy_text("quote-name")(
    lambda: _("If this is a part of the army's name, put the name in quotes.")
)


class OrderPhase(Enum):
    """When an order is carried out. Each phase is over for all kingdoms before the next begins."""

    AT_HOME = auto()
    GIFTS = auto()
    SUPPLIES = auto()
    CONQUESTS = auto()
    STANCES = auto()


class OrderKind(NamedTuple):
    id: str
    verbs: str  # parted by bars
    usage: str  # an `N_` message: its example in the template
    # Cuts what follows the verb into roles, when the post is submitted.
    read: Callable[[NameResolver, Phrase], Arguments | ParsedOrder]
    # Looks their names up, when the turn ends.
    commands: Callable[[NameResolver, ParsedOrder], Commands]
    army: Literal["none", "optional", "required"] = "none"
    phase: OrderPhase = OrderPhase.AT_HOME
    # Refuses what only the game master may do. It also gets this kind's earlier commands.
    check: Callable[[NameResolver, Any, Sequence[Any]], None] | None = None
    # No line builds on what takes effect after every kingdom's other orders, nor on what
    # explorers will find: its check would tell of that beforehand.
    seen_by_later_lines: bool = True
    # What a command conflicts with: an earlier one for the same thing, which it replaces;
    # another kingdom's for the same hex, which neither gets; or another army of the same name.
    one_for_each: Callable[[Any], Hashable] | None = None
    seeks_hex: Callable[[Any], str] | None = None
    new_army: Callable[[Any], str] | None = None

    def parse(self, names: NameResolver, rest: Phrase, army: str, heading: str) -> ParsedOrder:
        """`army` is the one that the line names, and `heading` the one that it stands under."""
        try:
            read = self.read(names, rest)
            order = read if isinstance(read, ParsedOrder) else ParsedOrder(self.id, tuple(read))
        except Incomplete:
            raise self.incomplete() from None
        if army or (heading and self.army != "none"):
            subject = Argument("army" if army else "heading", army or heading)
            return replace(order, arguments=(subject, *order.arguments))
        return order

    def commands_of(self, names: NameResolver, order: ParsedOrder) -> list[Command[Any]]:
        try:
            if order.words("army"):  # it must exist, even where the order has no use for it
                names.army(order)
            return list(self.commands(names, order))
        except Incomplete:
            raise self.incomplete() from None

    def incomplete(self) -> Refusal:
        return Refusal.of("incomplete", usage=_usage(self.id))


def _arguments(role: str, phrase: Phrase) -> Iterator[Argument]:
    """Resources are a list, such as "armour, 2 siege engines". Any other role is kept whole."""
    if role == "resource":
        for item in phrase.items():
            item.skip_marks()
            many = item.take_number()
            yield Argument(role, item.typed, 1 if many is None else many)
    elif phrase:
        yield Argument(role, phrase.typed)


def _clauses(
    first: str, skip: str = "", **openers: str
) -> Callable[[NameResolver, Phrase], Arguments]:
    """Reads the role `first`, and each other role after the words that open it."""

    def read(_names: NameResolver, phrase: Phrase) -> Arguments:
        phrase.skip(skip)
        for role, part in phrase.clauses(**openers).items():
            yield from _arguments(role or first, part)

    return read


def _read_nothing(_names: NameResolver, phrase: Phrase) -> Arguments:
    phrase.end()
    return ()


def _read_standing_orders(names: NameResolver, phrase: Phrase) -> ParsedOrder:
    return ParsedOrder("in-battle", standing=parse_orders(names.world, needed(phrase).tail))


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
        name="as|named|called|jako|o nazwie", place=_AT, resource=_WITH, tactic="tactic|taktyka"
    )
    parts[""].end()
    yield from [Argument("name", parts["name"].text)] if parts["name"] else ()
    yield from _arguments("place", parts["place"])
    yield from _arguments("resource", parts["resource"])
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
    name = names.recruit_name(order.words("name"), unit)
    hired = order.kind == "hire" or bool(order.each("mercenary"))
    tactics = tuple(one.words for one in order.each("tactic"))
    yield RecruitArmy(name, names.name, design, hired, places[0] if places else names.home, tactics)


def _check_muster(names: NameResolver, command: RecruitArmy, _earlier: object) -> None:
    if command.hex and command.hex not in (names.kingdom.hexes or names.camps):
        raise Refusal.of("bad-muster", hex=command.hex)


def _check_exploration(names: NameResolver, command: ExploreHex, earlier: Sequence[Any]) -> None:
    around = {command.hex, *neighbours(names.world, command.hex)}
    if around.isdisjoint({*names.kingdom.hexes, *names.camps}):
        raise Refusal.of("too-far", hex=command.hex)
    if len(earlier) >= (most := names.world.rule(EXPLORATIONS)):
        raise Refusal.of("explore-limit", most=most, rule=EXPLORATIONS.id)


def _only_once(_names: NameResolver, command: object, earlier: Sequence[Any]) -> None:
    if command in earlier:
        raise Refusal.of("order-twice")


def _each_hex(
    command: Callable[[str, str], Command[Any]], names: NameResolver, order: ParsedOrder
) -> Commands:
    return (command(names.name, label) for label in needed(names.places(*order.each("place"))))


def _read_works(_names: NameResolver, phrase: Phrase) -> Arguments:
    parts = phrase.clauses(place=f"{_AT}|przez|through")
    yield from _arguments("place", parts["place"])
    for item in parts[""].items():
        words = item.text.split()
        labels = [word for word in words if re.fullmatch(_ANY_LABEL, word)]
        yield from _arguments("hexes", Phrase(" ".join(labels)))
        work = Phrase(" ".join(word for word in words if word not in labels))
        work.skip("a|an")
        many = work.take_number()
        if work:
            yield Argument("work", work.text, 1 if many is None else many)


def _build(names: NameResolver, order: ParsedOrder) -> Commands:
    places = names.places(*order.each("place"))
    places += tuple(label for hexes in order.each("hexes") for label in names.places(hexes))
    return (BuildWorks(names.name, w.words, places, w.count) for w in needed(order.each("work")))


def _read_settlement(_names: NameResolver, phrase: Phrase) -> Arguments:
    found = re.fullmatch(
        rf"(.{{1,80}}?)[\s,:]++(?:(?:{_AT})\s+)?(?:he(?:x|ksie)\s+)?({_ANY_LABEL}?)[.!]*",
        phrase.tail,
        re.I,
    )
    name, place = needed(found).groups()
    return Argument("name", Phrase(name).text), Argument("hex", place)


def _read_level(_names: NameResolver, phrase: Phrase) -> Arguments:
    while phrase.skip_marks() or phrase.skip("to|na|level|poziom|→"):
        pass
    yield Argument("level", needed(phrase).text)


def _issue_edict(names: NameResolver, order: ParsedOrder) -> Commands:
    yield IssueEdict(names.name, order.kind, order.words("level"))


def _read_gift(_names: NameResolver, phrase: Phrase) -> Arguments | ParsedOrder:
    """To send anything but BP is to supply it."""
    goods, taker = phrase.clauses(taker=_TO).values()
    to = Argument("kingdom", needed(taker).typed)
    if amount := re.fullmatch(r"([0-9]{1,9}) ?(?:bp|pb)?", goods.text, re.I):
        return to, Argument("bp", count=int(amount[1]))
    resources = tuple(_arguments("resource", goods))
    return ParsedOrder("supply" if resources else "send", (to, *resources))


def _send(names: NameResolver, order: ParsedOrder) -> Commands:
    taker = names.find("kingdom", order.words("kingdom"))
    yield SendBP(names.name, taker, needed(order.each("bp"))[0].count)


def _read_supply(_names: NameResolver, phrase: Phrase) -> Arguments:
    first, taker, goods = phrase.clauses(taker=_TO, goods=f"{_WITH}|w").values()
    yield from _arguments("kingdom", taker or first)
    yield from _arguments("resource", first if taker else goods)


def _supply(names: NameResolver, order: ParsedOrder) -> Commands:
    taker = names.find("kingdom", order.words("kingdom"))
    resources = tuple(resource for resource, _count in needed(names.resources(order)))
    yield SetSupply(taker, resources, names.name, stop=order.kind == "stop-supply")


def _stance(stance: Stance, verbs: str, usage: str) -> OrderKind:
    return OrderKind(
        stance,
        verbs,
        usage,
        _clauses("kingdom", skip=f"on|against|to|przeciw|przeciwko|{_WITH}"),
        lambda names, order: [
            OfferStance(names.name, names.find("kingdom", order.words("kingdom")), stance)
        ],
        phase=OrderPhase.STANCES,
        check=_only_once,
        seen_by_later_lines=False,
    )


def _recruits(id: str, verbs: str, usage: str) -> OrderKind:
    name = attrgetter("name")
    return OrderKind(id, verbs, usage, _read_recruits, _recruit, check=_check_muster, new_army=name)


def _bare(id: str, verbs: str, usage: str, command: Callable[[str], Command[Any]]) -> OrderKind:
    """One that names an army, and nothing more."""
    return OrderKind(
        id, verbs, usage, _read_nothing, lambda names, o: [command(names.army(o))], "required"
    )


def _edict(id: str, verbs: str, usage: str) -> OrderKind:
    return OrderKind(id, verbs, usage, _read_level, _issue_edict)


# Orders that the first release stored as text are read with these, so they gain no verb or kind.
FIRST_KINDS = (
    OrderKind("heading", "", "", _read_nothing, lambda names, order: ()),
    OrderKind(
        "march",
        "march|move|go|marsz|maszeruj|maszeruje|maszerują|ruch|idź|idzie|idą|przesuń",
        N_("ARMY: march to HEX via HEX"),
        _clauses("place", goal="to|do|na", via="via|through|przez"),
        _march,
        army="required",
        one_for_each=attrgetter("army"),
    ),
    _bare("halt", "halt|stop|stój|stać|postój|zatrzymaj", N_("ARMY: halt"), HaltArmy),
    OrderKind(
        "in-battle",
        "in battle|battle|standing orders|standing orders for|w bitwie|bitwa|rozkazy stałe"
        "|stałe rozkazy",
        N_("ARMY: in battle: cautious; withdraw under 5 HP"),
        _read_standing_orders,
        lambda names, order: [GiveStandingOrders(names.army(order), "", order.standing)],
        army="required",
        one_for_each=attrgetter("army"),
    ),
    OrderKind(
        "equip",
        "equip|buy|wyposaż|wyposażenie|kup",
        N_("ARMY: equip with RESOURCE, RESOURCE"),
        _clauses("resource", skip=f"{_WITH}|w|we"),
        lambda names, order: [EquipArmy(names.army(order), needed(names.resources(order)))],
        army="required",
    ),
    OrderKind(
        "discard",
        "discard|porzuć",
        N_("ARMY: discard RESOURCE"),
        _clauses("resource"),
        lambda names, order: [DiscardResources(names.army(order), needed(names.resources(order)))],
        army="required",
    ),
    OrderKind(
        "hand-over",
        "hand over|give|przekaż|oddaj",
        N_("ARMY: hand over RESOURCE to ARMY"),
        _clauses("resource", giver="from|od|z", taker=_TO),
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
    OrderKind(
        "explore",
        "explore|scout|zbadaj|badaj|badam|eksploruj|eksploracja|zwiad",
        N_("explore HEX"),
        _clauses("place"),
        partial(_each_hex, ExploreHex),
        check=_check_exploration,
        seen_by_later_lines=False,
    ),
    OrderKind(
        "claim",
        "claim|zajmij|zajmuję|przyłącz|przyłączam",
        N_("claim HEX"),
        _clauses("place"),
        partial(_each_hex, lambda kingdom, label: ClaimHexes(kingdom, (label,))),
        seeks_hex=lambda command: command.hexes[0],
    ),
    OrderKind(
        "conquer",
        "conquer|occupy|podbij|zdobądź|okupuj",
        N_("conquer HEX"),
        _clauses("place"),
        partial(_each_hex, ConquerHex),
        phase=OrderPhase.CONQUESTS,
        check=_only_once,
        seen_by_later_lines=False,
        seeks_hex=attrgetter("hex"),
    ),
    OrderKind(
        "settle",
        "settle|found|found settlement|załóż|załóż osadę|załóż miasto|zakładam osadę|osada",
        N_("settle NAME at HEX"),
        _read_settlement,
        lambda names, order: [FoundSettlement(names.name, order.words("name"), order.words("hex"))],
    ),
    OrderKind(
        "build",
        "build|buduj|zbuduj|wybuduj|buduję|budowa",
        N_("build BUILDING in PLACE"),
        _read_works,
        _build,
    ),
    _edict("taxes", "taxes|tax|podatki|podatków", N_("taxes 0-4")),
    _edict("holidays", "holidays|święta|świąt", N_("holidays 0-4")),
    _edict("promotion", "promotion|promocja|promocji", N_("promotion 0-4")),
    _edict("militarism", "militarism|militaryzm", N_("militarism normal")),
    OrderKind(
        "send",
        "send|wyślij|wysyłam|prześlij",
        N_("send 10 BP to KINGDOM"),
        _read_gift,
        _send,
        phase=OrderPhase.GIFTS,
    ),
    OrderKind(
        "supply",
        "supply|dostarczaj|dostawy|dostawa|zaopatruj",
        N_("supply RESOURCE to KINGDOM"),
        _read_supply,
        _supply,
        phase=OrderPhase.SUPPLIES,
    ),
    OrderKind(
        "stop-supply",
        "stop supplying|stop supply|stop sending|wstrzymaj dostawy|przerwij dostawy",
        N_("stop supplying RESOURCE to KINGDOM"),
        _read_supply,
        _supply,
        phase=OrderPhase.SUPPLIES,
    ),
    _stance(
        "war", "war|declare war|wojna|wypowiedz wojnę|wypowiadam wojnę", N_("war with KINGDOM")
    ),
    _stance(
        "peace",
        "peace|make peace|offer peace|pokój|zawrzyj pokój|proponuję pokój",
        N_("peace with KINGDOM"),
    ),
    _stance(
        "alliance",
        "alliance|ally|offer alliance|sojusz|zawrzyj sojusz|proponuję sojusz",
        N_("alliance with KINGDOM"),
    ),
)
LATER_KINDS: tuple[OrderKind, ...] = ()
KINDS: dict[str, OrderKind] = {kind.id: kind for kind in (*FIRST_KINDS, *LATER_KINDS)}
