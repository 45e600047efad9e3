"""A ruler's edicts, and his dealings with other kingdoms."""

import re

from kronika.core import World
from kronika.core.i18n import N_
from kronika.rulesets.realm.edicts.commands import SendEnvoys
from kronika.rulesets.realm.edicts.rules import FORMAL_ALLIANCE
from kronika.rulesets.realm.kingdoms.commands.diplomacy import OfferStance, SendBP, SetSupply
from kronika.rulesets.realm.kingdoms.commands.government import IssueEdict
from kronika.rulesets.realm.kingdoms.state import Stance
from kronika.rulesets.realm.orders.kinds.record import (
    Arguments,
    Commands,
    OrderKind,
    OrderPhase,
    only_once,
)
from kronika.rulesets.realm.orders.kinds.syntax import (
    TO,
    WITH,
    arguments_of,
    clauses,
    head_and_text,
)
from kronika.rulesets.realm.orders.letters import SendLetter
from kronika.rulesets.realm.orders.name_resolver import NameResolver, needed
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder


def _read_level(_names: NameResolver, phrase: Phrase) -> Arguments:
    while phrase.skip_marks() or phrase.skip("to|na|level|poziom|→"):
        pass
    yield Argument("level", needed(phrase).text)


def _issue_edict(names: NameResolver, order: ParsedOrder) -> Commands:
    yield IssueEdict(names.name, order.kind, order.words("level"))


def _read_gift(_names: NameResolver, phrase: Phrase) -> Arguments | ParsedOrder:
    """To send anything but BP is to supply it."""
    goods, taker = phrase.clauses(taker=TO).values()
    to = Argument("kingdom", needed(taker).typed)
    if amount := re.fullmatch(r"([0-9]{1,9}) ?(?:bp|pb)?", goods.text, re.I):
        return to, Argument("bp", count=int(amount[1]))
    resources = tuple(arguments_of("resource", goods))
    return ParsedOrder("supply" if resources else "send", (to, *resources))


def _send(names: NameResolver, order: ParsedOrder) -> Commands:
    taker = names.find("kingdom", order.words("kingdom"))
    yield SendBP(names.name, taker, needed(order.each("bp"))[0].count)


def _read_supply(_names: NameResolver, phrase: Phrase) -> Arguments:
    first, taker, goods = phrase.clauses(taker=TO, goods=f"{WITH}|w").values()
    yield from arguments_of("kingdom", taker or first)
    yield from arguments_of("resource", first if taker else goods)


def _supply(names: NameResolver, order: ParsedOrder) -> Commands:
    taker = names.find("kingdom", order.words("kingdom"))
    resources = tuple(resource for resource, _count in needed(names.resources(order)))
    yield SetSupply(taker, resources, names.name, stop=order.kind == "stop-supply")


def _read_letter(_names: NameResolver, phrase: Phrase) -> Arguments:
    address, text = head_and_text(phrase)
    yield from (Argument("kingdom", one.typed) for one in needed(address.items()))
    yield Argument("text", needed(text))


def _write(names: NameResolver, order: ParsedOrder) -> Commands:
    readers = [names.find("kingdom", one.words) for one in needed(order.each("kingdom"))]
    text = needed(order.words("text").strip())
    return (SendLetter(names.name, reader, text) for reader in dict.fromkeys(readers))


def _envoys(world: World, offer: OfferStance) -> SendEnvoys | None:
    formal = offer.stance == "alliance" and world.rule(FORMAL_ALLIANCE)
    return SendEnvoys(offer.kingdom, offer.other, "alliance") if formal else None


def _stance(stance: Stance, verbs: str, usage: str) -> OrderKind:
    return OrderKind(
        stance,
        verbs,
        usage,
        clauses("kingdom", skip=f"on|against|to|przeciw|przeciwko|{WITH}"),
        lambda names, order: [
            OfferStance(names.name, names.find("kingdom", order.words("kingdom")), stance)
        ],
        phase=OrderPhase.STANCES,
        check=only_once,
        seen_by_later_lines=False,
        foreseen=_envoys,
        settles="stance",
    )


def _edict(id: str, verbs: str, usage: str) -> OrderKind:
    return OrderKind(id, verbs, usage, _read_level, _issue_edict, settles=id)


FIRST = (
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
LATER = (
    OrderKind(
        "letter",
        "letter to|letter for|write to|list do|list dla|napisz do",
        N_("letter to KINGDOM: TEXT"),
        _read_letter,
        _write,
        phase=OrderPhase.LETTERS,
        check=only_once,
    ),
)
