"""A file of house rules: one to begin from, and one that is written in the page's own words."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from kronika.core import HouseRule, Refusal, World
from kronika.core.i18n import _
from kronika.core.names import fold_id, suggestion
from kronika.formats.tables import NO, YES
from kronika.rulesets.common.house_rules import house_rules, leaves
from kronika_projections.reports.rule_changes import rule_title
from kronika_web.routes.sheets.wording import word
from kronika_web.rule_cells import choices_of, kind_of, shape_at


def rules_text(world: World) -> str:
    """What the campaign has changed is in force, and each other single value is a comment."""
    lead = _("To change a rule, take the # from before its name, and write its new value after =.")
    stays = _("A rule with a # before it stays as it is in the campaign.")
    parts = ("\n".join(_entry(world, rule)) for rule in house_rules().values())
    return "\n\n".join([f"# {lead}\n# {stays}", *filter(None, parts)]) + "\n"


def _entry(world: World, rule: HouseRule[Any]) -> Iterator[str]:
    now, usual = (dict(leaves(_plain(one), rule.id)) for one in (world.rule(rule), rule.default))
    shape = shape_at(rule.id)
    if now == usual and kind_of(shape) == "table":
        return
    choices = ", ".join(f'"{id}" ({word(id)})' for id in choices_of(shape) if id)
    yield f"# {rule_title(rule)}" + f": {choices}" * bool(choices)
    for path, value in now.items():
        changed = value != usual.get(path)
        if changed or path == rule.id:
            key = ".".join(one if _is_bare(one) else _toml(one) for one in path.split("."))
            yield "# " * (not changed) + f"{key} = {_toml('null' if value is None else value)}"


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _is_bare(key: str) -> bool:
    return key.isascii() and key.replace("-", "").isalnum()


def _toml(value: object) -> str:
    """JSON's strings, numbers, booleans and lists are also TOML's."""
    return json.dumps(value, ensure_ascii=False)


def by_ids(document: Mapping[str, Any]) -> dict[str, Any]:
    """A rule may be called by its title, under any heading, and a choice by its name."""
    rules = house_rules()
    titles = {fold_id(rule_title(rule)): id for id, rule in rules.items()}

    def rename(table: Mapping[str, Any], above: str) -> dict[str, Any]:
        rest = {}
        for key, value in table.items():
            path = f"{above}.{key}" if above else key
            id = fold_id(path) if fold_id(path) in rules else titles.get(fold_id(key))
            if id and not isinstance(value, Mapping):
                found[id] = _value(rules[id], value)
            elif fold_id(path) in rules or not isinstance(value, Mapping):
                rest[key] = value
            elif inner := rename(value, path):
                rest[key] = inner
        return rest

    found: dict[str, Any] = {}
    return rename(document, "") | found


def _value(rule: HouseRule[Any], value: Any) -> Any:
    shape = shape_at(rule.id)
    if not isinstance(value, str) or kind_of(shape) not in ("switch", "choice"):
        return value
    if kind_of(shape) == "switch":
        return fold_id(value) in YES if fold_id(value) in YES | NO else value
    names = {id: word(id) for id in choices_of(shape) if id}
    exact = [id for id, name in names.items() if fold_id(value) in (id, fold_id(name))]
    partly = [id for id, name in names.items() if fold_id(value) in fold_id(name).split("-")]
    if len(meant := exact or partly) != 1:
        hint = suggestion("", names.values())
        problem = _("“{value}” is not one of the choices", value=value)
        raise Refusal.of(
            "bad-rule-value", hint, name=rule_title(rule), problem=problem, path=rule.id
        )
    return meant[0]
