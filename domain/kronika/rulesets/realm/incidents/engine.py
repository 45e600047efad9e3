"""The course of an incident: its checks, what follows from them, and whether it goes on."""

from msgspec.structs import replace

from kronika.core import World
from kronika.rulesets.realm.incidents import dice, places
from kronika.rulesets.realm.incidents.acts import Act
from kronika.rulesets.realm.incidents.draws import draw_incidents
from kronika.rulesets.realm.incidents.events import DrawSettled, Outcome
from kronika.rulesets.realm.incidents.rows import IncidentRow
from kronika.rulesets.realm.incidents.rules import DRAW_EVENTS, EVENTS, SURROUNDINGS
from kronika.rulesets.realm.incidents.state import DrawnIncidents, Incident, Incidents, Stage
from kronika.rulesets.realm.kingdoms.effects import distance_terms, make_check
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, row_of
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import neighbours
from kronika.rulesets.realm.lasting.state import effect_terms

_D6 = 6
_PASSES_TO_END = 2


def accept_waiting(world: World) -> None:
    """After the turn's orders, which were written without knowing of them."""
    for kingdom in world.every(Kingdom):
        for incident in world.get(DrawnIncidents, kingdom.name).waiting:
            accept(world, kingdom.name, incident)


def accept(world: World, kingdom: str, incident: Incident, text: str = "") -> None:
    holder, row = world.get(Kingdom, kingdom), world.rule(EVENTS).get(incident.event)
    gone = holder.simple or places.is_gone(holder, incident, row)
    world.emit(DrawSettled(kingdom, incident, "gone" if gone else "accepted"))
    if not gone:
        strike(Act(world, kingdom, incident), text)


def strike(act: Act, text: str = "", *, solved: bool = False) -> None:
    """From here on its kingdom knows it, by a number that tells nothing of the draws."""
    act.incident = replace(act.incident, since=act.world.turn, number=act.number)
    act.begin(text)
    if solved:
        act.close("solved")
    else:
        _play(act, row_of(act.world, EVENTS, act.incident.event))


def continue_incidents(world: World, kingdom: Kingdom) -> None:
    """Each acts once in a turn, so one that began in this turn waits for the next."""
    for incident in world.get(Incidents, kingdom.name).ongoing:
        if incident.since < world.turn:
            act = Act(world, kingdom.name, incident, late=True)
            row = world.rule(EVENTS).get(incident.event)
            act.begin()
            if row is None or places.is_gone(act.kingdom, incident, row):
                act.close("gone")
            else:
                {"offer": _judge_offer, "wish": _judge_wish, "demand": _judge_wish}.get(
                    incident.stage, _play
                )(act, row)


def draw_if_due(world: World, kingdom: str, *, due: bool) -> None:
    if due and world.rule(DRAW_EVENTS):
        draw_incidents(world, world.get(Kingdom, kingdom))


def _play(act: Act, row: IncidentRow) -> None:
    act.run(row.always)
    if row.continues == "offer":
        _close(act, "happened", "offer")
    elif row.continues == "demand":
        _close(act, "happened", "demand" if act.incident.wish else None)
    else:
        outcome = _face_threats(act, row) if row.threatens else _face(act, row)
        goes_on = {
            "any-failure": outcome in ("partly", "failed"),
            "all-failed": outcome == "failed",
            "two-passes": act.incident.passes < _PASSES_TO_END,
        }.get(row.continues or "")
        act.incident = replace(act.incident, blocks=(goes_on and row.blocks) or "")
        _close(act, outcome, "checks" if goes_on else "wish" if act.incident.wish else None)


def _close(act: Act, outcome: Outcome, stage: Stage | None) -> None:
    act.incident = replace(act.incident, stage=stage or act.incident.stage, answered=False)
    act.close(outcome, goes_on=stage is not None)


def _face(act: Act, row: IncidentRow) -> Outcome:
    if not row.checks:
        act.run(row.passed)
        return "happened"
    terms = (
        SURROUNDINGS.gives(n * act.count(word), word) for word, n in sorted(row.modifiers.items())
    )
    bonus = tuple(term for term in terms if term.value)
    bonus += distance_terms(act.world, act.kingdom, act.incident.hex)
    if not act.first:
        bonus += effect_terms(act.kingdom.effects, "event-checks")
    world, about = act.world, act.incident.title
    outcome = _outcome(
        [
            make_check(
                world, act.kingdom, attribute, act.slot(), "event", about, extra=bonus
            ).passed
            for attribute in row.checks
        ]
    )
    if row.continues == "two-passes":
        act.incident = replace(
            act.incident, passes=(act.incident.passes + 1) * (outcome == "passed")
        )
    if act.incident.passes < _PASSES_TO_END:
        act.run(getattr(row, outcome))
    return outcome


def _outcome(passes: list[bool]) -> Outcome:
    return "passed" if all(passes) else "partly" if any(passes) else "failed"


def _face_threats(act: Act, row: IncidentRow) -> Outcome:
    passes, fallen = [], set()
    for thing, target in _threatened(act, row):
        # A building of several lots falls once, though each lot has its check.
        act.target = "fallen" if thing in fallen else target
        passes.append(_face(act, row) == "passed")
        fallen |= set() if passes[-1] else {thing}
    return _outcome(passes)


def _threatened(act: Act, row: IncidentRow) -> list[tuple[int, str]]:
    """Hexes' labels or, for each lot, its building: with a number that tells like ones apart."""
    world, throw, here = act.world, act.thrower("threats"), act.incident.hex
    face = throw(_D6, 1).total
    more = throw(_D6, 1).total if face == _D6 else 0
    if row.threatens == "hexes":
        improved = places.hexes_fit(world, act.kingdom, "improved-hex")
        near = [label for label in improved if here and label in neighbours(world, here)]
        return list(enumerate([here, *dice.pick_several(throw, near, more)]))
    standing = enumerate(act.town.buildings if act.town else ())
    lots = [one for one in standing for _lot in range(row_of(world, BUILDINGS, one[1]).lots)]
    return dice.pick_several(throw, lots, face + more)


def _judge_offer(act: Act, row: IncidentRow) -> None:
    taken = act.incident.answered
    act.run(row.passed if taken else ())
    _close(act, "taken" if taken else "lapsed", None)


def _judge_wish(act: Act, row: IncidentRow) -> None:
    wish, stands = act.incident.wish, act.incident.stage == "demand"
    if wish and act.is_granted(wish):
        act.run(row.met)
        _close(act, "met", None)
    elif act.incident.answered and _face(act, row) in ("passed", "happened"):
        _close(act, "passed", None)
    else:
        act.run(row.unmet)
        _close(act, "unmet", "demand" if stands else None)
