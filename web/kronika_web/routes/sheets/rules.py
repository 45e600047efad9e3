"""The house rules, by subject, and the rows of one that is a table."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from kronika.core import Refusal, World
from kronika.core.i18n import _, current_language
from kronika.core.names import fold, fold_id
from kronika.rulesets.characters.state import Character
from kronika.rulesets.common.house_rules import SetRules, house_rules
from kronika.rulesets.realm.armies.ability_rows import Effect
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.rules import COLOURS
from kronika_projections.document import decimal
from kronika_projections.reports.rule_changes import rule_title
from kronika_web.request_context import RequestContext
from kronika_web.routes.sheets.choices import tried
from kronika_web.routes.sheets.effects import tell_effects
from kronika_web.routes.sheets.frame import draw
from kronika_web.routes.sheets.subjects import subject_names, subject_of
from kronika_web.routes.sheets.wording import capital, column, tell_value, word
from kronika_web.rule_cells import Kind, choices_of, kind_of, shape_at

_PRESET = "ultimate-campaign"
_CHANGED = "changed"
_LONG_TABLE = 20  # rows; shorter ones have an order of their own, such as rank or size


class Cell(NamedTuple):
    path: str
    label: str
    kind: Kind
    value: Any  # as its control holds it
    usual: str  # in words
    changed: bool
    choices: list[tuple[str, str]]


class TableRow(NamedTuple):
    id: str
    name: str
    told: str
    usual: str | None  # if it is otherwise; empty for a row of the group's own


def rules(ctx: RequestContext) -> str:
    if "rule" in ctx.query:
        return _table(ctx, ctx.query["rule"])
    world, every = ctx.world, house_rules().values()
    cells = [_cell(one.id, rule_title(one), world.rule(one), one.default) for one in every]
    used = {subject_of(one.path) for one in cells}
    subjects = {id: name for id, name in subject_names().items() if id in used}
    subject, sought = ctx.query.get("subject", _first_subject(world)), fold(ctx.query.get("q", ""))
    if sought:
        shown = [one for one in cells if sought in fold(f"{one.label} {one.path}")]
    elif subject == _CHANGED:
        shown = [one for one in cells if one.changed]
    else:
        shown = [one for one in cells if subject_of(one.path) == subject]
    lacking = tried(world, SetRules.of_preset(_PRESET)).result
    return draw(
        ctx,
        "rules",
        subjects=subjects | {_CHANGED: f"{_('Changed')} ({sum(one.changed for one in cells)})"},
        subject="" if sought else subject,
        cells=sorted(shown, key=lambda one: (one.kind != "switch", fold(one.label))),
        preset=_PRESET,
        preset_changes=[rule_title(house_rules()[id]) for id in lacking.changed] if lacking else [],
    )


def _first_subject(world: World) -> str:
    """That of the game which is being played."""
    cast = () if world.every(Kingdom) else world.every(Character)
    if any(one.monastyr for one in cast):
        return "monastyr"
    return "wstega" if cast else "kingdoms"


def _table(ctx: RequestContext, id: str) -> str:
    if (rule := house_rules().get(id)) is None or kind_of(shape_at(id)) != "table":
        raise Refusal.of("unknown-rule", name=id)
    rows, usual = _parts(ctx.world.rule(rule)), _parts(rule.default)
    if rule is COLOURS:
        names = (fold_id(kingdom.name) for kingdom in ctx.world.every(Kingdom))
        rows = {name: "" for name in names if "." not in name} | rows
    flat = not any(isinstance(row, Struct) for row in rows.values())
    chosen = ctx.query.get("row") if ctx.query.get("row") in rows and not flat else None
    if chosen:
        cells = _cells(
            ctx.world, f"{id}.{chosen}", rows[chosen], usual.get(chosen), [*rows.values()]
        )
    else:
        cells = _cells(ctx.world, id, rows if flat else {}, usual, [])
    told = [_row(key, row, usual) for key, row in rows.items()]
    return draw(
        ctx,
        "rule",
        rule=id,
        title=rule_title(rule),
        subject=subject_of(id),
        subject_name=subject_names()[subject_of(id)],
        changed=ctx.world.rule(rule) != rule.default,
        flat=flat,
        grows=bool(usual) and isinstance(rule.default, dict),
        rows=sorted(told, key=lambda one: fold(one.name)) if len(usual) > _LONG_TABLE else told,
        chosen=_row(chosen, rows[chosen], usual) if chosen else None,
        cells=list(cells),
    )


def _parts(value: Any) -> dict[str, Any]:
    if isinstance(value, Struct):
        return dict(zip(value.__struct_encode_fields__, astuple(value), strict=True))
    return {str(key): part for key, part in (value or {}).items()}


def _row(id: str, row: Any, usual: dict[str, Any]) -> TableRow:
    own = getattr(row, "polish" if current_language() == "pl" else "name", "")
    tell: Callable[[Any], str] = tell_effects if isinstance(row, Effect) else tell_value
    before = None if usual.get(id) == row else tell(usual[id]) or "–" if id in usual else ""
    return TableRow(id, capital(own or word(id)), tell(row), before)


def _cells(
    world: World, path: str, value: Any, usual: Any, kin: list[Any], above: str = ""
) -> Iterator[Cell]:
    """`kin` are the rows of the same table, whose words a list may pick from."""
    defaults, others = _parts(usual), list(map(_parts, kin))
    for id, part in _parts(value).items():
        label = above + (column(id, value) if isinstance(value, Struct) else word(id))
        alike = [row.get(id) for row in others]
        if kind_of(shape_at(f"{path}.{id}")) == "table":
            yield from _cells(world, f"{path}.{id}", part, defaults.get(id), alike, f"{label}: ")
            continue
        cell = _cell(f"{path}.{id}", capital(label), part, defaults.get(id, part))
        if cell.kind == "list" and not cell.choices:
            words = {word for listed in alike for word in listed or ()}
            if words & (buildings := world.rule(BUILDINGS).keys()) and len(words - buildings) < 3:
                words |= buildings
            cell = cell._replace(choices=_named(words))
        if cell.kind == "list":
            cell = cell._replace(choices=_ticks(cell))
        yield cell


def _cell(path: str, label: str, value: Any, usual: Any) -> Cell:
    shape = shape_at(path)
    kind = kind_of(shape)
    held = msgspec.to_builtins(value) if kind != "table" else None
    if kind == "list":
        held = [str(one) for one in value]
    elif kind in ("text", "choice"):
        held = (
            decimal(value, "g") if isinstance(value, float) else "" if value is None else str(held)
        )
    choices = [(id, capital(tell_value(id))) for id in choices_of(shape)]
    told = tell_value(usual) if kind != "table" else ""
    return Cell(path, label, kind, held, told, value != usual, choices)


def _ticks(cell: Cell) -> list[tuple[str, str]]:
    """Those held come first, in their order. Ticks cannot hold a repeat, or an event's steps."""
    names = dict(cell.choices)
    if len(set(cell.value)) < len(cell.value) or any(" " in id for id in names):
        return []
    return [(id, names[id]) for id in dict.fromkeys((*cell.value, *names)) if id in names]


def _named(ids: set[str]) -> list[tuple[str, str]]:
    return sorted(((id, word(id)) for id in ids), key=lambda one: fold(one[1]))
