"""Equipment that is bought, handed over or thrown away."""

from collections.abc import Sequence

from kronika.rulesets.realm.orders.prose.frames.diplomacy import supplies
from kronika.rulesets.realm.orders.prose.frames.frame import (
    Found,
    Frame,
    Unsure,
    of_kind,
    only_likely,
    order,
)
from kronika.rulesets.realm.orders.prose.sentences.groups import Group, paired
from kronika.rulesets.realm.orders.prose.words.terms import Term
from kronika.rulesets.realm.orders.readings import Argument


def goods_for(frame: Frame, group: Group) -> Found:
    armies, kingdoms = group.of("army"), group.of("kingdom")
    abroad = group.act in ("supply", "stop") or (
        group.act in ("give", "send", "offer")
        and group.of("them")
        and frame.said.kingdoms
        and not frame.said.armies
    )
    if (
        kingdoms
        or (group.act == "supply" and not armies)
        or ((abroad or frame.above.kingdoms) and not armies and not frame.above.armies)
    ):
        yield from supplies(frame, group)
        return
    goods = [_resource(frame, group, term) for term in group.of("resource")]
    if (giver := _giver(frame, group, goods)) is not None:
        takers = [one.value for one in armies if one.value != giver]
        if len(takers) == 1:
            yield order("hand-over", *goods, army=giver, taker=takers[0])
        else:
            yield Unsure("part", [[order("discard", *goods, army=giver)]])
        return
    if any(term.after in ("to", "for", "from") for term in group.of("proper")):
        yield Unsure("words")  # somebody whom the kingdom does not know
        return
    first = group.clauses[0]
    takes_up = (
        group.act == "take" and first.in_mood("third", "command") and not first.in_mood("first")
    )
    takes_up = takes_up or (group.act == "take" and not first.verb)
    act = "buy" if takes_up else group.act
    kind = "discard" if act in ("discard", "stop", "disband", "take") else "equip"
    found: dict[tuple[str, ...], list[Argument]] = {}
    for resource, named in paired(group, of_kind("resource"), of_kind("army")):
        found.setdefault(tuple(t.value for t in named), []).append(
            _resource(frame, group, resource)
        )
    for names, bought in found.items():
        named = [term for term in armies if term.value in names]
        orders = frame.for_armies(group, named, order(kind, *bought))
        if act in ("take", "keep", "claim"):
            yield only_likely(orders)
        else:
            yield from orders


def _resource(frame: Frame, group: Group, term: Term) -> Argument:
    counted = term.value == "siege-engines" or frame.count(group, term) < 10
    return Argument("resource", term.value, frame.count(group, term) if counted else 1)


def _giver(frame: Frame, group: Group, goods: Sequence[Argument]) -> str | None:
    """The army that parts with the goods, if they are not to be bought."""
    armies = group.of("army")
    if group.act not in ("give", "send", "receive", "take", "claim", "discard", "keep", ""):
        return None
    if sources := [one.value for one in armies if one.after == "from" and len(armies) > 1]:
        return sources[0]
    holders = [
        one.value
        for one in armies
        if (army := frame.army(one.value)) and all(army.has(g.words) for g in goods)
    ]
    apart = len(armies) == 2 and (
        any(len(clause.of("army")) == 2 for clause in group.clauses)
        or (
            sum(bool(clause.verb) for clause in group.clauses) == 2
            and group.act in ("take", "discard")
        )
        or (
            not group.clauses[0].verb
            and not group.clauses[0].has("resource")
            and group.clauses[1].joint != "and"
        )
    )
    if apart:
        return holders[0] if len(holders) == 1 else armies[group.act == "receive"].value
    first = group.clauses[0]
    if group.act == "give" and len(armies) == 1:
        if (
            first.in_mood("third")
            and not first.in_mood("first")
            and armies[0] in first.before_verb()
        ):
            return armies[0].value
        spoken = frame.above.armies or (
            [] if first.in_mood("first") or first.has("we") else frame.said.armies
        )
        if len(spoken) == 1 and spoken[0] != armies[0].value and not holders:
            held = (army := frame.army(spoken[0])) and all(army.has(g.words) for g in goods)
            return spoken[0] if held or frame.above.armies else None
    return None
