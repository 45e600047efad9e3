"""An order as one plain line, which the strict syntax reads back as the same order."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from kronika.core import KronikaError
from kronika.core.i18n import N_, _, current_language, pgettext
from kronika.core.names import find_id, fold
from kronika.rulesets.realm.armies.rules import RESOURCE_NAMES, resource_name, resource_words
from kronika.rulesets.realm.armies.talents import boon_name, pick_boon
from kronika.rulesets.realm.battles.rules import TACTICS
from kronika.rulesets.realm.battles.standing_orders import tell_orders
from kronika.rulesets.realm.council.rules import role_names
from kronika.rulesets.realm.edicts.commands import pick_trade
from kronika.rulesets.realm.edicts.rules import trade_names
from kronika.rulesets.realm.kingdoms.commands.works import pick_work
from kronika.rulesets.realm.kingdoms.names import (
    aliases,
    called,
    militarism_names,
    statistic_names,
    switch_names,
    work_names,
)
from kronika.rulesets.realm.orders.kinds import KINDS
from kronika.rulesets.realm.orders.kinds.armies import standing_of
from kronika.rulesets.realm.orders.kinds.land import work_meant
from kronika.rulesets.realm.orders.name_resolver import Incomplete, NameResolver
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.post import QUOTES
from kronika.rulesets.realm.orders.readings import EVERY_TURN, IF_AFFORDABLE, Argument, ParsedOrder

# Each begins with a verb of its kind. What is in brackets is left out when its part is empty.
_LINES = {
    "march": N_("march to {way}"),
    "halt": N_("halt"),
    "in-battle": N_("in battle: {standing}"),
    "equip": N_("equip with {resources}"),
    "discard": N_("discard {resources}"),
    "hand-over": N_("hand over {resources} to {taker}"),
    "pay-arrears": N_("pay arrears"),
    "disband": N_("disband"),
    "recruit": N_("recruit {soldiers}[ as {name}][ {at}][ with {resources}][, tactic {tactics}]"),
    "hire": N_("hire {soldiers}[ as {name}][ {at}][ with {resources}][, tactic {tactics}]"),
    "appoint": N_("appoint commander {name}"),
    "seek-boon": N_("seek boon {boon}"),
    "ransom": N_("ransom {name}"),
    "reserve": N_("go into reserve"),
    "leave-reserve": N_("leave the reserve"),
    "forage": N_("live off the land"),
    "merge": N_("merge with {taker}"),
    "split": N_("split off[ {name}]"),
    "reform": N_("reform"),
    "sell-off": N_("sell off and disband"),
    "explore": N_("explore {places}"),
    "claim": N_("claim {places}"),
    "conquer": N_("conquer {places}"),
    "cede": N_("cede {places} to {kingdoms}"),
    "settle": N_("settle {name} at {places}"),
    "build": N_("build {works}[ {at}]"),
    "demolish": N_("demolish {works}[ {at}]"),
    "upgrade": N_("upgrade {old}[ to {works}][ {at}]"),
    "repair": N_("repair {works}[ {at}]"),
    "abandon": N_("abandon {places}"),
    "leader": N_("leader {role}: {name}"),
    "dismiss-leader": N_("dismiss leader {role}"),
    "focus": N_("focus {role}: {choices}"),
    "station": N_("station leader {role} {at}"),
    "capital": N_("move capital to {places}"),
    "enforcer": N_("enforcement {choices}"),
    "renown": N_("renown {choices}"),
    "forfeit": N_("lose first {places}"),
    "taxes": N_("taxes {level}"),
    "holidays": N_("holidays {level}"),
    "promotion": N_("promotion {level}"),
    "militarism": N_("militarism {level}"),
    "send": N_("send {bp} BP to {kingdoms}"),
    "supply": N_("supply {resources} to {kingdoms}"),
    "stop-supply": N_("stop supplying {resources} to {kingdoms}"),
    "war": N_("war with {kingdoms}"),
    "peace": N_("peace with {kingdoms}"),
    "alliance": N_("alliance with {kingdoms}"),
    "embassy": N_("embassy with {kingdoms}"),
    "treaty": N_("treaty with {kingdoms}[, {terms}]"),
    "end-embassy": N_("close embassy in {kingdoms}"),
    "end-treaty": N_("leave treaty with {kingdoms}"),
    "build-embassy": N_("build embassy[ as {works}] in {kingdoms}"),
    "trade-route": N_("trade route: {wares} to {places}[ from {origin}][ for {bp} BP]"),
    "accept-invitation": N_("accept invitation"),
    "suppress": N_("suppress demand[ {at}]"),
    "letter": N_("letter to {kingdoms}: {text}"),
    "design": N_("design {name}: {text}"),
    "pact": N_("pact with {kingdoms}[, {terms}][: {text}]"),
    "accept-pact": N_("accept pact[ {pact}][ with {kingdoms}]"),
    "break-pact": N_("break pact[ {pact}][ with {kingdoms}]"),
    "spy": N_("spy on {kingdoms}[: {text}]"),
    "patrol": N_("patrol {places}"),
    "guard": N_("stand guard[ at {places}]"),
    "follow": N_("follow {leader}"),
    "give-design": N_("give design {design} to {kingdoms}"),
    "stop-repeating": N_("stop repeating {what}[ to {kingdoms}]"),
}
_CONDITIONS = {EVERY_TURN: N_("every turn"), IF_AFFORDABLE: N_("if there is BP enough")}
_TERMS = {
    "greater": N_("in our favour"),
    "lesser": N_("in their favour"),
    "secret": N_("in secret"),
    "non-aggression": N_("of non-aggression"),
    "until": N_("until turn {count}"),
    "we-pay": N_("we pay {count} BP"),
    "they-pay": N_("they pay {count} BP"),
}
_PLACES = ("via", "place", "goal", "hexes", "hex")
# A name that holds one of these needs quotes.
_SYNTAX = frozenset(
    """and as at called do dla from i in jako na named od on oraz potem przez tactic taktyka then
    through to via w we with z ze against for przeciw przeciwko + &""".split()  # noqa: SIM905
)


def tell_order(order: ParsedOrder) -> str:
    """In the current language, with names as the order holds them: see `as_understood`."""
    army = _bare(order.words("giver") or order.words("army") or order.words("heading"))
    kind = "hire" if order.each("mercenary") else order.kind
    parts = _parts(order)
    line = re.sub(
        r"\[([^]]*\{(\w+)\}[^]]*)\]",
        lambda optional: optional[1] if parts[optional[2]] else "",
        _(_LINES[kind]) if kind in _LINES else "" if kind == "heading" else kind,
    ).format_map(parts)
    line = f"{army}: {line}".rstrip() if army else line
    conditions = [_(words) for role, words in _CONDITIONS.items() if order.each(role)]
    if order.each("text"):  # after it, they would be a part of its text
        return ", ".join([*conditions, line])
    return ", ".join([line, *conditions])


def tell_meaning(orders: Iterable[ParsedOrder]) -> str:
    return "; ".join(map(tell_order, orders))


def as_understood(names: NameResolver, order: ParsedOrder, *, hexes: bool = False) -> ParsedOrder:
    """With each name as it was entered, and ids for other words. What names nothing is kept.

    With `hexes`, named places become labels, so that two wordings of one order come out alike.
    """
    remarks, names.remarks = names.remarks, []
    arguments: list[Argument] = []
    for argument in order.arguments:
        meant = [argument]
        with suppress(KronikaError, Incomplete):
            meant = list(_understood(names, argument, hexes, order.kind in ("upgrade", "repair")))
        arguments += meant
    with suppress(KronikaError, Incomplete):
        order = replace(order, standing=standing_of(names, order))
    names.remarks = remarks
    return replace(order, arguments=tuple(arguments))


def _understood(
    names: NameResolver, argument: Argument, hexes: bool, inflected: bool
) -> Iterator[Argument]:
    role, words = argument.role, argument.words
    if role in (*_PLACES, "origin"):
        named = None if hexes else names.place_name(words)
        yield from (Argument(role, one) for one in ([named] if named else names.places(argument)))
        return
    alone = ParsedOrder("", (argument,))
    if role in ("army", "heading", "giver", "taker"):
        role, words = "army" if role == "heading" else role, names.find("army", words)
    elif role in ("kingdom", "unit", "leader"):
        words = names.find(role, words)
    elif role == "design":
        words = names.find("unit", words)
    elif role == "resource":
        words = names.resources(alone)[0][0]
    elif role == "boon":
        words = pick_boon(names.world, words)
    elif role in ("work", "old"):
        words = pick_work(
            names.world, work_meant(names, words) if inflected else words, "settlement"
        )
    elif role == "choice":
        words = find_id(words, _choice_names(), aliases(_choice_names)) or words
    elif role == "wares":
        words = pick_trade(names.world, words)
    elif role == "tactic":
        words = TACTICS.pick(names.world, words)
    yield Argument(role, words, argument.count)


def _parts(order: ParsedOrder) -> dict[str, str]:
    def listed(role: str, tell: Callable[[str], str]) -> str:
        return ", ".join(
            f"{one.count}× " * (one.count != 1) + tell(one.words) for one in order.each(role)
        )

    places = [_place(one.words) for one in order.each(*_PLACES)]
    soldiers = (
        pgettext("order", "{count} {unit}", count=one.count, unit=_name(one.words))
        for one in order.each("unit")
    )
    return {
        "way": " → ".join(places),
        "places": ", ".join(places),
        "at": _at(places) if places else "",
        "standing": tell_orders(order.standing) or pgettext("order", "no orders"),
        "resources": listed("resource", _resource),
        "works": listed("work", lambda words: _row(work_names, words)),
        "old": _row(work_names, order.words("old")),
        "role": _row(role_names, order.words("role")),
        "choices": listed("choice", lambda words: _row(_choice_names, words)),
        "kingdoms": listed("kingdom", _name),
        "wares": _row(trade_names, order.words("wares")),
        "origin": _place(order.words("origin")),
        "taker": _name(order.words("taker")),
        "pact": _name(order.words("pact")),
        "terms": ", ".join(_(_TERMS[one.role], count=one.count) for one in order.each(*_TERMS)),
        "leader": _name(order.words("leader")),
        "design": _name(order.words("design")),
        "soldiers": next(soldiers, ""),
        "name": _name(order.words("name")),
        "tactics": listed("tactic", TACTICS.name),
        "boon": boon_name(order.words("boon")),
        "level": _row(militarism_names, order.words("level")),
        "bp": "".join(str(one.count) for one in order.each("bp")),
        "text": " ".join(order.words("text").split()),
        "what": _verb(order.words("what")),
    }


def _choice_names() -> dict[str, str]:
    return statistic_names() | switch_names()


def _at(places: list[str]) -> str:
    if places[0][:1].isdigit():
        return pgettext("order", "at {hexes}", hexes=", ".join(places))
    return pgettext("order", "in {settlement}", settlement=", ".join(places))


def _verb(kind: str) -> str:
    """What a kind of order is called in the current language."""
    if kind not in _LINES:
        return kind or pgettext("order", "everything")
    line = re.sub(r"[\[{].*", "", _(_LINES[kind]))
    verb = Phrase(line).take({verb: verb for verb in KINDS[kind].verbs.split("|")}) or line
    return re.sub(r" (?:to|do)$", "", verb)


def _row(names: Callable[[], dict[str, str]], words: str) -> str:
    return _row_in(current_language(), names, words)


@lru_cache(maxsize=1 << 10)
def _row_in(_language: str, names: Callable[[], dict[str, str]], words: str) -> str:
    """Kept, since a table of names is translated whole each time."""
    return called(names, find_id(words, names(), aliases(names)) or words)


def _resource(words: str) -> str:
    if words in RESOURCE_NAMES:
        return resource_name(words)
    return resource_name(find_id(_bare(words), RESOURCE_NAMES, resource_words()) or words)


def _place(words: str) -> str:
    return words if re.match(r"[0-9(#]|.*[,→]", words) else _name(words)


def _name(words: str) -> str:
    name = _bare(words)
    if _SYNTAX.isdisjoint(fold(name).split()) and not re.search(r"[,;:→#]|[.!]$", name):
        return name
    return name if set(QUOTES) & set(name) else pgettext("order", "“{name}”", name=name)


def _bare(words: str) -> str:
    quoted = re.fullmatch(rf"[{QUOTES}]([^{QUOTES}]*)[{QUOTES}]", words)
    return quoted[1] if quoted else words
