"""Orders for embassies, treaties and trade routes."""

import re
from functools import partial
from typing import Literal

from kronika.core import KronikaError
from kronika.core.i18n import N_
from kronika.rulesets.realm.edicts import commands
from kronika.rulesets.realm.edicts.state import Share
from kronika.rulesets.realm.orders.kinds.record import (
    Arguments,
    Commands,
    OrderKind,
    OrderPhase,
    only_once,
)
from kronika.rulesets.realm.orders.kinds.syntax import AT, TO, WITH, arguments_of, clauses
from kronika.rulesets.realm.orders.name_resolver import Incomplete, NameResolver, needed
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder

_Tie = Literal["embassy", "treaty"]
_SHARES: dict[Share, str] = {
    "greater": "in our favour|in our favor|na naszą korzyść",
    "lesser": "in their favour|in their favor|na ich korzyść",
}


def _read_offer(_names: NameResolver, phrase: Phrase) -> Arguments:
    phrase.skip(f"{WITH}|{TO}|{AT}")
    other, *terms = needed(phrase.items())
    yield from arguments_of("kingdom", other)
    for term in terms:
        share = next((id for id, words in _SHARES.items() if term.skip(words)), None)
        if share is None or term or len(terms) > 1:
            raise Incomplete
        yield Argument(share)


def _other(names: NameResolver, order: ParsedOrder) -> str:
    return names.find("kingdom", order.words("kingdom"))


def _offer(tie: _Tie, names: NameResolver, order: ParsedOrder) -> Commands:
    share = next((id for id in _SHARES if order.each(id)), None)
    yield commands.OfferTie(names.name, _other(names, order), tie, share or "balanced")


def _tie(tie: _Tie, verbs: str, usage: str) -> OrderKind:
    return OrderKind(
        tie,
        verbs,
        usage,
        _read_offer if tie == "treaty" else clauses("kingdom", skip=f"{WITH}|{TO}|{AT}"),
        partial(_offer, tie),
        phase=OrderPhase.SUPPLIES,
        check=only_once,
        seen_by_later_lines=False,
        foreseen=lambda _world, one: commands.SendEnvoys(one.kingdom, one.other, one.tie),
    )


def _leaving(tie: _Tie, verbs: str, usage: str) -> OrderKind:
    return OrderKind(
        f"end-{tie}",
        verbs,
        usage,
        clauses("kingdom", skip=f"{WITH}|{AT}"),
        lambda names, order: [commands.LeaveTie(names.name, _other(names, order), tie)],
        phase=OrderPhase.SUPPLIES,
        check=only_once,
        seen_by_later_lines=False,
    )


def _read_residence(_names: NameResolver, phrase: Phrase) -> Arguments:
    parts = phrase.clauses(kingdom=AT)
    yield from arguments_of("kingdom", needed(parts["kingdom"]))
    parts[""].skip("as|jako")
    yield from arguments_of("work", parts[""])


def _build_residence(names: NameResolver, order: ParsedOrder) -> Commands:
    yield commands.BuildEmbassy(names.name, _other(names, order), order.words("work") or "mansion")


def _read_route(_names: NameResolver, phrase: Phrase) -> Arguments:
    phrase.skip(f"in|of|{WITH}")
    parts = phrase.clauses(place="to|→|do", origin="from|z|ze|od", bp="for|za")
    yield Argument("wares", needed(parts[""]).text.strip(" ,"))
    yield from arguments_of("place", needed(parts["place"]))
    yield from arguments_of("origin", parts["origin"])
    if parts["bp"]:
        amount = needed(re.fullmatch(r"([0-9]{1,9}) ?(?:bp|pb)?\.?", parts["bp"].text, re.I))
        yield Argument("bp", count=int(amount[1]))


def _ends(names: NameResolver, order: ParsedOrder, role: str) -> list[str]:
    """An unknown name is left for the command to refuse, so that the line is still an order."""
    try:
        return list(names.places(*order.each(role)))
    except KronikaError:
        words = order.words(role).split()
        if len(words) > 1 and any(word.islower() for word in words):
            raise
        return [" ".join(words)]


def _open_route(names: NameResolver, order: ParsedOrder) -> Commands:
    markets, origins = (_ends(names, order, role) for role in ("place", "origin"))
    if len(markets) != 1 or len(origins) > 1:
        raise Incomplete
    bp = next((one.count for one in order.each("bp")), None)
    kind = commands.pick_trade(names.world, order.words("wares"))
    yield commands.OpenTradeRoute(names.name, kind, markets[0], bp, next(iter(origins), None))


LATER = (
    _tie(
        "embassy",
        "embassy|offer an embassy|send an embassy|ambasada|proponuję ambasadę|wyślij poselstwo",
        N_("embassy with KINGDOM"),
    ),
    _tie(
        "treaty",
        "treaty|offer a treaty|traktat|zawrzyj traktat|proponuję traktat",
        N_("treaty with KINGDOM"),
    ),
    _leaving(
        "embassy",
        "close embassy|close the embassy|zamknij ambasadę",
        N_("close embassy in KINGDOM"),
    ),
    _leaving(
        "treaty",
        "leave treaty|leave the treaty|break the treaty"
        "|wypowiedz traktat|zerwij traktat|zrywam traktat",
        N_("leave treaty with KINGDOM"),
    ),
    OrderKind(
        "build-embassy",
        "build embassy|build an embassy|zbuduj ambasadę|budowa ambasady",
        N_("build embassy in KINGDOM"),
        _read_residence,
        _build_residence,
    ),
    OrderKind(
        "trade-route",
        "trade route|open a trade route|szlak handlowy|otwórz szlak handlowy",
        N_("trade route: goods to PLACE from PLACE for 10 BP"),
        _read_route,
        _open_route,
    ),
)
