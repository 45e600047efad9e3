"""TOML as people type it."""

import re
import tomllib
from typing import Any

from kronika.core.errors import FileProblem
from kronika.core.reasons import toml_reason
from kronika.core.text import _
from kronika.files.text import straighten_quotes, unfenced

_TABLE = re.compile(r"(\s*\[\[?)([\w. -]+)(\].*)")
_PAIR = re.compile(r"(\s*)([\w.-][\w. -]*)(=.*)")
_ENDLESS_KEY = re.compile(r"^(?:[^.=#\n]++\.){100}", re.MULTILINE)
_SWITCH = re.compile(r"(=\s*)(true|false)(?=\s*(#|$))", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(=\s*-?[0-9]+),([0-9]{1,2})(?=\s*(#|$))")


def parse_toml(text: str, name: str) -> dict[str, Any]:
    if _ENDLESS_KEY.search(text):  # which tomllib would take minutes over
        raise _not_toml(name, _("it is nested too deep"))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        lines = straighten_quotes(unfenced(text)).split("\n")
    try:
        return tomllib.loads("\n".join(map(_mended, lines)))
    except (ValueError, RecursionError) as error:
        raise _not_toml(name, toml_reason(error)) from error


def _not_toml(name: str, problem: str) -> FileProblem:
    return FileProblem(
        _("{path} is not valid TOML: {problem}.", path=name, problem=problem),
        _('Each line should read like key = 3 or key = "text".'),
    )


def _mended(line: str) -> str:
    """Polish letters or spaces in a bare key, TRUE, and a decimal comma."""
    if not (found := _TABLE.fullmatch(line) or _PAIR.fullmatch(line)):
        return line
    opening, key, rest = found.groups()
    if switch := _SWITCH.match(rest):
        rest = f"= {switch[2].lower()}"
    elif decimal := _DECIMAL_COMMA.match(rest):
        rest = f"{decimal[1]}.{decimal[2]}"
    return opening + ".".join(f'"{part.strip()}"' for part in key.split(".")) + rest
