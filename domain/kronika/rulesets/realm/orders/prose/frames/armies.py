"""What an army is to do: march, halt, be paid or disbanded, and fight."""

from collections.abc import Sequence
from itertools import pairwise

from kronika.rulesets.realm.battles.standing_orders import StandingOrders
from kronika.rulesets.realm.orders.prose.frames.frame import (
    Found,
    Frame,
    Unsure,
    of_kind,
    one_of,
    order,
)
from kronika.rulesets.realm.orders.prose.sentences import battle
from kronika.rulesets.realm.orders.prose.sentences.groups import THERE, Group, paired
from kronika.rulesets.realm.orders.prose.words.terms import PLACES, Term
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder


def _each_army(frame: Frame, group: Group) -> Found:
    named = [term for term in group.of("army") if term.after not in ("near", "to")]
    return frame.for_armies(group, named or group.of("army"), order(group.kind))


def dismissals(frame: Frame, group: Group) -> Found:
    found = list(_each_army(frame, group))
    if group.act == "march":  # to go home may be to the capital
        found = [one_of([one]) if isinstance(one, ParsedOrder) else one for one in found]
    return iter(found)


def payments(frame: Frame, group: Group) -> Found:
    owed = [
        one.army for one in frame.names.kingdom.armies if (a := frame.army(one.army)) and a.arrears
    ]
    if group.of("kingdom"):
        yield Unsure("part")
    elif (
        not group.of("army", "them")
        and not frame.above.armies
        and group.of("arrears")
        and group.act
    ):
        yield from (order("pay-arrears", army=name) for name in owed)
    elif group.of("army", "them", "arrears") or frame.above.armies:
        yield from _each_army(frame, group)


def halts(frame: Frame, group: Group) -> Found:
    if not group.of("army", "all-armies") and (
        group.of("unknown")
        or (group.act == "stop" and not frame.above.armies)
        or not (frame.said.armies or frame.above.armies)
    ):
        return
    for found in _each_army(frame, group):
        army = frame.army(found.words("army")) if isinstance(found, ParsedOrder) else None
        there = {frame.label(place.value) for place in group.of(*PLACES) if place.after != "to"}
        if army and isinstance(found, ParsedOrder) and there and army.hex not in there:
            marches = [order("march", army=army.name, place=label) for label in sorted(there)]
            yield Unsure("away", one_of([found, *marches]).likely)
        elif group.act != "keep" or (
            army and (army.waypoints or there) and not group.of("unknown")
        ):
            yield found


def marches_of(frame: Frame, group: Group) -> Found:
    def marches(term: Term) -> bool:
        return term.kind == "army" and term.after not in ("to", "near", "for")

    label, *rest = group.clauses
    if (
        not group.act
        and label.has("army")
        and label.next_joint == "colon"
        and rest
        and rest[0].has("army")
    ):
        yield Unsure("words")  # in "Spears: guard 0303", the Guard is no second army
        return
    pairs = list(paired(group, marches, of_kind(*PLACES)))
    for named, places in [([army], at) for army, at in pairs] or [([], group.of(*PLACES))]:
        if named and _goes_elsewhere(group, named[0], places):
            yield Unsure("part")
            continue
        for found in frame.for_armies(group, named, order("march")):
            if isinstance(found, Unsure):
                ways = ([_way(frame, group, way[0].words("army"), places)] for way in found.likely)
                yield Unsure("part", [[one] for (one,) in ways if isinstance(one, ParsedOrder)])
            elif way := _way(frame, group, found.words("army"), places):
                yield way


def _goes_elsewhere(group: Group, army: Term, places: Sequence[Term]) -> bool:
    """In "Drużyna do młyna, a Wilki na 0403" the hex is only the other army's."""
    own = next(clause for clause in group.clauses if army in clause.terms)
    others = [
        term for one in group.clauses if one is not own and one.has("army") for term in one.terms
    ]
    has_a_goal = own.has("to") and not own.has("them", *THERE)
    return has_a_goal and all(place in others for place in places)


def _way(
    frame: Frame, group: Group, name: str, places: Sequence[Term]
) -> ParsedOrder | Unsure | None:
    here = army.hex if (army := frame.army(name)) else None
    onward = [place for place in frame.distinct(places) if place.after != "from"]
    if onward and frame.label(onward[0].value) == here and onward[0].after not in ("to", "via"):
        onward = onward[1:]
        if not onward:
            return None  # it only says where the army stands
    vias = [place for place in onward if place.after == "via"]
    goals = [place for place in onward if place.after not in ("via", "near")]
    goals = goals or [place for place in onward if place.after == "near"]
    if not goals and len(vias) > 1:
        goals = [vias.pop()]
    march = order(
        "march",
        *(Argument("via", place.value) for place in vias),
        *(Argument("goal", place.value) for place in goals),
        army=name,
    )
    if not goals:
        return Unsure("part")
    return Unsure("maybe", [[march]]) if not group.act and goals[0].after == "in" else march


def appointments(frame: Frame, group: Group) -> Found:
    if len(people := group.of("name") or group.of("proper")) != 1:
        yield Unsure("part")
        return
    people[0].kind = "name"
    yield from frame.for_armies(
        group, group.of("army"), order("appoint", name=frame.person(group, people[0]))
    )


def tactics(frame: Frame, group: Group) -> Found:
    starts = [
        n for n, clause in enumerate(group.clauses) if clause.has("army") and clause.joint != "and"
    ]
    starts = [0, *(n for n in starts[1:] if not group.clauses[n].opener)]
    for start, end in pairwise([*starts, len(group.clauses)]):
        part = Group("in-battle", group.clauses[start:end])
        for target in part.of("proper"):
            target.after = "against"
        try:
            standing = battle.standing_orders(part.clauses, "".join(frame.said.kingdoms[-1:]))
        except battle.Unclear:
            yield Unsure("condition")
            continue
        if standing:
            yield from frame.for_armies(
                part,
                part.of("army"),
                ParsedOrder("in-battle", standing=StandingOrders(tuple(standing))),
            )
