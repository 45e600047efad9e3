"""Each kind of order: its verbs in English and Polish, and how the rest of it is read."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from kronika.core import Command, Refusal
from kronika.core.i18n import N_, _
from kronika.rulesets.realm.armies.commands.care import PayArrears
from kronika.rulesets.realm.armies.commands.equipment import (
    DiscardResources,
    EquipArmy,
    HandOverResources,
)
from kronika.rulesets.realm.armies.commands.recruitment import DisbandArmy, RecruitArmy
from kronika.rulesets.realm.armies.design import ArmyDesign
from kronika.rulesets.realm.battles.commands.orders import GiveStandingOrders
from kronika.rulesets.realm.kingdoms.commands.diplomacy import OfferStance, SendBP, SetSupply
from kronika.rulesets.realm.kingdoms.commands.government import IssueEdict
from kronika.rulesets.realm.kingdoms.commands.land import ClaimHexes, ConquerHex, FoundSettlement
from kronika.rulesets.realm.kingdoms.commands.works import BuildWorks
from kronika.rulesets.realm.kingdoms.state import Stance
from kronika.rulesets.realm.marches.commands import HaltArmy, OrderMarch
from kronika.rulesets.realm.marches.exploration import ExploreHex
from kronika.rulesets.realm.orders.name_resolver import Desk
from kronika.rulesets.realm.orders.phrases import Phrase

T = TypeVar("T")
Commands = Sequence[Command[Any]]

_TO = "to|→|do|dla|na"
_AT = "in|at|on|w|we|na"
_WITH = "with|z|ze"
_ANY_LABEL = r"[0-9][0-9./x-]{3,}"


class Incomplete(Exception):
    """The line does not have its order's form."""


class Form(NamedTuple):
    verbs: str  # parted by bars
    usage: str  # an `N_` message
    read: Callable[[Desk, Phrase, str], Commands]  # the last is the army that the order is for
    for_army: bool = False


def needed(part: T | None) -> T:
    if not part:
        raise Incomplete
    return part


def _end(phrase: Phrase) -> None:
    if phrase:
        raise Refusal.of("not-understood", text=phrase.text)


def _whole(read: Callable[[Phrase], str], phrase: Phrase) -> str:
    found = read(needed(phrase))
    _end(phrase)
    return found


def _one_place(desk: Desk, phrase: Phrase) -> str | None:
    if len(places := desk.places(phrase)) > 1:
        raise Incomplete
    return places[0] if places else None


def read_march(desk: Desk, phrase: Phrase, army: str) -> Commands:
    parts = phrase.clauses(goal="to|do|na", via="via|through|przez")
    way = (label for role in ("via", "", "goal") for label in desk.places(parts[role]))
    return [OrderMarch(army, needed(tuple(way)), by_charts=True)]


def _plain(command: Callable[[str], Command[Any]]) -> Callable[[Desk, Phrase, str], Commands]:
    def read(_desk: Desk, phrase: Phrase, army: str) -> Commands:
        _end(phrase)
        return [command(army)]

    return read


def read_standing_orders(_desk: Desk, phrase: Phrase, army: str) -> Commands:
    phrase.skip_marks()
    return [GiveStandingOrders(army, needed(phrase).tail)]


def _equip(desk: Desk, phrase: Phrase, army: str) -> Commands:
    phrase.skip(f"{_WITH}|w|we")
    return [EquipArmy(army, needed(desk.resources(phrase)))]


def _discard(desk: Desk, phrase: Phrase, army: str) -> Commands:
    return [DiscardResources(army, needed(desk.resources(phrase)))]


def _hand_over(desk: Desk, phrase: Phrase, army: str) -> Commands:
    parts = phrase.clauses(giver="from|od|z", taker=_TO)
    giver = _whole(desk.army, parts["giver"]) if parts["giver"] or not army else army
    taker = _whole(desk.army, parts["taker"])
    return [HandOverResources(giver, taker, needed(desk.resources(parts[""])))]


