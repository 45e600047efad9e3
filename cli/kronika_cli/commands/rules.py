from typing import Annotated, Any

import msgspec
from typer import Argument, Context, Option

from kronika.core.i18n import N_
from kronika.core.names import fold
from kronika.formats.text import parse_toml
from kronika.rulesets.common.house_rules import ResetRules, SetRules, ShowRules, takes_text
from kronika_cli.handlers import CAMPAIGN, Call, first_word, handler

first_word("rules", CAMPAIGN, N_("Show and change the house rules."))

Prefix = Annotated[str, Argument(metavar="RULE", help=N_("A rule's id, or the start of one."))]

_SWITCH_WORDS = dict.fromkeys(("true", "on", "yes", "tak"), True) | dict.fromkeys(
    ("false", "off", "no", "nie"), False
)


@handler("rules", help=N_("Show the rules in force."), epilog="rules\nrules realm.terrain")
def show(
    prefix: Prefix = "",
    changed: Annotated[
        bool, Option("--changed", help=N_("Only those that differ from the default."))
    ] = False,
) -> ShowRules:
    return ShowRules(prefix, changed)


@handler(
    "rules set",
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


@handler(
    "rules load", help=N_("Change house rules from a TOML file."), epilog="rules load house.toml"
)
def load(
    ctx: Context, file: Annotated[str, Argument(help=N_("A TOML file of house rules."))]
) -> SetRules:
    return SetRules(parse_toml(Call.of(ctx).read_text(file), file))


@handler(
    "rules reset",
    help=N_("Return house rules to their defaults."),
    epilog="rules reset realm.terrain",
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
