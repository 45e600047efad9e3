"""Routes and their costs in words."""

from collections.abc import Sequence

from kronika.core.rules import Modifier, Trace
from kronika.core.text import N_, _, listed
from kronika.realm.armies.events import ArmyMoved
from kronika.realm.land.costs import SPECIAL_MOVEMENT, points_text
from kronika.realm.land.hexes import improvement_name
from kronika.realm.land.terrain import TERRAIN, terrain_name

_WAYS_OF_MOVING = {
    "boarding": N_("boarding or landing"),
    "flying": N_("in flight"),
    "burrowing": N_("underground"),
}


def tell_path(path: Sequence[str]) -> str:
    return " → ".join(path)


def tell_march(event: ArmyMoved) -> str:
    told = _(
        "{army}: march {path} (movement: {spent} of {speed}).",
        army=event.army,
        path=tell_path(event.path),
        spent=points_text(event.half_points),
        speed=event.speed,
    )
    if event.met:
        return f"{told} {_('Enemy met: {enemies}.', enemies=listed(event.met))}"
    if event.waypoints:
        return f"{told} {_('Next turn it goes on toward {hex}.', hex=event.waypoints[-1])}"
    return told


def tell_step_cost(trace: Trace) -> str:
    """Such as "1 sea + 1 boarding or landing". The trace is in half points."""
    return " + ".join(f"{points_text(term.value)} {_cause(term)}" for term in trace)


def _cause(term: Modifier) -> str:
    if term.rule == TERRAIN.id:
        return terrain_name(term.detail)
    if term.detail in _WAYS_OF_MOVING:
        return _(_WAYS_OF_MOVING[term.detail])
    if term.rule == SPECIAL_MOVEMENT.id:
        return _("{terrain} (its own cost)", terrain=terrain_name(term.detail))
    return improvement_name(term.detail)
