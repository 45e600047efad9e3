from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from typer import Argument, Context, Option

from kronika.core.names import fold
from kronika.core.text import N_, _, ngettext
from kronika.files.toml import parse_toml
from kronika.table.house_rules import (
    ResetRules,
    RulesView,
    RuleView,
    SetRules,
    ShowRules,
    leaves,
    takes_text,
)
from kronika_cli.handlers import CAMPAIGN, Call, commands, shows
from kronika_projections.document import Block, Heading, Line, Span, Table
from kronika_projections.narration import tell_origin
from kronika_projections.sentences.rule import tell_value

app = commands(CAMPAIGN, N_("Show and change the house rules."))

Prefix = Annotated[str, Argument(metavar="RULE", help=N_("A rule's id, or the start of one."))]

_SWITCH_WORDS = dict.fromkeys(("true", "on", "yes", "tak"), True) | dict.fromkeys(
    ("false", "off", "no", "nie"), False
)


@app.command("rules", help=N_("Show the rules in force."), epilog="rules\nrules realm.terrain")
def show(
    prefix: Prefix = "",
    changed: Annotated[
        bool, Option("--changed", help=N_("Only those that differ from the default."))
    ] = False,
) -> ShowRules:
    return ShowRules(prefix, changed)


@app.command(
    "set",
    help=N_("Change a house rule from now on. Earlier play stays as it was."),
    epilog="rules set realm.terrain.forest.cost 3",
)
def set_(
    path: Annotated[
        str, Argument(metavar="RULE", help=N_("A rule's id; for a table, with its row and column."))
    ],
    value: Annotated[str, Argument(help=N_("A number, a word, on or off, or JSON."))],
) -> SetRules:
    return SetRules({path: value if takes_text(path) else _value(value)})


@app.command(
    "load", help=N_("Change house rules from a TOML file."), epilog="rules load house.toml"
)
def load(
    ctx: Context, file: Annotated[str, Argument(help=N_("A TOML file of house rules."))]
) -> SetRules:
    return SetRules(parse_toml(Call.of(ctx).read_text(file), file))


@app.command(
    "reset", help=N_("Return house rules to their defaults."), epilog="rules reset realm.terrain"
)
def reset(prefix: Prefix) -> ResetRules:
    return ResetRules(prefix)


def _value(text: str) -> Any:
    if fold(text) in _SWITCH_WORDS:
        return _SWITCH_WORDS[fold(text)]
    for reading in (text, text.replace(",", ".")):
        try:
            return msgspec.json.decode(reading)
        except (msgspec.DecodeError, RecursionError):
            continue
    return text


@shows(RulesView)
def _rules(view: RulesView) -> Iterator[Block]:
    if not view.rules:
        yield Line(_("No house rule differs from its default."))
    elif len(view.rules) == 1 and isinstance(view.rules[0].value, dict):
        yield from _table_rule(view.rules[0])
    else:
        yield Table(
            [_("Rule"), _("Value"), _("What it is"), _("Source")],
            [[rule.id, _brief(rule), rule.title, _source(rule)] for rule in view.rules],
        )
        yield Line(_("`rules RULE` shows a table; `rules set RULE VALUE` changes a rule."), "muted")


def _source(rule: RuleView) -> Span:
    return Span(_("house rule"), "accent") if rule.changed else Span(tell_origin(rule.origin))


def _brief(rule: RuleView) -> str:
    if isinstance(rule.value, dict):
        return ngettext("table, {n} row", "table, {n} rows", len(rule.value))
    return tell_value(rule.value)


def _table_rule(rule: RuleView) -> Iterator[Block]:
    defaults = dict(leaves(rule.default))
    rows = {key: dict(leaves(row)) for key, row in rule.value.items()}
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))

    def cell(key: str, column: str) -> Span:
        value = rows[key].get(column)
        changed = value != defaults.get(f"{key}.{column}" if column else key)
        text = ", ".join(map(tell_value, value)) if isinstance(value, list) else tell_value(value)
        return Span("" if value is None else text, "accent" if changed else "plain")

    yield Heading(f"{rule.id}: {rule.title} ({_source(rule).text})")
    yield Table(["", *columns], [[key, *(cell(key, column) for column in columns)] for key in rows])
