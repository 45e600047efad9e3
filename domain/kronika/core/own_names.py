"""The names that a group gives to its own rows of a table, in both languages.

Events hold only a row's id, and are told with no state at hand. So, like the language, the names
belong to the context: they are those of the campaign that was last used in it.
"""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any

from kronika.core.i18n import current_language
from kronika.core.model import Aggregate
from kronika.core.rules import Row, Setting
from kronika.core.ruleset import built_in

_tables: ContextVar[Mapping[str, Any]] = ContextVar("own-names")


class Titled(Row, frozen=True, kw_only=True):
    name: str = ""  # in English
    polish: str = ""


def learn_names(load: Callable[[str], Aggregate | None]) -> None:
    ids = (id for rule_set in built_in() for id in rule_set.titled_tables)
    found = {id: load(Setting.stream(id)) for id in ids}
    _tables.set({id: one.value for id, one in found.items() if isinstance(one, Setting)})


def own_name(id: str, *tables: str) -> str:
    """What the first of these tables that names the row calls it, or else its id in words."""
    known, column = _tables.get({}), "polish" if current_language() == "pl" else "name"
    names = ((known.get(table) or {}).get(id, {}).get(column) for table in tables)
    return next(filter(None, names), id.replace("-", " "))


def own_words(rows: Mapping[str, Any]) -> dict[str, str]:
    """Each name that these rows were given, with its row's id."""
    return {name: id for id, row in rows.items() for name in (row.name, row.polish) if name}
