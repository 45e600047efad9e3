"""What is offered, sent or ceded to another kingdom."""

from kronika.rulesets.realm.orders.prose.frames.frame import (
    Found,
    Frame,
    Unsure,
    of_kind,
    only_likely,
    order,
)
from kronika.rulesets.realm.orders.prose.frames.land import hexes_in
from kronika.rulesets.realm.orders.prose.sentences.groups import Group, paired
from kronika.rulesets.realm.orders.prose.words.terms import Term
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder


def stances(frame: Frame, group: Group) -> Found:
    if not group.of("stance"):
        group.clauses[0].terms.insert(0, Term("stance", "alliance", 0, 0))
    for stance, kingdoms in paired(group, of_kind("stance"), of_kind("kingdom")):
        kind = stance.value
        named = [one for one in kingdoms if kind == "war" or one.after != "against"]
        if group.act == "stop" and kind == "peace":
            yield Unsure("which", [[order("war", kingdom=one.value)] for one in named])
            continue
        kind = "peace" if group.act == "stop" else kind
        crowded = len(named) > 1 and any(len(c.of("kingdom")) > 1 for c in group.clauses)
        found = frame.for_kingdoms(named, order(kind))
        if crowded or (
            kind == "war" and not named and not group.of("them") and not frame.above.kingdoms
        ):
            yield only_likely(found)
        elif named or group.act or frame.above.kingdoms:
            yield from found


def gifts(frame: Frame, group: Group) -> Found:
    incoming = any(one.after != "from" for one in group.of("us")) or any(
        one.after == "from" for one in group.of("kingdom")
    )
    we_get = group.act == "receive" and not group.clauses[0].in_mood("third")
    if incoming or we_get or (group.act == "receive" and group.of("we")):
        return
    for amount, kingdoms in paired(
        group, of_kind("amount" if group.of("amount") else "price"), of_kind("kingdom")
    ):
        if not kingdoms and not (group.of("them") or frame.said.kingdoms or frame.above.kingdoms):
            continue
        if not group.act and not any(one.after in ("to", "for") for one in kingdoms):
            continue
        bp = Argument("bp", count=int(amount.value))
        found = list(frame.for_kingdoms(kingdoms, order("send", bp)))
        shared = len(found) > 1 and not group.of("each")
        yield from (
            [Unsure("which", [[one for one in found if isinstance(one, ParsedOrder)]])]
            if shared
            else found
        )


def supplies(frame: Frame, group: Group) -> Found:
    if group.of("us") or any(one.after == "from" for one in group.of("kingdom")):
        return
    kind = "stop-supply" if group.act == "stop" else "supply"
    if group.act in ("buy", "take", "discard", "build", "make", "keep") or not group.of("resource"):
        yield Unsure("part")
        return
    for resource, kingdoms in paired(group, of_kind("resource"), of_kind("kingdom")):
        goods = Argument("resource", resource.value)
        found = frame.for_kingdoms(kingdoms, order(kind, goods))
        if group.act == "offer":
            yield only_likely(found)
        else:
            yield from found


def cessions(frame: Frame, group: Group) -> Found:
    places = [Argument("place", place) for place in hexes_in(frame, group)]
    if not group.of("us"):
        yield from frame.for_kingdoms(group.of("kingdom"), order("cede", *places))
