"""From a form's fields to a line of the command language.

A field is named after the command's argument or option. Besides those, `option=KEY` gives
`--option KEY=value`, `switch` names a flag, and `NAME:keyword` is a piece of a round's part.
"""

import re
from collections.abc import Collection, Iterator
from typing import Any

from starlette.datastructures import ImmutableMultiDict

from kronika.core import BadInput, KronikaError
from kronika.core.notation import is_number
from kronika.core.words import split_line
from kronika_cli.parsing.router import command_at, is_group, parameter_name, route

Fields = ImmutableMultiDict[str, str]

_UNSEEN = ("form", "head", "command", "compare", "named")
_DECLARATIONS = ("named", "action", "on", "with")
_UNSPOKEN = ("named", "action", "strategy", "tactic", "dice")  # these have no keyword in a line


def field_name(parameter: Any) -> str:
    is_option = parameter.param_type_name == "option"
    return parameter_name(parameter).lstrip("-") if is_option else str(parameter.name)


def path_of(command: str) -> tuple[str, ...]:
    path, rest = route(command.split() or ["help"])
    if rest or is_group(path):
        raise BadInput.of("unknown-command", name=command)
    return path


def line_of(fields: Fields) -> list[str]:
    """What the form plays. The command box's one field is a line already."""
    if "command" not in fields:
        return split_line(fields.get("line", ""))
    why = fields.get("why", "").strip()
    return _line(fields["command"], fields) + (_option("--why", why) if why else [])


def previews_of(fields: Fields) -> list[list[str]]:
    """The lines that say what the form would do."""
    match fields.get("command"):
        case "army recruit":
            named = fields.get("name", "").strip()
            return [_line("army quote", fields), *([_dry_run(fields)] if named else [])]
        case "orders submit":
            return [_line("orders check", fields)]
        case "fence round":
            return list(_fencing_previews(fields))
    return [_dry_run(fields)]


def field_at_fault(error: KronikaError, fields: Fields) -> str:
    """A refusal names the fighter, option or value at fault. Empty if it names no field."""

    def mentioned(text: str) -> bool:
        pattern = rf"(?<![\w-]){re.escape(text.strip())}(?![\w-])"
        return bool(text.strip()) and re.search(pattern, error.cause, re.IGNORECASE) is not None

    def weight(name: str, value: str) -> int:
        who, colon, keyword = name.partition(":")
        if colon:
            if not mentioned(who):
                # A slip among the dice is quoted without its thrower.
                slips = (word for word in value.split()[:40] if not is_number(word))
                return keyword == "dice" and any(map(mentioned, slips))
            return bool(value) * (2 + mentioned(value) + 2 * (keyword == "dice"))
        if mentioned(f"--{name}"):
            return 9
        # A name is quoted in most refusals, whatever is wrong.
        quoted = mentioned(value) or any(map(mentioned, value.split()[:8] * (name == "waypoints")))
        return quoted * (1 if name in ("name", "kingdom") else 2)

    typed = (pair for pair in fields.multi_items() if pair[0].rpartition(":")[2] not in _UNSEEN)
    most, name = max(((weight(*pair), pair[0]) for pair in typed), default=(0, ""))
    return name if most else ""


def _fencing_previews(fields: Fields) -> Iterator[list[str]]:
    parts = list(_parts(fields, _DECLARATIONS))
    if not all(word.endswith(":") for word in parts):
        yield ["fence", "pools", *parts]  # the board has those of the plain actions
    yield ["fence", "odds", *parts]
    if fighter := fields.get("compare"):
        yield ["fence", "odds", *parts, "--compare", fighter]


def _dry_run(fields: Fields) -> list[str]:
    return [*line_of(fields), "--dry-run"]


def _line(command: str, fields: Fields) -> list[str]:
    path = path_of(command)
    arguments: list[str] = []
    options: list[str] = []
    for parameter in command_at(path).params:
        if parameter.param_type_name == "option":
            options += _options(parameter, fields)
        else:
            arguments += _arguments(parameter, fields)
    return [*path, *arguments, *_parts(fields), *options]


def _arguments(parameter: Any, fields: Fields) -> Iterator[str]:
    for value in filter(None, map(str.strip, fields.getlist(field_name(parameter)))):
        if parameter.nargs == -1:
            yield from split_line(value)
        else:
            # The space keeps a text such as "-v" from being read as an option.
            yield f" {value}" if _looks_like_option(value) else value


def _options(parameter: Any, fields: Fields) -> Iterator[str]:
    name, flag = field_name(parameter), parameter_name(parameter)
    if parameter.is_flag:
        if fields.get(name) == "off":
            yield from parameter.secondary_opts[:1]
        elif fields.get(name) or name in fields.getlist("switch"):
            yield flag
        return
    for key, value in fields.multi_items():
        option, equals, subject = key.partition("=")
        if option != name or not value.strip():
            continue
        if equals:
            yield from _option(flag, f"{subject}={value.strip()}")
        else:
            for one in value.rstrip().splitlines() if parameter.multiple else [value.strip()]:
                yield from _option(flag, one)


def _option(flag: str, value: str) -> list[str]:
    return [f"{flag}={value}"] if _looks_like_option(value) else [flag, value]


def _looks_like_option(value: str) -> bool:
    return value.startswith("-") and not is_number(value)


def _parts(fields: Fields, only: Collection[str] = ()) -> Iterator[str]:
    """Only those with something to say, or marked as `named`."""
    speaker = None
    for key, value in fields.multi_items():
        who, colon, keyword = key.partition(":")
        if not colon or not value.strip() or (only and keyword not in only):
            continue
        if who != speaker:
            speaker = who
            yield f"{who}:"
        if keyword not in _UNSPOKEN:
            yield keyword
        if keyword in ("on", "with", "action", "strategy", "tactic"):
            yield value
        elif keyword != "named":
            yield from split_line(value.replace(",", " "))
