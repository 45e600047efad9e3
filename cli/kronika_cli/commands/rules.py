"""`rules`: the house rules, shown and changed."""

from collections.abc import Iterable
from typing import Any

import msgspec

from kronika.core.i18n import N_
from kronika.core.names import fold
from kronika.rulesets.common.house_rules import ResetRules, SetRules, ShowRules, takes_text
from kronika_cli.handlers import CAMPAIGN, Call, first_word, handler
from kronika_cli.parsing.declarations import argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells, spells_as

first_word("rules", CAMPAIGN, "Show and change the house rules.")

_PREFIX = N_("A rule's id, or the start of one.")

PRESETS = ("ultimate-campaign",)

_SWITCH_WORDS = dict.fromkeys(("true", "on", "yes", "tak"), True) | dict.fromkeys(
    ("false", "off", "no", "nie"), False
)


@handler("rules", "", "realm.terrain")
def show(
    prefix: str = optional(_PREFIX, "RULE"),
    changed: bool = option("Only those that differ from the default."),
) -> ShowRules:
    """Show the rules in force."""
    return ShowRules(prefix, changed)


@handler("rules set", "realm.terrain.forest.cost 3")
def set_(
    path: str = argument("A rule's id; for a table, with its row and column.", "RULE"),
    value: str = argument("A number, a word, on or off, or JSON."),
) -> SetRules:
    """Change a house rule from now on. Earlier play stays as it was."""
    return SetRules({path: value if takes_text(path) else _value(value)})


@handler("rules load", "house.toml")
def load(call: Call, file: str = argument("A TOML file of house rules.")) -> SetRules:
    """Change house rules from a TOML file."""
    return SetRules.of_file(call.read_toml(file))


@handler("rules preset", "ultimate-campaign")
def preset(name: str = argument("The preset.", "PRESET", completes=PRESETS)) -> SetRules:
    """Take a bundle of house rules from now on. Each can still be changed alone.

    `ultimate-campaign` plays the whole kingdom game by the book. --dry-run lists its rules.
    """
    return SetRules.of_preset(name)


@handler("rules reset", "realm.terrain")
def reset(prefix: str = argument(_PREFIX, "RULE")) -> ResetRules:
    """Return house rules to their defaults."""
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


def _spelt_rules(command: SetRules) -> Iterable[str]:
    """No line gives several rules at once, but for a preset's."""
    if len(command.changes) == 1:
        ((path, value),) = command.changes.items()
        text = value if isinstance(value, str) else msgspec.json.encode(value).decode()
        return line_words("rules set", path, text)
    preset = next((name for name in PRESETS if SetRules.of_preset(name) == command), None)
    return line_words("rules preset", preset) if preset else ()


spells(SetRules, _spelt_rules)
spells_as(ResetRules, "rules reset PREFIX")
