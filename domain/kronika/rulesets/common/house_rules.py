"""Showing and changing house rules, by dotted path: `realm.terrain.forest.cost`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Self

import msgspec
from msgspec import inspect

from kronika.core import (
    RULES,
    Command,
    HouseRule,
    Origin,
    Query,
    Refusal,
    RuleChanged,
    Value,
    World,
)
from kronika.core.i18n import _
from kronika.core.names import did_you_mean, find_id, fold_id, nearest, pick_id, suggestion
from kronika.core.reasons import shape_reason
from kronika.core.rules import GrownTable, Reference
from kronika.core.ruleset import load_definitions

_MOST_LISTED = 20  # of a table's other rows
MAX_DEPTH = 8


class RuleView(Value, frozen=True):
    id: str
    title: str
    origin: Origin
    value: Any
    default: Any
    changed: bool


class RulesView(Value, frozen=True):
    rules: tuple[RuleView, ...]


class RulesChanged(Value, frozen=True):
    changed: tuple[str, ...]


class ShowRules(Query[RulesView], frozen=True):
    """The house rules whose id starts with `prefix`."""

    prefix: str = ""
    only_changed: bool = False

    def answer(self, world: World) -> RulesView:
        views = []
        for rule in _starting_with(self.prefix):
            value, default = _plain(world.rule(rule)), _plain(rule.default)
            if (changed := value != default) or not self.only_changed:
                views.append(RuleView(rule.id, _(rule.title), rule.origin, value, default, changed))
        return RulesView(tuple(views))


class SetRules(Command[RulesChanged], frozen=True):
    """Change house rules from now on. Keys are dotted paths or nested tables, as in TOML."""

    topic = "rule.set.2"
    # The first release named a new row without its diacritics.
    formerly = (("rule.set.1", lambda old: old | {"changes": _with_plain_paths(old["changes"])}),)

    changes: dict[str, Any]

    @classmethod
    def of_preset(cls, name: str) -> Self:
        """It holds the values, so that an amendment does not bring in a later release's."""
        rules = house_rules()
        known = sorted({preset for rule in rules.values() for preset in rule.presets})
        preset = pick_id(name, known, None, "unknown-preset")
        return cls({id: one.presets[preset] for id, one in rules.items() if preset in one.presets})

    @classmethod
    def of_file(cls, document: Mapping[str, Any]) -> Self:
        """TOML cannot say that a cell is empty, so there it is the word "null"."""
        return cls(_with_nulls(document))

    def decide(self, world: World) -> RulesChanged:
        values: dict[HouseRule[Any], Any] = {}
        given: dict[HouseRule[Any], Any] = {}
        for path, value in leaves(self.changes):
            rule, below = _locate(path)
            if type(value) is int and takes_text(path):
                value = str(value)
            values[rule] = _put(values.get(rule, _plain(world.rule(rule))), below, value)
            given[rule] = _put(given.get(rule), below, value)
        for rule, rows in given.items():
            if isinstance(rule, GrownTable) and isinstance(rows, dict):
                values[rule] |= _own_rows(world, rule, rows)
        return _change(world, {rule: _checked(rule, value) for rule, value in values.items()})


class ResetRules(Command[RulesChanged], frozen=True):
    """Return the house rules whose id starts with `prefix` to their defaults."""

    topic = "rule.reset.1"

    prefix: str

    def decide(self, world: World) -> RulesChanged:
        return _change(world, {rule: _plain(rule.default) for rule in _starting_with(self.prefix)})


