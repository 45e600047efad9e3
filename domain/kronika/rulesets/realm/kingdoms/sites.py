"""What a hex is good for, where water reaches, and what a kingdom's land gives it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from kronika.core import Modifier, World, total
from kronika.rulesets.realm.kingdoms import rules
from kronika.rulesets.realm.kingdoms.settlements import buildings_of, counted
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement
from kronika.rulesets.realm.land.features import FEATURES, LAKE, RIVER, feature_id
from kronika.rulesets.realm.land.labels import neighbours
from kronika.rulesets.realm.land.passages import adjoining
from kronika.rulesets.realm.land.state import Hex, hexes_around, is_water

WATERED = ("river", "canal", "coast")
_KIN = {"rocky-desert": "desert", "fungus-forest": "forest"}
_HIGH_GROUND = ("hills", "mountains")
_BORDERS = 4  # of a district


def hexes_of(world: World, kingdom: Kingdom) -> list[Hex]:
    return [hex for label in kingdom.hexes if (hex := world.find(Hex, label))]


def ground_of(hex: Hex) -> str:
    """The base game's name for its terrain."""
    return _KIN.get(hex.terrain, hex.terrain)


def own_traits(world: World, hex: Hex) -> set[str]:
    """The words by which an improvement's row can ask for this hex, but for `coast`."""
    element = "water" if is_water(world, hex) else "land"
    return {hex.terrain, ground_of(hex), element, *hex.improvements, *map(feature_id, hex.features)}


def traits(world: World, hex: Hex) -> set[str]:
    found = own_traits(world, hex)
    if "land" in found and any(is_water(world, near) for near in hexes_around(world, hex.name)):
        found.add("coast")
    return found


def joined(world: World, starts: Iterable[str], through: Collection[str]) -> set[str]:
    """The starts, and every one of these hexes that an unbroken line of them leads to."""
    reached = set(starts)
    frontier = list(reached)
    while frontier:
        found = {near for near in adjoining(world, frontier.pop()) if near in through} - reached
        reached |= found
        frontier += found
    return reached


def is_spring(hex: Hex) -> bool:
    return ground_of(hex) in _HIGH_GROUND and (hex.has(RIVER) or hex.has(LAKE))


def flowing(world: World, hexes: Iterable[Hex], conduit: str) -> set[str]:
    """The hexes to which a line of aqueducts brings water."""
    line = {hex.name: hex for hex in hexes if conduit in hex.improvements}
    return joined(world, (label for label, hex in line.items() if is_spring(hex)), line)


def water_borders(world: World, town: Settlement) -> int:
    hex = world.get(Hex, town.hex)
    rows = counted(world, rules.IMPROVEMENTS, hex.improvements)
    piped = any(row.conduit for _id, row, _count in rows)
    wet = piped or not traits(world, hex).isdisjoint((*WATERED, LAKE))
    return min(max(town.water, town.districts * wet), town.districts * _BORDERS)


def land_borders(world: World, town: Settlement) -> int:
    return town.districts * _BORDERS - water_borders(world, town)


def has_water(world: World, town: Settlement) -> bool:
    inside = any(row.water for _id, row, _count in buildings_of(world, town))
    return inside or water_borders(world, town) > 0


def land_terms(world: World, kingdom: Kingdom, column: str) -> Iterator[Modifier]:
    """What its improvements, features and roads add to an attribute, `upkeep` or `income`."""
    hexes = hexes_of(world, kingdom)
    built = counted(world, rules.IMPROVEMENTS, (id for hex in hexes for id in hex.improvements))
    for id, row, count in built:
        if (value := getattr(row, column)) and row.conduit and column != "upkeep":
            count = len(flowing(world, hexes, id) & {town.hex for town in kingdom.settlements})
        yield rules.IMPROVEMENTS.gives(value * count, id)
    roads = {"economy": rules.ROAD_ECONOMY, "stability": rules.ROAD_STABILITY}.get(column)
    if roads and (paved := sum(hex.road for hex in hexes)):
        yield roads.gives(paved // world.rule(roads))
    if featured := [hex for hex in hexes if hex.features]:
        yield from _feature_terms(world, featured, column)
    if built and column == "upkeep":
        yield from _fed(world, kingdom, hexes)
    elif built and column in ("economy", "income"):
        yield from _smelted(world, kingdom, hexes)


def harvest_of(world: World, kingdom: Kingdom, labels: Collection[str]) -> int:
    """What the farms in these hexes take off the upkeep, with their resources and stockyards."""
    farms = [h for h in hexes_of(world, kingdom) if h.name in labels and "farm" in h.improvements]
    alone = [replace(hex, improvements=("farm",)) for hex in farms]
    more = (*_feature_terms(world, alone, "upkeep"), *_fed(world, kingdom, alone))
    return -total(more) - len(farms) * world.rule(rules.IMPROVEMENTS)["farm"].upkeep


def _feature_terms(world: World, hexes: list[Hex], column: str) -> Iterator[Modifier]:
    sums: Counter[str] = Counter()
    for hex in hexes:
        for id, row, _one in counted(world, FEATURES, map(feature_id, hex.features)):
            sums[id] += getattr(row, column, 0) + hex.road * getattr(row, f"road_{column}", 0)
            for _id, work, _count in counted(world, rules.IMPROVEMENTS, hex.improvements):
                gain = -1 if column == "upkeep" else 1
                sums[id] += gain * row.richness * (work.worked and gain * getattr(work, column) > 0)
    found = (feature_id(one) for hex in hexes for one in hex.features)
    for id, row, count in counted(world, FEATURES, found):
        each = getattr(row, f"{column}_hexes", 0)
        yield FEATURES.gives(sums[id] + (count // each if each else 0), id)


def _fed(world: World, kingdom: Kingdom, hexes: list[Hex]) -> Iterator[Modifier]:
    """Several stockyards do not add up on one farm."""
    for id, row, _count in buildings_of(world, kingdom):
        if row.feeds:
            yards = [town.hex for town in kingdom.settlements if id in town.working]
            near = {label for yard in yards for label in (yard, *neighbours(world, yard))}
            farms = sum(hex.name in near and "farm" in hex.improvements for hex in hexes)
            yield rules.BUILDINGS.gives(-row.feeds * farms, id)


def _smelted(world: World, kingdom: Kingdom, hexes: list[Hex]) -> Iterator[Modifier]:
    """Each foundry takes one mine, in its own hex or along roads and rivers."""
    for id, row, _count in buildings_of(world, kingdom):
        if row.smelts:
            ways = {hex.name for hex in hexes if hex.road or hex.has(RIVER)}
            mines = {hex.name for hex in hexes if "mine" in hex.improvements}
            taken: set[str] = set()
            for town in kingdom.settlements:
                linked = joined(world, [town.hex], ways) & mines - taken
                nearest = sorted(linked, key=lambda label: (label != town.hex, label))
                taken.update(nearest[: town.working.count(id)])
            yield rules.BUILDINGS.gives(row.smelts * len(taken), id)
