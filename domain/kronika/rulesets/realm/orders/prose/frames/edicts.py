"""An edict and its level: by number, by name, or by a step up or down."""

from collections.abc import Sequence

from kronika.rulesets.realm.orders.prose.frames.frame import (
    Found,
    Frame,
    Unsure,
    of_kind,
    one_of,
    order,
)
from kronika.rulesets.realm.orders.prose.sentences.groups import Group, paired
from kronika.rulesets.realm.orders.prose.words.terms import Term

_LEVELS = {
    "taxes": {"none": 0, "light": 1, "token": 1, "standard": 2, "heavy": 3, "highest": 4},
    "promotion": {"none": 0, "token": 1, "light": 1, "standard": 2, "aggressive": 3, "heavy": 3}
    | {"expansionist": 4, "highest": 4},
    "holidays": {"none": 0, "monthly": 3, "highest": 4},
}
_MILITARISM = ("pacifist", "peaceful", "normal", "aggressive", "warlike")
_HOLIDAYS_A_YEAR = {0: 0, 1: 1, 6: 2, 12: 3, 24: 4}
_DIRECTIONS = {"lift": 1, "raise": 1, "up": 1, "lower": -1, "discard": -1, "down": -1}


def edicts(frame: Frame, group: Group) -> Found:
    if not group.of("edict"):  # "Rekrutacja: agresywna"
        group.clauses[0].terms.insert(0, Term("edict", "militarism", 0, 0))
    for edict, said in paired(group, of_kind("edict"), of_kind("level", "number", "unchanged")):
        if len(group.of("edict")) > 1 and not _is_beside(frame, group, edict, said):
            said = []
        levels = [term for term in said if term.kind != "unchanged"]
        levels = [term for term in levels if term.after != "from"] or levels[1:]
        if len(levels) > 1 and levels[-1].after == "to":
            levels = levels[-1:]
        yield from _level(frame, group, edict, levels, unchanged=len(levels) < len(said))


def _is_beside(frame: Frame, group: Group, edict: Term, said: Sequence[Term]) -> bool:
    """ "Podatki i promocja: 2" shares a level, and "podatki w górę, święta 1" does not."""
    clause = next(clause for clause in group.clauses if edict in clause.terms)
    own = any(term in clause.terms for term in said)
    return own or not (
        clause.has("up", "down", "unknown") or (clause.act == "stop" and clause.verb)
    )


def _level(frame: Frame, group: Group, edict: Term, levels: list[Term], unchanged: bool) -> Found:
    kind = edict.value
    now = getattr(frame.names.kingdom, kind)
    steps: Sequence[object] = _MILITARISM if kind == "militarism" else range(5)
    clause = next(clause for clause in group.clauses if edict in clause.terms)
    turns = [
        _DIRECTIONS.get(way) for way in (*(t.kind for t in clause.of("up", "down")), clause.act)
    ]
    direction = next(filter(None, turns), 0)
    by_step = any(t.kind == "by" or t.key in ("notch", "step") for t in clause.terms)
    by_step = by_step or any(
        t.key == "level" and t.start > level.start for t in clause.terms for level in levels
    )
    relative = bool(direction) and by_step and not any(t.after == "to" for t in levels)
    if direction and (relative or not levels) and now in steps:
        size = int(levels[0].value) if levels and levels[0].kind == "number" else 1
        level = steps[min(max(steps.index(now) + direction * size, 0), len(steps) - 1)]
        moved = order(kind, level=str(level))
        yield moved if relative else Unsure("part", [[moved]])
    elif not levels and clause.act in ("stop", "disband", "demolish") and kind != "militarism":
        yield order(kind, level="0")
    elif not levels:
        stays = unchanged or clause.act in ("keep", "halt")
        if not stays and (clause.verb or group.of("unknown")):
            yield one_of([order(kind, level=str(level)) for level in steps])
    else:
        meant = {_level_of(frame, kind, term, group) for term in levels} - {None}
        if len(meant) == 1:
            yield order(kind, level=str(meant.pop()))
        else:
            yield Unsure(
                "which",
                [[order(kind, level=str(one))] for one in sorted(meant or steps, key=str)],
            )


def _level_of(frame: Frame, kind: str, term: Term, group: Group) -> int | str | None:
    if term.kind == "level" and kind == "militarism":
        return {"standard": "normal", "highest": "warlike"}.get(term.value) or (
            term.value if term.value in _MILITARISM else None
        )
    if term.kind == "level":
        return _LEVELS[kind].get(term.value)
    number = int(term.value)
    yearly = any(0 <= year.start - term.end < 20 for year in group.of("year"))
    if kind == "holidays" and (yearly or number > 4):
        return _HOLIDAYS_A_YEAR.get(number)
    return None if kind == "militarism" else number
