"""Embassies, treaties, pacts, trade routes, spies, designs, ransoms and answers to events."""

from kronika.rulesets.realm.edicts.rules import TRADE_KINDS
from kronika.rulesets.realm.orders.prose.frames.frame import (
    Found,
    Frame,
    Unsure,
    of_kind,
    one_of,
    only_likely,
    order,
)
from kronika.rulesets.realm.orders.prose.sentences.groups import Group, paired
from kronika.rulesets.realm.orders.prose.words.terms import PLACES
from kronika.rulesets.realm.orders.readings import Argument

_ACCEPTING = ("przyj", "akcept", "zaakcept", "zgadz", "zgodz", "przyst", "accept", "agree")
_SOLDIERS = ("jednost", "oddzia", "wojsk", "unit", "troop")


def _says(group: Group, *stems: str) -> bool:
    return any(verb.key.startswith(stems) for verb in group.of("verb"))


def _ends(group: Group) -> bool:
    """ "Wypowiadam" declares a war, and gives notice of a treaty."""
    return group.act in ("stop", "demolish", "withdraw") or _says(group, "wypowi")


def _is_ours(group: Group) -> bool:
    """Not "the treaty between those two", nor a bare mention of one."""
    between = any(term.after == "between" for term in group.of("kingdom")) and not group.of(
        "self", "us"
    )
    return not between and bool(group.act or not group.of("unknown"))


def ties(frame: Frame, group: Group) -> Found:
    for tie, kingdoms in paired(group, of_kind("affair"), of_kind("kingdom")):
        if tie.value in ("embassy", "treaty") and _is_ours(group):
            builds = group.act == "build" and tie.value == "embassy"
            kind = "end-" * _ends(group) + "build-" * builds + tie.value
            found = frame.for_kingdoms(kingdoms, order(kind))
            # Whom uneven terms favour is for the short syntax to say.
            uneven = any(t.key.startswith(("korzy", "favo")) for t in frame.terms)
            yield from [only_likely(found)] if uneven else found


def pacts(frame: Frame, group: Group) -> Found:
    if not _is_ours(group):
        return
    kingdoms = [term for term in group.of("kingdom") if term.after != "against"]
    if _ends(group) or _says(group, *_ACCEPTING):
        yield from frame.for_kingdoms(
            kingdoms, order("break-pact" if _ends(group) else "accept-pact")
        )
        return
    terms = [Argument(term.value) for term in group.of("proviso")]
    terms += [Argument("until", count=int(term.value)) for term in group.of("last-turn")]
    if Argument("non-aggression") not in terms:
        said = [term for clause in group.clauses for term in clause.terms]
        terms.append(Argument("text", frame.text[said[0].start : said[-1].end]))
    found = frame.for_kingdoms(kingdoms, order("pact", *terms))
    # A sum or a span of turns would be left out of the terms, and so would a third party.
    more = any(term.kind in ("amount", "number") for term in frame.terms) or len(kingdoms) > 1
    yield from [only_likely(found)] if more else found


def routes(frame: Frame, group: Group) -> Found:
    places = frame.distinct(group.of(*PLACES))
    homes = [place for place in places if place.kind == "town"]
    markets = [place for place in places if place not in homes and place.after != "via"]
    sums = [Argument("bp", count=int(term.value)) for term in group.of("amount", "price")]
    if len(markets) != 1 or len(homes) > 1 or len(sums) > 1:
        yield from [Unsure("part")] * bool(group.act)
        return
    origin = "".join(home.value for home in homes)
    known = frame.world.rule(TRADE_KINDS)
    kinds = [term.value for term in group.of("wares")] or list(known)
    ways = [
        order("trade-route", *sums, wares=one, place=markets[0].value, origin=origin)
        for one in kinds
    ]
    yield ways[0] if len(ways) == 1 else one_of(ways)


def missions(frame: Frame, group: Group) -> Found:
    aim = frame.rest_of_sentence(group.of("kingdom", "them", "affair")[-1])
    return frame.for_kingdoms(group.of("kingdom"), order("spy", text=aim))


def answers(frame: Frame, group: Group) -> Found:
    if group.act == "suppress":
        places = (Argument("place", place) for place in frame.listed(group, group.of(*PLACES)))
        yield order("suppress", *places)
    elif _says(group, *_ACCEPTING):
        yield order("accept-invitation")


def ransoms(frame: Frame, group: Group) -> Found:
    for captive in group.of("proper") or group.of("army"):
        yield order("ransom", name=frame.person(group, captive))


def designs(frame: Frame, group: Group) -> Found:
    """Its name is the first in the sentence, and all the rest of the line describes it."""
    words = (word for term in group.of("topic", "ruler") for word in term.key.split())
    if not any(word.startswith(_SOLDIERS) for word in words):
        return
    start = group.clauses[0].terms[0].start
    later = (term for term in frame.terms if term.start > start)
    name = next((term for term in later if term.kind in ("proper", "name", "stop")), None)
    if name is None or name.kind == "stop":
        yield Unsure("part")
    else:
        described = frame.text[name.end :].strip(' ,:;-–—."”')
        yield order("design", name=name.value, text=described or frame.text[start:])


def given_designs(frame: Frame, group: Group) -> Found:
    for unit in group.of("unit"):
        yield from frame.for_kingdoms(group.of("kingdom"), order("give-design", design=unit.value))
