"""A trade route: its path, what it needs, and how it ends."""

import heapq
from collections import Counter
from collections.abc import Set
from typing import NamedTuple

from kronika.core import Refusal, World
from kronika.core.lazy_text import lazy_join
from kronika.rulesets.realm.edicts.events import RouteEnded, RouteEnding
from kronika.rulesets.realm.edicts.rules import TRADE_KINDS, WARES, TradeKind, lazy_trade
from kronika.rulesets.realm.edicts.state import TradeRoute
from kronika.rulesets.realm.fog.passages import passages_known
from kronika.rulesets.realm.fog.rules import OPEN_MAP
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms.attributes import NO_REFUND, own_upkeep
from kronika.rulesets.realm.kingdoms.names import lazy_work
from kronika.rulesets.realm.kingdoms.settlements import buildings_of
from kronika.rulesets.realm.kingdoms.sites import ground_of, hexes_of
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement
from kronika.rulesets.realm.land.features import RIVER
from kronika.rulesets.realm.land.labels import neighbours
from kronika.rulesets.realm.land.passages import adjoining
from kronika.rulesets.realm.land.state import Hex, is_water
from kronika.rulesets.realm.lasting.engine import end_effect

_EACH_POINT = 10  # works that give +1 Economy


class Way(NamedTuple):
    half_hexes: int
    quarter_days: int
    path: tuple[str, ...] = ()


class Charts:
    """The map as a kingdom knows it, so that no answer tells of the rest."""

    def __init__(self, world: World, kingdom: Kingdom) -> None:
        self._world, self._own = world, set(kingdom.hexes)
        self._known = world.get(Knowledge, kingdom.name).hexes

    def hex(self, label: str) -> Hex | None:
        if label in self._own:
            return self._world.find(Hex, label)
        if label in self._known:
            return self._known[label].as_hex()
        found = self._world.find(Hex, label) if self._world.rule(OPEN_MAP) else None
        return found and Hex(found.name, found.terrain)


def shortest_way(world: World, kingdom: Kingdom, town: Settlement, goal: str) -> Way | None:
    charts, passages = Charts(world, kingdom), passages_known(world, kingdom.name)
    opened = {way for _id, row, _count in buildings_of(world, town) for way in row.opens}
    queue, seen = [Way(0, 0, (town.hex,))], set()
    while queue:
        way = heapq.heappop(queue)
        if (here := way.path[-1]) == goal:
            return way
        if here not in seen:
            seen.add(here)
            for label in set(adjoining(world, here, passages)) - seen:
                if step := _step(world, charts, opened, label, last=label == goal):
                    longer = way.half_hexes + step.half_hexes, way.quarter_days + step.quarter_days
                    heapq.heappush(queue, Way(*longer, (*way.path, label)))
    return None


def _step(world: World, charts: Charts, opened: Set[str], label: str, *, last: bool) -> Way | None:
    """The best way into a hex. The market's own is always open, as bare land at worst."""
    if (hex := charts.hex(label)) is None:
        return None
    if is_water(world, hex):
        return Way(1, 1) if "seas" in opened else None
    boats, around = "rivers" in opened, map(charts.hex, neighbours(world, label))
    ways = [
        (hex.highway, Way(1, 4)),
        (boats and any(near and is_water(world, near) for near in around), Way(2, 2)),
        (hex.road or (boats and hex.has(RIVER)), Way(2, 4)),
        (last or ground_of(hex) in ("plains", "desert"), Way(4, 4)),
    ]
    return next((way for open, way in ways if open), None)


def check_can_trade(world: World, kingdom: Kingdom, town: Settlement, kind: str) -> None:
    row, facts = world.rule(TRADE_KINDS)[kind], {"kind": lazy_trade(kind), "rule": TRADE_KINDS.id}
    if lacking := [id for id in row.requires if id not in town.working]:
        needs = lazy_join(", ", *map(lazy_work, lacking))
        raise Refusal.of("trade-needs", place=town.name, needs=needs, **facts)
    if row.surplus and not has_surplus(world, kingdom):
        raise Refusal.of("trade-surplus", **facts)


def has_surplus(world: World, kingdom: Kingdom) -> bool:
    return any(term.rule == NO_REFUND.id for term in own_upkeep(world, kingdom))


def wares_bonus(world: World, kingdom: Kingdom, town: Settlement, row: TradeKind) -> int:
    """Mines count only beside a foundry, and food only in a turn with a surplus."""
    works = Counter(town.working if row.local else kingdom.working)
    if not row.local:
        works.update(id for hex in hexes_of(world, kingdom) for id in hex.improvements)
    works["mine"] *= any(one.smelts for _id, one, _count in buildings_of(world, kingdom))
    if row.surplus and not has_surplus(world, kingdom):
        return 0
    return sum(works[id] for id in row.counts) // _EACH_POINT


def end_route(world: World, name: str, route: TradeRoute, cause: RouteEnding) -> None:
    kingdom = world.get(Kingdom, name)
    world.emit(RouteEnded(name, route, cause))
    for effect in kingdom.effects:
        if effect.rule in (TRADE_KINDS.id, WARES.id) and effect.name == route.kind:
            end_effect(world, kingdom, effect)
