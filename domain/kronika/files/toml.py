"""TOML as people type it."""

import tomllib
from typing import Any

from kronika.core.errors import FileProblem
from kronika.core.reasons import toml_reason
from kronika.core.text import _

_CURLY_QUOTES = str.maketrans(dict.fromkeys("„“”", '"'))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        try:
            return tomllib.loads(text.translate(_CURLY_QUOTES))
        except (ValueError, RecursionError):
            raise FileProblem(
                _("{path} is not valid TOML: {problem}.", path=name, problem=toml_reason(error)),
                _('Each line should read like key = 3 or key = "text".'),
            ) from error
