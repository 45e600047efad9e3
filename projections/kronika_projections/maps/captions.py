"""A scene's armies and settlements, and a route with its cost, in words."""

from collections.abc import Callable, Sequence

from kronika.core import Modifier, Trace
from kronika.core.i18n import N_, _, listed
from kronika.rulesets.realm.armies.events import ArmyMoved
from kronika.rulesets.realm.armies.state import STATUS_NAMES
from kronika.rulesets.realm.land.passages import Passage
from kronika.rulesets.realm.land.routes import PASSAGE, SPECIAL_MOVEMENT, points_text
from kronika.rulesets.realm.land.rules import TERRAIN, terrain_name
from kronika.rulesets.realm.land.state import improvement_name
from kronika_projections.maps.scene import SceneArmy, SceneHex
from kronika_projections.narration.sentences import tell_term

_WAYS_OF_MOVING = {
    "boarding": N_("boarding or landing"),
    "flying": N_("in flight"),
    "burrowing": N_("underground"),
}


def tell_hex(hex: SceneHex, feature_name: Callable[[str], str] = improvement_name) -> str:
    words = [terrain_name(hex.terrain), *map(feature_name, hex.features)]
    if hex.settlement:
        words.append(_("settlement: {name}", name=hex.settlement))
    if hex.owner:
        words.append(_("held by {kingdom}", kingdom=hex.owner))
    if hex.layer:
        words.append(_("layer: {name}", name=hex.layer))
    for passage in hex.passages:
        text = N_("a hidden passage to {hex}") if passage.hidden else N_("a passage to {hex}")
        words.append(_(text, hex=passage.beyond(hex.hex)))
    return f"{hex.hex} {hex.place}".strip() + ": " + ", ".join(words)


def tell_passage(passage: Passage) -> str:
    ends = f"{passage.first} ↔ {passage.second}"
    return _("{ends} (hidden)", ends=ends) if passage.hidden else ends


def tell_army(army: SceneArmy) -> str:
    name = f"{army.army} ({army.kingdom})" if army.kingdom else army.army
    if army.seen is not None:
        return _("{army}, seen at {hex} in turn {turn}", army=name, hex=army.hex, turn=army.seen)
    status = "" if army.status == "ready" else f", {_(STATUS_NAMES[army.status])}"
    return f"{name}{status}, {army.hex}"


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
    paid = [term for term in trace if term.rule != PASSAGE.id]
    told = " + ".join(tell_term(points_text(term.value), _cause(term)) for term in paid)
    return told if len(paid) == len(trace) else f"{told}, {_(PASSAGE.title)}"


def _cause(term: Modifier) -> str:
    if term.rule == TERRAIN.id:
        return terrain_name(term.detail)
    if term.detail in _WAYS_OF_MOVING:
        return _(_WAYS_OF_MOVING[term.detail])
    if term.rule == SPECIAL_MOVEMENT.id:
        return _("{terrain} (its own cost)", terrain=terrain_name(term.detail))
    return improvement_name(term.detail)
