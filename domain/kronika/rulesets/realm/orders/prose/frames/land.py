"""Exploring, claiming, settling and building."""

from collections.abc import Sequence

from kronika.core.names import fold
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms.names import aliases, work_names
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS
from kronika.rulesets.realm.land.labels import neighbours
from kronika.rulesets.realm.orders.prose.frames.frame import (
    Found,
    Frame,
    Unsure,
    of_kind,
    one_of,
    order,
    pointed_at,
)
from kronika.rulesets.realm.orders.prose.sentences.groups import Group, paired
from kronika.rulesets.realm.orders.prose.words.terms import PLACES, Term
from kronika.rulesets.realm.orders.readings import Argument


def hexes_in(frame: Frame, group: Group) -> list[str]:
    places = [place for place in group.of(*PLACES) if place.after != "from"]
    if group.of("underfoot") and not places:
        armies = map(frame.army, frame.armies(group, group.of("army")))
        return [army.hex for army in armies if army and army.hex]
    return frame.listed(group, places) or pointed_at("there", frame.said.places) * bool(
        group.of("them")
    )


def explorations(frame: Frame, group: Group) -> Found:
    return (order("explore", place=place) for place in hexes_in(frame, group))


def claims(frame: Frame, group: Group) -> Found:
    known = frame.world.get(Knowledge, frame.names.name).hexes
    for place in hexes_in(frame, group):
        label = frame.label(place)
        owner = known[label].owner if label in known else None
        held = owner not in (None, frame.names.name) and label in frame.names.camps
        by_force = group.act == "conquer" or (
            held
            and (
                group.of("army", "kingdom")
                or group.act == "take"
                or not group.clauses[0].in_mood("command")
            )
        )
        yield order("conquer" if by_force else "claim", place=place)


def settlements(frame: Frame, group: Group) -> Found:
    names = group.of("name") or group.of("proper")
    if not names:
        yield Unsure("part")
    for name, places in paired(group, lambda term: term in names, of_kind(*PLACES)):
        if len(where := frame.listed(group, places) or frame.said.places[-1:]) == 1:
            yield order("settle", name=name.value, hex=frame.label(where[0]))
            frame.said.places[:] = where
        else:
            yield Unsure("part")


def works(frame: Frame, group: Group, kind: str = "build") -> Found:
    towns = {town.hex: town.name for town in frame.names.kingdom.settlements}

    def fits(work: Term, place: Term) -> bool:
        if _is_for_towns(frame, work):  # a watchtower may stand in the open too
            return frame.label(place.value) in towns or work.value in frame.world.rule(IMPROVEMENTS)
        return place.kind != "town" or work.value in ("road", "highway")

    def is_work(term: Term) -> bool:
        alone = term.after == "to" and len(group.of("work")) == 1  # "przeznaczam pod tartak"
        return term.kind == "work" and (alone or term.after not in ("near", "to", "from"))

    built: list[object] = []
    for work, said in paired(group, is_work, of_kind(*PLACES), fits):
        if work.value not in ("road", "highway") and len({t.kind == "hex" for t in said}) > 1:
            said = [t for t in said if (t.kind == "hex") != _is_for_towns(frame, work)]
        places, count = frame.listed(group, said), frame.count(group, work)
        if not places:
            near = (*frame.above.places, *pointed_at("there", frame.said.places))
            places = [one for one in near if fits(work, Term("place", one, 0, 0))][:1]
        if (count == len(places) and not group.of("each")) or _is_price(frame, group, work, count):
            count = 1
        one = Argument(
            "work", _as_meant(frame, work, places) if kind == "build" else work.value, count
        )
        if (once := (one, *places, next(c for c in group.clauses if work in c.terms))) in built:
            continue  # "wall it in with a city wall"
        built.append(once)
        if kind == "build" and (greater := _upgrade_of(frame, group, work)):
            at = (Argument("place", place) for place in places)
            yield order("upgrade", Argument("old", work.value), Argument("work", greater), *at)
        elif not places and (len(towns) != 1 or not _is_for_towns(frame, work)):
            where = towns.values() if _is_for_towns(frame, work) else ()
            yield one_of([order(kind, one, place=town) for town in where])
        elif _has_gap(frame, work, said):
            yield Unsure("which", [[order(kind, one, *(Argument("place", at) for at in places))]])
        else:
            yield order(kind, one, *(Argument("place", at) for at in places))


def demolitions(frame: Frame, group: Group) -> Found:
    return works(frame, group, "demolish")


def repairs(frame: Frame, group: Group) -> Found:
    return works(frame, group, "repair")


def _is_for_towns(frame: Frame, work: Term) -> bool:
    return work.value == "district" or work.value in frame.world.rule(BUILDINGS)


def _upgrade_of(frame: Frame, group: Group, work: Term) -> str | None:
    """ "Rozbudowuję bibliotekę do akademii" asks for no second library."""
    row = frame.world.rule(BUILDINGS).get(work.value)
    goals = (term.value for term in group.of("work") if term.after == "to")
    return next((goal for goal in goals if row and goal in row.upgrades_to), None)


def _is_price(frame: Frame, group: Group, work: Term, count: int) -> bool:
    """ "6 kuźnia" in a column of costs is not six of them."""
    row = frame.world.rule(BUILDINGS).get(work.value) or frame.world.rule(IMPROVEMENTS).get(
        work.value
    )
    singular = work.key in (
        fold(name) for name, id in aliases(work_names).items() if id == work.value
    )
    return (
        count > 1
        and row is not None
        and row.cost == count
        and singular
        and not (group.act or group.of("times"))
    )


def _as_meant(frame: Frame, work: Term, places: Sequence[str]) -> str:
    """ "Trakt" is the rules' highway, and also any road where there is none yet."""
    known = frame.world.get(Knowledge, frame.names.name).hexes
    paved = any(known[label].road for label in map(frame.label, places) if label in known)
    return "road" if work.key.startswith("trak") and places and not paved else work.value


def _has_gap(frame: Frame, work: Term, places: Sequence[Term]) -> bool:
    """A road "from here to there" that does not say by which hexes."""
    if not any(place.after in ("from", "between") for place in places):
        return False
    labels = {frame.label(place.value) for place in places}
    if not all(label[0].isdigit() for label in labels) or len(labels) < 2:
        return False
    return any(labels.isdisjoint(neighbours(frame.world, label)) for label in labels)
