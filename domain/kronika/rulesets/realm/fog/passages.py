"""Which passages a kingdom knows."""

from collections.abc import Iterable, Mapping

from kronika.core import World
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.fog.rules import OPEN_MAP
from kronika.rulesets.realm.fog.state import Depth, Knowledge
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.passages import Passage, passages, revised


def after_looks(
    world: World, known: Iterable[Passage], looks: Mapping[str, Depth]
) -> tuple[Passage, ...]:
    """Whoever comes to either end finds a passage, unless it is hidden, or finds it closed."""
    visited = {label for label, depth in looks.items() if depth != "terrain"}
    heard_of = {one.ends for one in known}
    found = (
        one
        for one in passages(world)
        if not visited.isdisjoint(one.ends)
        if not one.hidden or one.ends in heard_of or "detail" in map(looks.get, one.ends)
    )
    return revised((one for one in known if visited.isdisjoint(one.ends)), found)


def passages_known(world: World, name: str) -> tuple[Passage, ...]:
    """Those that it has charted, and those that it has before its eyes right now."""
    if world.viewer is not None:
        return passages(world)
    known = world.get(Knowledge, name).passages
    if not known and not passages(world):
        return ()
    looks: dict[str, Depth] = {}
    if world.rule(OPEN_MAP):
        looks = {end: "passing" for one in (*known, *passages(world)) for end in one.ends}
    if kingdom := world.find(Kingdom, name):
        camps = (world.get(Army, enlisted.army).hex for enlisted in kingdom.armies)
        looks |= dict.fromkeys(filter(None, camps), "passing")
        looks |= dict.fromkeys(kingdom.hexes, "detail")
    return after_looks(world, known, looks)
