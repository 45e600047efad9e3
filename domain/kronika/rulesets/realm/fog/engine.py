"""How a kingdom comes to know things: by charting land, in battle, and by its watch each turn."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import get_args

from msgspec.structs import replace

from kronika.core import World
from kronika.rulesets.realm.armies.events import ArmyMoved
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import statistics
from kronika.rulesets.realm.designs.effects import meet_designs
from kronika.rulesets.realm.fog import events, state
from kronika.rulesets.realm.fog.passages import after_looks
from kronika.rulesets.realm.fog.rules import SIGHT
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import LAYOUT, Position, around, position
from kronika.rulesets.realm.land.layers import layers
from kronika.rulesets.realm.land.passages import Passage, passages, revised
from kronika.rulesets.realm.land.state import Hex

_UNDATED = 0  # until the watch at the turn's end


def chart(
    world: World, kingdom: str, looks: Iterable[tuple[Hex, state.Depth]], cause: events.NewsSource
) -> int:
    """Record what is new in these looks at the map, and return of how many hexes."""
    known, turn = world.get(state.Knowledge, kingdom).hexes, world.turn
    seen: dict[str, state.KnownHex] = {}
    looks = list(looks)
    for hex, depth in (*looks, *_chart_passages(world, kingdom, looks, cause)):
        seen[hex.name] = state.survey(seen.get(hex.name) or known.get(hex.name), hex, depth, turn)
    news = tuple(seen[label] for label in sorted(seen) if seen[label] != known.get(label))
    if news:
        record_charts(world, events.HexesCharted(kingdom, turn, cause, None, news))
    return len(news)


def _chart_passages(
    world: World, kingdom: str, looks: list[tuple[Hex, state.Depth]], cause: events.NewsSource
) -> list[tuple[Hex, state.Depth]]:
    """Record which passages these looks find, and return the glances that they give beyond."""
    known = world.get(state.Knowledge, kingdom).passages
    if not known and not passages(world):
        return []
    deepest = sorted(looks, key=lambda look: get_args(state.Depth).index(look[1]))
    moves = (e for e in world.events if isinstance(e, ArmyMoved) and e.kingdom == kingdom)
    steps = {Passage.between(*step).ends for move in moves for step in pairwise(move.path)}
    crossed = (one for one in passages(world) if one.ends in steps)
    now = after_looks(world, revised(known, crossed), {hex.name: depth for hex, depth in deepest})
    found = tuple(one for one in now if one not in known)
    if (gone := revised(known, gone=now)) or found:
        world.emit(events.PassagesCharted(kingdom, world.turn, cause, None, found, gone))
    ends = (world.find(Hex, end) for one in found for end in one.ends)
    return [(hex, "terrain") for hex in ends if hex]


def record_charts(world: World, news: events.HexesCharted) -> None:
    """Emit the news, and which foreign settlements it shows under a new name."""
    known = world.get(state.Knowledge, news.kingdom).hexes
    for seen in news.hexes:
        old, new = seen.hex in known and known[seen.hex].settlement, seen.settlement
        if old and new and old != new and seen.owner != news.kingdom:
            hex = world.peek(Hex.stream(seen.hex))
            if isinstance(hex, Hex) and old in hex.former_names:
                about = news.kingdom, news.turn, news.cause, news.giver
                world.emit(events.SettlementNameLearnt(*about, old, new, seen.hex))
    world.emit(news)


def record_sightings(world: World, news: events.ArmiesSighted) -> None:
    """Emit the news. An army that is seen under a new name is known for the same army."""
    known = world.get(state.Knowledge, news.kingdom)
    learnt, seen = state.under_one_name(world, known, news.sightings)
    for old, new in learnt:
        world.emit(events.ArmyNameLearnt(news.kingdom, news.turn, news.cause, news.giver, old, new))
    world.emit(replace(news, sightings=seen))


def witness_battle(world: World, names: Iterable[str], hex: str | None) -> None:
    """As a battle ends, each kingdom in it learns how the other armies came out of it."""
    armies = [world.get(Army, name) for name in names]
    seen = [
        replace(
            state.sighting_of(world, army, hex, _UNDATED),
            destroyed=army.status == "destroyed",
            acr=statistics(world, army).acr,
            hp=army.hp,
        )
        for army in armies
    ]
    witnesses = {army.kingdom: army.name for army in reversed(armies) if army.kingdom}
    for kingdom, witness in sorted(witnesses.items()):
        if foreign := tuple(sighting for sighting in seen if sighting.kingdom != kingdom):
            world.emit(events.ArmiesEncountered(witness, kingdom, foreign))
    meet_designs(world, armies)


def keep_watch(world: World) -> None:
    if kingdoms := world.every(Kingdom):
        watch = _Watch(world, kingdoms)
        for kingdom in kingdoms:
            watch.take_stock(kingdom)
        for company in watch.companies():
            meet_designs(world, company)
        for encounter in watch.encounters:
            witness = world.present_name(Army, encounter.name)
            world.emit(events.EncounterReported(witness, encounter.kingdom))


class _Watch:
    """What there is to see, gathered once for all the kingdoms."""

    def __init__(self, world: World, kingdoms: list[Kingdom]) -> None:
        self._world, self._turn = world, world.turn
        self.encounters = [one for one in world.in_play(state.Encounter) if one.sightings]
        self._towns = [town.hex for kingdom in kingdoms for town in kingdom.settlements]
        self._explored = [one for one in world.every(state.Exploration) if one.turn == self._turn]
        self._armies = [(a, a.hex) for a in world.in_play(Army) if a.hex is not None and not a.gone]
        self._paths: dict[str, list[str]] = defaultdict(list)
        self._trodden: dict[str | None, set[str]] = defaultdict(set)
        for event in world.events:
            if isinstance(event, ArmyMoved):
                self._paths[event.army] += event.path
                self._trodden[event.kingdom].update(event.path)
        self._standing: dict[str | None, set[str]] = defaultdict(set)
        for army, hex in self._armies:
            self._standing[army.kingdom].add(hex)
        layout = world.rule(LAYOUT)
        layer = {position(label): name for label, name in layers(world).hexes.items()}.get
        self._around = cache(
            lambda place: [near for near in around(place, layout) if layer(near) == layer(place)]
        )

    def companies(self) -> Iterable[list[Army]]:
        """The armies of each hex that has any."""
        found: dict[str, list[Army]] = defaultdict(list)
        for army, hex in self._armies:
            found[hex].append(army)
        return found.values()

    def take_stock(self, kingdom: Kingdom) -> None:
        name, world = kingdom.name, self._world
        watched = self._within_sight([*kingdom.hexes, *self._standing[name]])
        watched |= {position(one.hex) for one in self._explored if one.kingdom == name}
        seen = (
            *state.encountered(self.encounters, name, self._turn),
            *self._armies_in(watched, name),
        )
        if seen:
            record_sightings(world, events.ArmiesSighted(name, self._turn, "watch", None, seen))
        looks = self._looks(kingdom, watched | self._within_sight(self._trodden[name]), seen)
        hexes = ((world.find(Hex, label), depth) for label, depth in looks)
        chart(world, name, ((hex, depth) for hex, depth in hexes if hex is not None), "watch")

    def _within_sight(self, labels: Iterable[str]) -> set[Position]:
        reached = frontier = set(map(position, labels))
        for _step in range(self._world.rule(SIGHT)):
            frontier = {near for place in frontier for near in self._around(place)} - reached
            reached = reached | frontier
        return reached

    def _armies_in(self, watched: set[Position], kingdom: str) -> Iterator[state.Sighting]:
        """An army that marched out of sight is seen where it left it."""
        for army, hex in self._armies:
            if army.kingdom != kingdom:
                for label in (hex, *reversed(self._paths.get(army.name, ()))):
                    if position(label) in watched:
                        yield state.sighting_of(self._world, army, label, self._turn)
                        break

    def _looks(
        self, kingdom: Kingdom, in_sight: set[Position], seen: Iterable[state.Sighting]
    ) -> Iterator[tuple[str, state.Depth]]:
        known = self._world.get(state.Knowledge, kingdom.name).hexes.values()
        held = set(kingdom.hexes)
        # Land that is held is read from the map itself, so it is charted when won and when lost.
        for label in held ^ {hex.hex for hex in known if hex.owner == kingdom.name}:
            yield label, "detail"
        ways = (*passages(self._world), *self._world.get(state.Knowledge, kingdom.name).passages)
        for label in held & {end for passage in ways for end in passage.ends}:
            yield label, "detail"
        towns = {*self._towns, *(hex.hex for hex in known if hex.settlement)}
        passed = self._trodden[kingdom.name] | self._standing[kingdom.name]
        passed |= {label for label in towns if position(label) in in_sight}
        passed |= {sighting.hex for sighting in seen if sighting.hex}
        for label in passed - held:
            yield label, "passing"
