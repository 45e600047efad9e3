"""Orders that offer, accept or break a pact, and that send out spies."""

import re
from collections.abc import Callable

from kronika.core import Refusal
from kronika.core.i18n import N_
from kronika.core.names import fold, suggestion
from kronika.rulesets.realm.orders.kinds.record import (
    Arguments,
    Commands,
    OrderKind,
    OrderPhase,
    only_once,
)
from kronika.rulesets.realm.orders.kinds.syntax import WITH, arguments_of, head_and_text
from kronika.rulesets.realm.orders.name_resolver import NameResolver, needed
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder
from kronika.rulesets.realm.pacts.commands import AcceptPact, BreakPact, OfferPact
from kronika.rulesets.realm.pacts.state import Pact, PactTerms, Tribute, pacts_of
from kronika.rulesets.realm.spies.commands import SendSpies

_BP = r" ([0-9]{1,9}) ?(?:bp|pb)(?: (?:a|per|each|every) turn| (?:co|na) ture)?"
# Each term's role, and its words once folded.
_TERMS = {
    "secret": r"(?:in )?secret|tajny|w tajemnicy",
    "non-aggression": r"(?:of )?non[- ]?aggression|o nieagresji|nieagresja",
    "until": r"(?:until|through) turn ([0-9]{1,9})|do tury ([0-9]{1,9})",
    "we-pay": f"(?:we pay|placimy){_BP}",
    "they-pay": f"(?:they pay|we get|otrzymujemy|dostajemy){_BP}",
}


def _read_offer(_names: NameResolver, phrase: Phrase) -> Arguments:
    head, text = head_and_text(phrase)
    before, after = head.clauses(rest=WITH).values()
    for item in (*before.items(), *after.items()):
        yield _term(item.text) or Argument("kingdom", item.typed)
    yield from [Argument("text", text)] * bool(text)


def _offer_of(id: str, verbs: str, *terms: str) -> OrderKind:
    """Only another way to begin an offer, with terms in its verb."""

    def read(names: NameResolver, phrase: Phrase) -> ParsedOrder:
        return ParsedOrder("pact", (*_read_offer(names, phrase), *map(Argument, terms)))

    return OrderKind(id, verbs, "", read, _offer)


def _term(words: str) -> Argument | None:
    for role, pattern in _TERMS.items():
        if found := re.fullmatch(pattern, fold(words)):
            return Argument(role, count=int(next(filter(None, found.groups()), 1)))
    return None


def _offer(names: NameResolver, order: ParsedOrder) -> Commands:
    others = tuple(names.find("kingdom", one.words) for one in needed(order.each("kingdom")))
    ours = (Tribute(names.name, one.count) for one in order.each("we-pay"))
    theirs = (Tribute(k, one.count, names.name) for one in order.each("they-pay") for k in others)
    terms = PactTerms(
        order.words("text"),
        bool(order.each("secret")),
        bool(order.each("non-aggression")),
        min((one.count for one in order.each("until")), default=None),
        (*ours, *theirs),
    )
    yield OfferPact(names.name, others, terms)


def _read_pact(_names: NameResolver, phrase: Phrase) -> Arguments:
    return arguments_of("kingdom" if phrase.skip(f"{WITH}|from|od") else "pact", needed(phrase))


def _meant(names: NameResolver, order: ParsedOrder, fits: Callable[[Pact], bool], code: str) -> str:
    """The one pact that has this name, or this other party."""
    if words := Phrase(order.words("pact")).text:
        found = [pact.name for pact in pacts_of(names.world, names.name) if fits(pact)]
        choices, found = found, [name for name in found if fold(name) == fold(words)]
    else:
        words, choices = names.find("kingdom", order.words("kingdom")), []
        found = [pact.name for pact in pacts_of(names.world, names.name, words) if fits(pact)]
    if len(found) > 1:
        raise Refusal.of("which-pact", names=", ".join(found))
    if not found:
        raise Refusal.of(code, suggestion(words, choices), name=words)
    return found[0]


def _accept(names: NameResolver, order: ParsedOrder) -> Commands:
    turn = names.world.turn
    name = _meant(names, order, lambda pact: pact.awaits(names.name, turn), "no-pact-offer")
    yield AcceptPact(name, names.name)


def _break(names: NameResolver, order: ParsedOrder) -> Commands:
    turn = names.world.turn
    yield BreakPact(_meant(names, order, lambda p: p.holds_in(turn), "no-own-pact"), names.name)


def _read_mission(_names: NameResolver, phrase: Phrase) -> Arguments:
    other, text = head_and_text(phrase)
    return *arguments_of("kingdom", needed(other)), *[Argument("text", text)] * bool(text)


def _spy(names: NameResolver, order: ParsedOrder) -> Commands:
    yield SendSpies(names.name, names.find("kingdom", order.words("kingdom")), order.words("text"))


LATER = (
    OrderKind(
        "pact",
        "pact|offer pact|offer a pact|propose a pact|pakt|proponuję pakt|zaproponuj pakt",
        N_("pact with KINGDOM, secret, non-aggression, until turn 12, we pay 5 BP: WORDS"),
        _read_offer,
        _offer,
        phase=OrderPhase.LETTERS,
    ),
    _offer_of("secret-pact", "secret pact|tajny pakt|proponuję tajny pakt", "secret"),
    _offer_of("peace-pact", "non-aggression pact|offer a non-aggression pact", "non-aggression"),
    _offer_of("secret-peace-pact", "secret non-aggression pact", "secret", "non-aggression"),
    OrderKind(
        "accept-pact",
        "accept pact|accept the pact|przyjmij pakt|przyjmuję pakt|przyjmujemy pakt",
        N_("accept pact with KINGDOM"),
        _read_pact,
        _accept,
        phase=OrderPhase.LETTERS,
    ),
    OrderKind(
        "break-pact",
        "break pact|break the pact|zerwij pakt|zrywam pakt|zrywamy pakt",
        N_("break pact with KINGDOM"),
        _read_pact,
        _break,
        phase=OrderPhase.LETTERS,
    ),
    OrderKind(
        "spy",
        "spy on|send a spy to|send spies to|szpieguj|wyślij szpiega do|wyślij szpiegów do",
        N_("spy on KINGDOM: what to find out"),
        _read_mission,
        _spy,
        check=only_once,
    ),
)
