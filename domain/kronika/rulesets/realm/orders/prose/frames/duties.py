"""What an army is to do besides marching: patrol, guard, follow, forage, merge and split."""

from kronika.rulesets.realm.orders.prose.frames.frame import (
    Found,
    Frame,
    Unsure,
    only_likely,
    order,
)
from kronika.rulesets.realm.orders.prose.sentences.groups import Group
from kronika.rulesets.realm.orders.prose.words.terms import PLACES
from kronika.rulesets.realm.orders.readings import Argument


def patrols(frame: Frame, group: Group) -> Found:
    places = (Argument("place", place) for place in frame.listed(group, group.of(*PLACES)))
    return frame.for_armies(group, group.of("army"), order("patrol", *places))


def guards(frame: Frame, group: Group) -> Found:
    """It may only tell where the army is, so one that would have to march there is asked about."""
    places = frame.listed(group, group.of(*PLACES))
    named = [term for term in group.of("army") if not term.after]
    if len(places) > 1 or not (named or frame.above.armies or frame.said.armies):
        return
    for found in frame.for_armies(group, named, order("guard", place="".join(places))):
        army = None if isinstance(found, Unsure) else frame.army(found.words("army"))
        away = army and places and frame.label(places[0]) != army.hex
        told = group.clauses[0].in_mood("third") and not group.of("will", "now")
        defends = any(verb.key.startswith("bron") for verb in group.of("verb"))  # as a story has it
        if told and (away or defends) and not isinstance(found, Unsure):
            yield Unsure("away" if away else "maybe", [[found]])
        else:
            yield only_likely([found]) if group.of("unknown") else found


def followers(frame: Frame, group: Group) -> Found:
    *named, leader = group.of("army", "foe")
    if not named and leader in group.clauses[0].before_verb():
        return iter([Unsure("part")])  # the one army is the follower, of somebody unknown
    return frame.for_armies(group, named, order("follow", leader=leader.value))


def foragers(frame: Frame, group: Group) -> Found:
    return frame.for_armies(group, group.of("army"), order("forage"))


def reserves(frame: Frame, group: Group) -> Found:
    leaves = group.act == "stop" or any(term.after == "from" for term in group.of("affair"))
    kind = "leave-reserve" if leaves else "reserve"
    return frame.for_armies(group, group.of("army"), order(kind))


def mergers(_frame: Frame, group: Group) -> Found:
    """The one that the other is merged into keeps its name."""
    first, *others = sorted(group.of("army"), key=lambda term: term.after != "to")
    ways = [order("merge", army=first.value, taker=other.value) for other in others]
    yield ways[0] if len(ways) == 1 else Unsure("which", [[way] for way in ways])


def splits(frame: Frame, group: Group) -> Found:
    """Only into halves."""
    name = "".join(term.value for term in group.of("name")[:1])
    found = frame.for_armies(group, group.of("army")[:1], order("split", name=name))
    parts = {term.value for term in group.of("number", "share")}
    plain = parts <= {"2", "1/2"} and not group.of("proper")
    return found if plain else iter([only_likely(found)])