def _recruit(desk: Desk, phrase: Phrase, _army: str, mercenary: bool = False) -> Commands:
    mercenary |= phrase.skip("mercenaries|mercenary|najemników|najemnicy")
    phrase.skip_marks()
    if (soldiers := phrase.take_number()) is None:
        raise Incomplete
    unit = desk.unit(phrase)
    parts = phrase.clauses(
        name="as|named|called|jako|o nazwie", place=_AT, gear=_WITH, tactic="tactic|taktyka"
    )
    _end(parts[""])
    try:
        place, resources = _one_place(desk, parts["place"]), desk.resources(parts["gear"])
    except Refusal as refusal:
        quote = _("If this is a part of the army's name, put the name in quotes.")
        refusal.advising(f"{refusal.hint} {quote}".strip() if parts["name"] else refusal.hint)
        raise
    name = desk.recruit_name(parts["name"].text, unit)
    design = ArmyDesign(soldiers, unit=unit, resources=resources)
    tactics = tuple(item.text for item in parts["tactic"].items())
    return [RecruitArmy(name, desk.name, design, mercenary, place or _home(desk), tactics)]


def _home(desk: Desk) -> str | None:
    """Where recruits muster unless told: the settlement with the most buildings."""
    kingdom = desk.kingdom
    if kingdom.settlements:
        return max(kingdom.settlements, key=lambda town: len(town.buildings)).hex
    return next(iter(kingdom.hexes), None)


def _each_hex(
    command: Callable[[str, str], Command[Any]],
) -> Callable[[Desk, Phrase, str], Commands]:
    def read(desk: Desk, phrase: Phrase, _army: str) -> Commands:
        return [command(desk.name, label) for label in needed(desk.places(phrase))]

    return read


def _build(desk: Desk, phrase: Phrase, _army: str) -> Commands:
    parts = phrase.clauses(place=f"{_AT}|przez|through")
    places, commands = list(desk.places(parts["place"])), []
    works = []
    for item in needed(parts[""].items()):
        words = item.text.split()
        labels = [word for word in words if re.fullmatch(_ANY_LABEL, word)]
        places += desk.places(Phrase(" ".join(labels)))
        work = Phrase(" ".join(word for word in words if word not in labels))
        work.skip("a|an")
        many = work.take_number()
        if work:
            works.append((work.text, 1 if many is None else many))
    for what, many in needed(works):
        commands.append(BuildWorks(desk.name, what, tuple(places), many))
    return commands


def _settle(desk: Desk, phrase: Phrase, _army: str) -> Commands:
    found = re.fullmatch(
        rf"(.{{1,80}}?)[\s,:]++(?:(?:{_AT})\s+)?(?:he(?:x|ksie)\s+)?({_ANY_LABEL}?)[.!]*",
        phrase.tail,
        re.I,
    )
    name, place = needed(found).groups()
    return [FoundSettlement(desk.name, Phrase(name).text, place)]


def _edict(edict: str) -> Callable[[Desk, Phrase, str], Commands]:
    def read(desk: Desk, phrase: Phrase, _army: str) -> Commands:
        while phrase.skip_marks() or phrase.skip("to|na|level|poziom|→"):
            pass
        return [IssueEdict(desk.name, edict, needed(phrase).text)]

    return read


def _send(desk: Desk, phrase: Phrase, _army: str) -> Commands:
    parts = phrase.clauses(taker=_TO)
    taker = _whole(desk.other_kingdom, parts["taker"])
    if amount := re.fullmatch(r"([0-9]{1,9}) ?(?:bp|pb)?", parts[""].text, re.I):
        return [SendBP(desk.name, taker, int(amount[1]))]
    return [SetSupply(taker, _ids(desk, parts[""]), desk.name)]


def _supply(desk: Desk, phrase: Phrase, _army: str, stop: bool = False) -> Commands:
    parts = phrase.clauses(taker=_TO, goods=f"{_WITH}|w")
    taker, goods = (parts["taker"], parts[""]) if parts["taker"] else (parts[""], parts["goods"])
    return [SetSupply(_whole(desk.other_kingdom, taker), _ids(desk, goods), desk.name, stop)]


def _ids(desk: Desk, phrase: Phrase) -> tuple[str, ...]:
    return tuple(resource for resource, _count in needed(desk.resources(phrase)))


def _stance(stance: Stance) -> Callable[[Desk, Phrase, str], Commands]:
    def read(desk: Desk, phrase: Phrase, _army: str) -> Commands:
        phrase.skip(f"on|against|to|przeciw|przeciwko|{_WITH}")
        return [OfferStance(desk.name, _whole(desk.other_kingdom, phrase), stance)]

    return read


