"""Orders that explore, take and build on land."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from kronika.core import Command, Refusal, check_range
from kronika.core.i18n import N_
from kronika.core.names import find_id
from kronika.rulesets.realm.council.offices import check_not_barred
from kronika.rulesets.realm.edicts.commands import FundExplorers, SendExplorers
from kronika.rulesets.realm.edicts.exploration import is_paid_for
from kronika.rulesets.realm.fog.passages import passages_known
from kronika.rulesets.realm.kingdoms.commands.land import (
    CedeHex,
    ClaimHexes,
    ConquerHex,
    ReleaseHexes,
)
from kronika.rulesets.realm.kingdoms.commands.towns import RepairWorks, UpgradeWorks
from kronika.rulesets.realm.kingdoms.commands.works import (
    COUNT,
    MOST_AT_ONCE,
    BuildWorks,
    DemolishWorks,
    FoundSettlement,
    own_work_words,
)
from kronika.rulesets.realm.kingdoms.names import aliases, work_names
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS
from kronika.rulesets.realm.land.passages import adjoining
from kronika.rulesets.realm.marches.commands import ExploreHex
from kronika.rulesets.realm.orders.kinds.record import (
    Arguments,
    Commands,
    OrderKind,
    OrderPhase,
    only_once,
)
from kronika.rulesets.realm.orders.kinds.syntax import (
    ANY_LABEL,
    AT,
    arguments_of,
    clauses,
)
from kronika.rulesets.realm.orders.name_resolver import NameResolver, needed
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder
from kronika.rulesets.realm.orders.rules import EXPLORATIONS


def _check_exploration(names: NameResolver, command: ExploreHex, earlier: Sequence[Any]) -> None:
    check_not_barred(names.world, names.kingdom, "explore")
    ways = passages_known(names.world, names.name)
    around = {command.hex, *adjoining(names.world, command.hex, ways)}
    paid = [one.hex for one in earlier if isinstance(one, SendExplorers)]
    if around.isdisjoint({*names.kingdom.hexes, *names.camps, *paid}):
        raise Refusal.of("too-far", hex=command.hex)
    most = names.world.rule(EXPLORATIONS)
    if not isinstance(command, SendExplorers) and len(earlier) >= most:
        raise Refusal.of("explore-limit", most=most, rule=EXPLORATIONS.id)


def _each_hex(
    command: Callable[[str, str], Command[Any]], names: NameResolver, order: ParsedOrder
) -> Commands:
    return (command(names.name, label) for label in needed(names.places(*order.each("place"))))


def _explore(names: NameResolver, order: ParsedOrder) -> Commands:
    paid = is_paid_for(names.world, names.kingdom)
    return _each_hex(SendExplorers if paid else ExploreHex, names, order)


def _read_works(_names: NameResolver, phrase: Phrase) -> Arguments:
    parts = phrase.clauses(place=f"{AT}|przez|through")
    yield from arguments_of("place", parts["place"])
    for item in parts[""].items():
        words = item.text.split()
        labels = [word for word in words if re.fullmatch(ANY_LABEL, word)]
        yield from arguments_of("hexes", Phrase(" ".join(labels)))
        work = Phrase(" ".join(word for word in words if word not in labels))
        work.skip("a|an")
        many = work.take_number()
        if work:
            yield Argument("work", work.text, 1 if many is None else many)


def _sites(names: NameResolver, order: ParsedOrder) -> tuple[str, ...]:
    places = names.places(*order.each("place"))
    return places + tuple(label for hexes in order.each("hexes") for label in names.places(hexes))


def _build(names: NameResolver, order: ParsedOrder) -> Commands:
    places = _sites(names, order)
    return (BuildWorks(names.name, w.words, places, w.count) for w in needed(order.each("work")))


def _demolish(names: NameResolver, order: ParsedOrder) -> Commands:
    places, towns = _sites(names, order), names.kingdom.settlements
    if not places and len(towns) == 1:
        places = (towns[0].hex,)
    for work in needed(order.each("work")):
        count = check_range(COUNT, work.count, 1, MOST_AT_ONCE)
        yield DemolishWorks(names.name, work.words, places * count)


def work_meant(names: NameResolver, words: str) -> str:
    """Polish inflects it: "bibliotekę do akademii"."""
    phrase = Phrase(words)
    found = phrase.take_name(aliases(work_names) | own_work_words(names.world))
    own = find_id(words, names.world.rule(BUILDINGS))
    return own or (found[0] if found and not phrase else words)


def _read_upgrade(_names: NameResolver, phrase: Phrase) -> Arguments:
    # Before a label, "na" says where and not into what.
    phrase = Phrase(re.sub(r"(?i)\bna(?= +[0-9])", "w", phrase.tail))
    parts = phrase.clauses(new="to|into|as|→|do|na|jako", place="in|at|w|we")
    for role, part in (("old", needed(parts[""])), ("work", parts["new"])):
        part.skip("a|an|the")
        yield from [Argument(role, part.text)] * bool(part)
    yield from arguments_of("place", parts["place"])


def _upgrade(names: NameResolver, order: ParsedOrder) -> Commands:
    old, new = (work_meant(names, order.words(role)) for role in ("old", "work"))
    yield UpgradeWorks(names.name, needed(old), new or None, _sites(names, order))


def _repair(names: NameResolver, order: ParsedOrder) -> Commands:
    for work in needed(order.each("work")):
        for _one in range(check_range(COUNT, work.count, 1, MOST_AT_ONCE)):
            yield RepairWorks(names.name, work_meant(names, work.words), _sites(names, order))


def _cede(names: NameResolver, order: ParsedOrder) -> Commands:
    taker = names.find("kingdom", order.words("kingdom"))
    return _each_hex(lambda giver, label: CedeHex(giver, label, taker), names, order)


def _check_cession(_names: NameResolver, command: CedeHex, earlier: Sequence[CedeHex]) -> None:
    if command.hex in (one.hex for one in earlier):
        raise Refusal.of("ceded-twice", hex=command.hex)


def _read_settlement(_names: NameResolver, phrase: Phrase) -> Arguments:
    found = re.fullmatch(
        rf"(.{{1,80}}?)[\s,:]++(?:(?:{AT})\s+)?(?:he(?:x|ksie)\s+)?({ANY_LABEL}?)[.!]*",
        phrase.tail,
        re.I,
    )
    name, place = needed(found).groups()
    return Argument("name", Phrase(name).text), Argument("hex", place)


FIRST = (
    OrderKind(
        "explore",
        "explore|scout|zbadaj|badaj|badam|eksploruj|eksploracja|zwiad",
        N_("explore HEX"),
        clauses("place"),
        _explore,
        check=_check_exploration,
        foreseen=lambda _world, one: (
            FundExplorers(one.kingdom, one.hex) if isinstance(one, SendExplorers) else None
        ),
        seen_by_later_lines=False,
    ),
    OrderKind(
        "claim",
        "claim|zajmij|zajmuję|przyłącz|przyłączam",
        N_("claim HEX"),
        clauses("place"),
        partial(_each_hex, lambda kingdom, label: ClaimHexes(kingdom, (label,))),
        seeks_hex=lambda command: command.hexes[0],
    ),
    OrderKind(
        "conquer",
        "conquer|occupy|podbij|zdobądź|okupuj",
        N_("conquer HEX"),
        clauses("place"),
        partial(_each_hex, ConquerHex),
        phase=OrderPhase.CONQUESTS,
        check=only_once,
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
)
LATER = (
    OrderKind(
        "demolish",
        "demolish|pull down|tear down|zburz|wyburz|rozbierz|rozbiórka",
        N_("demolish BUILDING in PLACE"),
        _read_works,
        _demolish,
    ),
    OrderKind(
        "upgrade",
        "upgrade|rebuild|ulepsz|przebuduj|przebudowa|odbuduj",
        N_("upgrade BUILDING to BUILDING in PLACE"),
        _read_upgrade,
        _upgrade,
    ),
    OrderKind(
        "repair",
        "repair|napraw|naprawa|naprawiam|wyremontuj",
        N_("repair BUILDING in PLACE"),
        _read_works,
        _repair,
    ),
    OrderKind(
        "abandon",
        "abandon|opuść|opuszczam|opuszczenie|porzuć heks|porzuć heksy",
        N_("abandon HEX"),
        clauses("place"),
        partial(_each_hex, lambda kingdom, label: ReleaseHexes(kingdom, (label,))),
    ),
    OrderKind(
        "cede",
        "cede|odstąp|odstępuję|sceduj",
        N_("cede HEX to KINGDOM"),
        clauses("place", kingdom="to|→|do|dla|na rzecz"),
        _cede,
        phase=OrderPhase.CESSIONS,
        check=_check_cession,
        seen_by_later_lines=False,
    ),
)
