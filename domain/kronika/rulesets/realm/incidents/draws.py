"""Drawing a kingdom's events from the tables, in secret."""

from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from kronika.core import Slot, Throw, World
from kronika.rulesets.realm.incidents import dice, places
from kronika.rulesets.realm.incidents.events import DrawRolled, IncidentDrawn
from kronika.rulesets.realm.incidents.rules import EVENTS, FIRST_ROLL, title_of
from kronika.rulesets.realm.incidents.state import DrawnIncidents, Incident, Incidents
from kronika.rulesets.realm.kingdoms.state import Kingdom

_TRIES = 10


def draw_incidents(world: World, kingdom: Kingdom) -> list[Incident]:
    """After an event that the first roll names, it is rolled again."""
    throw, rows = partial(_throw, world, kingdom.name), world.rule(EVENTS)
    results = world.rule(FIRST_ROLL)
    first_roll = [(results[top], top - low) for low, top in pairwise([0, *sorted(results)])]
    drawn: list[Incident] = []
    for _roll in range(_TRIES):
        result = dice.pick_weighted(throw, first_roll)
        if result not in rows:
            return drawn + _from_table(world, kingdom, *result.partition("-")[::2])
        if rows[result].kind == "beneficial" and result in (one.event for one in drawn):
            break
        drawn += _placed(world, kingdom, result, "")
    return drawn


def _from_table(world: World, kingdom: Kingdom, kind: str, table: str) -> list[Incident]:
    rows = sorted(world.rule(EVENTS).items())
    faces = {id: getattr(row, table, 0) for id, row in rows if row.kind == kind}
    choices = [choice for choice in faces.items() if choice[1]]
    for _try in range(_TRIES if choices else 0):
        id = dice.pick_weighted(partial(_throw, world, kingdom.name), choices)
        if found := _placed(world, kingdom, id, table):
            return found
    return []


def _placed(world: World, kingdom: Kingdom, id: str, table: str) -> list[Incident]:
    """None if its needs are unmet. An event never strikes where it already is."""
    row, name = world.rule(EVENTS)[id], kingdom.name
    known = (*world.get(Incidents, name).ongoing, *world.get(DrawnIncidents, name).waiting)
    fit = places.hexes_fit(world, kingdom, places.place_of(row, table))
    free = (label for label in fit if label not in places.stricken(known, id))
    if not (sites := [label for label in free if places.meets_needs(world, kingdom, label, row)]):
        return []
    incident = aimed(world, kingdom, id, sites, partial(_throw, world, name))
    drawn = world.get(DrawnIncidents, name)
    number = max((drawn.next_throw(world.turn) - 1, *(one.number + 1 for one in drawn.waiting)))
    incident = replace(incident, since=world.turn, number=number)
    world.emit(IncidentDrawn(name, incident, places.place_name(kingdom, incident)))
    return [incident]


def aimed(
    world: World, kingdom: Kingdom, id: str, sites: list[str], throw: dice.Thrower
) -> Incident:
    """The incident at one of these hexes, and at one of the leaders if it concerns any."""
    row = world.rule(EVENTS)[id]
    roles = places.leading_roles(kingdom) if row.place == "leader" else []
    hex, role = dice.pick(throw, sites), dice.pick(throw, roles or [""])
    return Incident(id, title_of(id, row), row.kind == "dangerous", hex, role)


def _throw(world: World, kingdom: str, sides: int, count: int) -> Throw:
    number = world.get(DrawnIncidents, kingdom).next_throw(world.turn)
    slot = Slot(Kingdom.stream(kingdom), 0, world.turn, f"draw-{number}")
    throw = world.throw(kingdom, slot, sides, count)
    world.emit(DrawRolled(kingdom, throw, world.turn, number))
    return throw
