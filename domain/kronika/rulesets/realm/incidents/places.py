"""Where an incident can strike, and what it finds there."""

from collections.abc import Callable, Iterable

from kronika.core import Refusal, World, total
from kronika.rulesets.realm.edicts.state import Dealings
from kronika.rulesets.realm.incidents.rows import IncidentRow
from kronika.rulesets.realm.incidents.state import Incident, Incidents, blocking
from kronika.rulesets.realm.kingdoms.improvements import groundwork, stands
from kronika.rulesets.realm.kingdoms.requirements import check_building, check_improvement
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS, MODIFIERS
from kronika.rulesets.realm.kingdoms.settlements import buildings_of, free_lots, settlement_trace
from kronika.rulesets.realm.kingdoms.sites import harvest_of, hexes_of
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement
from kronika.rulesets.realm.land.labels import neighbours, position
from kronika.rulesets.realm.land.state import Hex, built_on, hexes_around, is_water

SETTLERS_WORKS = ("farm", "mine", "quarry", "sawmill")


def count_of(world: World, kingdom: Kingdom, label: str, word: str, *, sound: bool = True) -> int:
    """How many there are in a hex and its settlement or, with no label, in the whole kingdom.

    With `sound`, a damaged building is not counted by its kind.
    """
    towns = [town for town in kingdom.settlements if label in ("", town.hex)]
    match word:
        case "building":
            return sum(len(town.buildings) for town in towns)
        case "calm":
            ongoing = world.get(Incidents, kingdom.name).ongoing
            return int(not kingdom.unrest and not any(one.dangerous for one in ongoing))
        case "economy-building":
            rows = (one for town in towns for one in buildings_of(world, town))
            return sum(count for _id, row, count in rows if row.economy > 0)
        case "free-lot":
            return sum(free_lots(world, town) for town in towns)
        case "leader":
            return len(leading_roles(kingdom))
        case "nearby-farm":
            near = {label, *neighbours(world, label)} if label else set(kingdom.hexes)
            return sum(
                h.name in near and "farm" in h.improvements for h in hexes_of(world, kingdom)
            )
        case "nearby-harvest":
            near = {label, *neighbours(world, label)} if label else set(kingdom.hexes)
            return harvest_of(world, kingdom, near)
        case "squatted-lot":
            return sum(len(blocking(world, town.hex, "lot")) for town in towns)
        case "trade-route":
            routes = world.get(Dealings, kingdom.name).routes
            return sum(bool(route.until) and label in ("", route.origin) for route in routes)
    if word in MODIFIERS:
        return sum(total(settlement_trace(world, kingdom, town, word)) for town in towns)
    if word in world.rule(BUILDINGS) and towns:
        return sum((town.working if sound else town.buildings).count(word) for town in towns)
    hexes = [world.get(Hex, label)] if label else hexes_of(world, kingdom)
    return sum(word in built_on(hex) for hex in hexes)


def leading_roles(kingdom: Kingdom) -> list[str]:
    return sorted({leader.role for leader in kingdom.leaders if leader.role})


def place_of(row: IncidentRow, table: str = "") -> str:
    """The sort of place that it strikes, when it comes from this table or from none."""
    only_there = row.settlement and not row.kingdom
    return "settlement" if table == "settlement" or only_there else row.place


def hexes_fit(world: World, kingdom: Kingdom, place: str) -> list[str]:
    if place == "settlement":
        return [town.hex for town in kingdom.settlements]
    if place == "hex":
        return list(kingdom.hexes)
    if place == "improved-hex":
        return [hex.name for hex in hexes_of(world, kingdom) if improvements_on(hex)]
    if place == "free-hex":
        near = {hex.name: hex for label in kingdom.hexes for hex in hexes_around(world, label)}
        free = (
            hex for hex in near.values() if not hex.owner and settlers_works(world, kingdom, hex)
        )
        return sorted((hex.name for hex in free), key=position)
    return [""]


def meets_needs(world: World, kingdom: Kingdom, label: str, row: IncidentRow) -> bool:
    return not row.needs or any(count_of(world, kingdom, label, word) > 0 for word in row.needs)


def stricken(incidents: Iterable[Incident], event: str) -> list[str]:
    return [one.hex for one in incidents if one.event == event]


def is_gone(kingdom: Kingdom, incident: Incident, row: IncidentRow | None) -> bool:
    """Whether its row or its place is no more."""
    if row is None or (incident.role and incident.role not in leading_roles(kingdom)):
        return True
    if not incident.hex or row.place == "free-hex":
        return False
    if place_of(row) == "settlement":
        return kingdom.settlement_at(incident.hex) is None
    return incident.hex not in kingdom.hexes


def place_name(kingdom: Kingdom, incident: Incident) -> str:
    leaders = (one.person for one in kingdom.leaders if incident.role and one.role == incident.role)
    town = kingdom.settlement_at(incident.hex)
    return next(leaders, town.name if town else "")


def improvements_on(hex: Hex) -> list[str]:
    return [work for work in built_on(hex) if work != "waterfront"]


def settlers_works(world: World, kingdom: Kingdom, hex: Hex) -> list[str]:
    if any(work in hex.improvements for work in SETTLERS_WORKS):
        return []
    return [work for work in SETTLERS_WORKS if can_improve(world, kingdom, hex, work)]


def can_improve(world: World, kingdom: Kingdom, hex: Hex, work: str) -> bool:
    def check() -> None:
        check_improvement(world, kingdom, hex, work)
        if work == "farm":
            groundwork(world, hex, "farm")

    row = world.rule(IMPROVEMENTS).get(work)
    if row is None or stands(hex, work) or (is_water(world, hex) and "water" not in row.on):
        return False
    return _passes(check)


def can_raise(world: World, kingdom: Kingdom, town: Settlement, building: str) -> bool:
    row = world.rule(BUILDINGS).get(building)
    fits = row is not None and row.lots <= free_lots(world, town)
    return fits and _passes(lambda: check_building(world, town, building))


def _passes(check: Callable[[], None]) -> bool:
    try:
        check()
    except Refusal:
        return False
    return True
