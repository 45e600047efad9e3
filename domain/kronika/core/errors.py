"""The failures that a user is meant to see. Anything else that escapes is a bug.

Each has a permanent code. Its words are a row of the `errors.toml` in its package:

    code.cause = "What is wrong with {name}."  # or the singular and the plural, by {n}
    code.hint = "The way out."
    code.page_hint = "The way out on the page."  # and `page_cause`; see core/i18n.py
    code.field = "name"  # of the request; `NAME:field` in one fighter's part of a round

A failure that is stored, as a failed order's is, takes a `LazyText` wherever it needs words.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain
from pkgutil import get_data
from typing import Any, Self

import msgspec

from kronika.core.i18n import _, ngettext, on_page
from kronika.core.lazy_text import LazyText
from kronika.core.ruleset import own_first

# The packages that have an `errors.toml`, besides the rule sets.
ERROR_TABLES = ["kronika"]
_MOST_MISTAKES_LISTED = 20


class Wording(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    cause: str | tuple[str, str]
    hint: str = ""
    field: str = ""
    page_cause: str = ""
    page_hint: str | None = None

    def for_page(self) -> "Wording":
        hint = self.hint if self.page_hint is None else self.page_hint
        return Wording(self.page_cause or self.cause, hint, self.field)


@cache
def wordings_of(package: str) -> dict[str, Wording]:
    with suppress(FileNotFoundError):
        table = get_data(package, "errors.toml") or b""
        return msgspec.toml.decode(table, type=dict[str, Wording])
    return {}


@cache
def wording(code: str) -> Wording:
    packages = chain(ERROR_TABLES, (rule_set.package for rule_set in own_first()))
    return next((rows for rows in map(wordings_of, packages) if code in rows), {})[code]


class KronikaError(Exception):
    """A cause, and a hint that names the way out. Nothing was written."""

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(cause, hint)
        self.cause = cause
        self.hint = hint
        self.code = ""
        self.values: Mapping[str, Any] = {}
        self.field = ""

    def __str__(self) -> str:
        return f"{self.cause} {self.hint}".strip()

    @classmethod
    def of(cls, code: str, hint: str | LazyText | None = None, /, **values: Any) -> Self:
        """The failure with this code, in the reader's language. `hint` replaces the usual one."""
        row = wording(code).for_page() if on_page() else wording(code)
        if isinstance(row.cause, str):
            cause = _(row.cause, **values)
        else:
            cause = ngettext(*row.cause, values["n"], **values)
        if on_page() and (rule := values.get("rule")):  # an id serves only him who types
            cause = cause.replace(f" ({rule})", "").replace(f"; {rule})", ")")
        error = cls(cause, _(row.hint, **values) if hint is None else "")
        error.code, error.values, error.field = code, values, row.field.format(**values)
        return error if hint is None else error.advising(hint)

    def advising(self, hint: str | LazyText) -> Self:
        """The same failure, with another way out, which is kept among its values."""
        self.hint, self.values = str(hint), {**self.values, "hint": hint}
        return self


class Refusal(KronikaError):
    """The rules, or the campaign as it stands, do not allow this."""


class NotKnown(Refusal):
    """The answer lies beyond what the asking kingdom knows."""


class BadInput(KronikaError):
    """The call is malformed, whatever the state of the campaign."""


class FileProblem(KronikaError):
    """A file is missing, damaged, locked, of another kind, or cannot be written."""


@contextmanager
def at_fault(field: str) -> Iterator[None]:
    """Blame this field for any failure in the block that blames none yet."""
    try:
        yield
    except KronikaError as error:
        error.field = error.field or field
        raise


def check_range(what: str | LazyText, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise Refusal.of("out-of-range", what=what, value=value, least=least, most=most)
    return value


def bad_lines(
    name: str, mistakes: Sequence[tuple[int, str]], ignored_columns: Sequence[str] = ()
) -> FileProblem:
    """One error for all of a file's mistakes, each with its line.

    Ignored columns are named too, since a value that is missing may stand in one of them.
    """
    lines = [
        _("{path}, line {line}: {text}", path=name, line=line, text=text)
        for line, text in mistakes[:_MOST_MISTAKES_LISTED]
    ]
    if len(mistakes) > len(lines):
        lines.append(_("… and {count} more.", count=len(mistakes) - len(lines)))
    if ignored_columns:
        lines.append(_("Columns that were not read: {names}.", names=", ".join(ignored_columns)))
    return FileProblem.of("bad-lines", lines="\n".join(lines), path=name, mistakes=mistakes)