def _own_rows(world: World, table: GrownTable[Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Those that the first release, which lacked the newer rows, would have taken for new ones."""
    own: dict[str, Any] = {}
    for word, cells in given.items():
        id, switch = find_id(word, table.newer), table.keeps_rows
        if id and switch and world.rule(table)[id] == table.default[id] and not world.rule(switch):
            with suppress(msgspec.ValidationError):  # it is no whole row, so it is a change
                own[id] = _plain(table.parse({id: cells})[id])
                note = _(
                    "{rule}: {row} is now a row of your own, with none of the usual figures. "
                    "To change only some of them, undo this and first turn on {switch}.",
                    rule=table.id,
                    row=id,
                    switch=switch.id,
                )
                world.note(note)
    return own


def _with_nulls(value: Any, depth: int = 0) -> Any:
    if isinstance(value, Mapping) and depth <= MAX_DEPTH:
        return {key: _with_nulls(part, depth + 1) for key, part in value.items()}
    return None if value == "null" else value


def _with_plain_paths(changes: Any) -> Any:
    if not isinstance(changes, Mapping):
        return changes
    return {
        ".".join(fold_id(part) if not part.isascii() else part for part in path.split(".")): (
            _with_plain_paths(value)
        )
        for path, value in changes.items()
    }


def house_rules() -> dict[str, HouseRule[Any]]:
    load_definitions()
    return {id: rule for id, rule in sorted(RULES.items()) if isinstance(rule, HouseRule)}


def preset_behind(change: RuleChanged) -> str | None:
    """The preset that makes this very change, if any."""
    rule = house_rules().get(change.rule) if change.value is not None else None
    for preset, value in rule.presets.items() if rule else ():
        cells = dict(leaves(_plain(value)))
        if all(cells.get(path) == new for path, new in change.changes.items()):
            return preset
    return None


def takes_text(path: str) -> bool:
    """Whether the value there is text even if it looks like a number, as a colour may."""
    rule, below = _locate(path)
    kind: inspect.Type | None = inspect.type_info(rule.shape)
    for part in below:
        if isinstance(kind, inspect.StructType):
            kind = next(
                (f.type for f in kind.fields if fold_id(f.encode_name) == fold_id(part)), None
            )
        else:
            kind = kind.value_type if isinstance(kind, inspect.DictType) else None
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    return {type(one) for one in kinds} - {inspect.NoneType} == {inspect.StrType}


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Flatten nested tables into dotted paths."""
    if path.count(".") > MAX_DEPTH:
        raise Refusal.of("deep-rule", path=path)
    if not isinstance(value, Mapping):
        yield path, value
        return
    for key, item in value.items():
        yield from leaves(item, f"{path}.{key}" if path else str(key))


def _change(world: World, values: Mapping[HouseRule[Any], Any]) -> RulesChanged:
    changed = []
    known = {(one.path, one.word) for one in _references(world, values) if not one.table}
    for rule, value in values.items():
        before = dict(leaves(_plain(world.rule(rule))))
        if before != (after := dict(leaves(value))):
            differences = {path: after.get(path) for path in sorted(before | after)}
            changes = {path: new for path, new in differences.items() if before.get(path) != new}
            stored = None if value == _plain(rule.default) else value
            world.emit(RuleChanged(rule.id, stored, changes))
            changed.append(rule.id)
            _note_new_rows(world, rule, before, value)
    for reference in _references(world, values):
        if reference.table:
            if any(reference.path.startswith(f"{id}.") for id in changed):
                world.rule(reference.table)  # so that the row is not undone from under it
        elif (reference.path, reference.word) not in known:
            if not reference.lenient:
                raise _leads_nowhere(reference)
            world.note(str(_leads_nowhere(reference)))
    for rule in values:
        if rule.id in changed and rule.caution and (warning := rule.caution(_unread(world))):
            world.note(warning)
    if not changed:
        world.note(_("The rules already say so.") if values else _("No house rule was given."))
    return RulesChanged(tuple(changed))


def _unread(world: World) -> World:
    """The change does not come to depend on every rule that is looked through."""
    return World(world.scratch().source)


def _references(world: World, rules: Iterable[HouseRule[Any]]) -> list[Reference]:
    unread = _unread(world)
    lists = dict.fromkeys(rule.references for rule in rules)
    return [one for listed in lists if listed for one in listed(unread)]


def _leads_nowhere(reference: Reference) -> Refusal:
    path, word, _table, meanings, _lenient = reference
    close = nearest(word, meanings)
    hint = did_you_mean(meanings[close]) if close else None
    return Refusal.of("unknown-reference", hint, path=path, word=word)


def _note_new_rows(
    world: World, rule: HouseRule[Any], before: Mapping[str, Any], value: Any
) -> None:
    """A slip in a row's id adds a row, and leaves the one that was meant as it was.

    A row that was given a name of its own is meant to be new.
    """
    rows = dict.fromkeys(path.partition(".")[0] for path in before)
    if isinstance(rule.default, dict) and rule.default:
        for row, cells in value.items():
            named = isinstance(cells, dict) and (cells.get("name") or cells.get("polish"))
            if row not in rows and not row.isdigit() and not named:
                note = _("{rule} gets a new row: {row}.", rule=rule.id, row=row)
                close = nearest(row, rows)
                others = _("The others are: {rows}.", rows=", ".join(rows))
                hint = did_you_mean(close) if close else others * (len(rows) <= _MOST_LISTED)
                world.note(f"{note} {hint}".strip())


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _starting_with(prefix: str) -> list[HouseRule[Any]]:
    rules = house_rules()
    key = fold_id(prefix)
    if key in rules:
        return [rules[key]]
    found = [rule for id, rule in rules.items() if id.startswith(key)]
    return found if found or not key else [_locate(prefix)[0]]


def _locate(path: str) -> tuple[HouseRule[Any], list[str]]:
    """The rule that a path lies in, and the rest of the path."""
    rules = house_rules()
    words = path.split(".")
    parts = [fold_id(word) for word in words]
    for length in range(len(parts), 0, -1):
        if rule := rules.get(".".join(parts[:length])):
            # A new row's id is its name too, unless the table only lists things such as kingdoms.
            return rule, list(map(_spelt, words[length:])) if rule.default else parts[length:]
    raise Refusal.of("unknown-rule", suggestion(path, rules), name=path, path=".".join(words[:2]))


def _spelt(word: str) -> str:
    """An id that keeps its diacritics: młyn, wieża-ciśnień."""
    spelt = re.sub(r"[\s_]+", "-", unicodedata.normalize("NFC", word.strip().lower()))
    return spelt if fold_id(spelt) == fold_id(word) and "'" not in spelt else fold_id(word)


def _put(current: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    table = dict(current) if isinstance(current, Mapping) else {}
    key = find_id(path[0], table) or path[0]
    return table | {key: _put(table.get(key), path[1:], value)}


def _checked(rule: HouseRule[Any], plain: Any) -> Any:
    try:
        value = rule.parse(plain)
    except msgspec.ValidationError as error:
        raise _misshapen(rule, plain, error) from error
    try:
        if rule.check:
            rule.check(value)
    except Refusal as error:
        below = (error.values.get(part) for part in ("row", "column"))
        error.values = {**error.values, "path": ".".join((rule.id, *filter(None, below)))}
        raise
    return _plain(value)


def _misshapen(rule: HouseRule[Any], plain: Any, error: Exception) -> Refusal:
    """It names the row, which msgspec does not, and the column that may have been meant."""
    shape, rows = inspect.type_info(rule.shape), []
    if isinstance(shape, inspect.DictType) and isinstance(plain, dict):
        shape, rows = shape.value_type, [id for id in plain if not _fits(rule, {id: plain[id]})][:1]
    columns = re.findall(r"\.([\w-]+)", str(error).partition(" - at `")[2])
    hint, unknown = None, re.findall(r"unknown field `(.*?)`", str(error))
    if unknown and not columns and isinstance(shape, inspect.StructType):
        hint = suggestion(unknown[0], (field.encode_name for field in shape.fields))
    if isinstance(shape, inspect.LiteralType):
        hint = suggestion("", map(str, shape.values))
    problem, path = shape_reason(error), ".".join((rule.id, *rows, *columns, *unknown))
    problem = ": ".join((*rows, problem))
    return Refusal.of("bad-rule-value", hint, name=rule.id, problem=problem, path=path)


def _fits(rule: HouseRule[Any], plain: Any) -> bool:
    try:
        rule.parse(plain)
    except msgspec.ValidationError:
        return False
    return True