FORMS = (
    Form(
        "march|move|go|marsz|maszeruj|maszeruje|maszerują|ruch|idź|idzie|idą|przesuń",
        N_("ARMY: march to HEX via HEX"),
        read_march,
        True,
    ),
    Form("halt|stop|stój|stać|postój|zatrzymaj", N_("ARMY: halt"), _plain(HaltArmy), True),
    Form(
        "in battle|battle|standing orders|standing orders for|w bitwie|bitwa|rozkazy stałe"
        "|stałe rozkazy",
        N_("ARMY: in battle: cautious; withdraw under 5 HP"),
        read_standing_orders,
        True,
    ),
    Form(
        "equip|buy|wyposaż|wyposażenie|kup", N_("ARMY: equip with RESOURCE, RESOURCE"), _equip, True
    ),
    Form("discard|porzuć", N_("ARMY: discard RESOURCE"), _discard, True),
    Form("hand over|give|przekaż|oddaj", N_("ARMY: hand over RESOURCE to ARMY"), _hand_over),
    Form(
        "pay arrears|pay arrears of|pay arrears to|pay|spłać zaległości|zapłać zaległości"
        "|zaległości|zaległy żołd|spłać|zapłać",
        N_("ARMY: pay arrears"),
        _plain(PayArrears),
        True,
    ),
    Form("disband|rozwiąż|rozwiązuję|rozpuść", N_("ARMY: disband"), _plain(DisbandArmy), True),
    Form(
        "recruit|raise|zaciąg|zaciągnij|zaciągam|rekrutuj|rekrutuję|rekrutacja|zrekrutuj|werbuj",
        N_("recruit 100 UNIT as NAME in PLACE with RESOURCE"),
        _recruit,
    ),
    Form(
        "hire|najmij|wynajmij|najmuję",
        N_("hire 100 UNIT as NAME in PLACE"),
        lambda desk, phrase, army: _recruit(desk, phrase, army, mercenary=True),
    ),
    Form(
        "explore|scout|zbadaj|badaj|badam|eksploruj|eksploracja|zwiad",
        N_("explore HEX"),
        _each_hex(ExploreHex),
    ),
    Form(
        "claim|zajmij|zajmuję|przyłącz|przyłączam",
        N_("claim HEX"),
        _each_hex(lambda kingdom, label: ClaimHexes(kingdom, (label,))),
    ),
    Form("conquer|occupy|podbij|zdobądź|okupuj", N_("conquer HEX"), _each_hex(ConquerHex)),
    Form(
        "settle|found|found settlement|załóż|załóż osadę|załóż miasto|zakładam osadę|osada",
        N_("settle NAME at HEX"),
        _settle,
    ),
    Form("build|buduj|zbuduj|wybuduj|buduję|budowa", N_("build BUILDING in PLACE"), _build),
    Form("taxes|tax|podatki|podatków", N_("taxes 0-4"), _edict("taxes")),
    Form("holidays|święta|świąt", N_("holidays 0-4"), _edict("holidays")),
    Form("promotion|promocja|promocji", N_("promotion 0-4"), _edict("promotion")),
    Form("militarism|militaryzm", N_("militarism normal"), _edict("militarism")),
    Form("send|wyślij|wysyłam|prześlij", N_("send 10 BP to KINGDOM"), _send),
    Form("supply|dostarczaj|dostawy|dostawa|zaopatruj", N_("supply RESOURCE to KINGDOM"), _supply),
    Form(
        "stop supplying|stop supply|stop sending|wstrzymaj dostawy|przerwij dostawy",
        N_("stop supplying RESOURCE to KINGDOM"),
        lambda desk, phrase, army: _supply(desk, phrase, army, stop=True),
    ),
    Form(
        "war|declare war|wojna|wypowiedz wojnę|wypowiadam wojnę",
        N_("war with KINGDOM"),
        _stance("war"),
    ),
    Form(
        "peace|make peace|offer peace|pokój|zawrzyj pokój|proponuję pokój",
        N_("peace with KINGDOM"),
        _stance("peace"),
    ),
    Form(
        "alliance|ally|offer alliance|sojusz|zawrzyj sojusz|proponuję sojusz",
        N_("alliance with KINGDOM"),
        _stance("alliance"),
    ),
)
