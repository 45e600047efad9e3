"""The .sql files: the tables that events are loaded into, and the views that people query.

`CREATE TABLE stored.x AS SELECT ... FROM {army.recruited}` is run on each batch of new events, and
its rows are appended. A batch holds whole operations, so a table may join events of one move, and
never events of two. Whatever spans moves is a view.
"""

import hashlib
import re
from collections.abc import Mapping
from functools import cache
from pkgutil import get_data
from typing import NamedTuple

from kronika.core import TOPICS, Roll
from kronika.core.ruleset import installed, load_definitions
from kronika.journal.records import Position
from kronika.version import __version__

_TABLE = re.compile(r"^CREATE TABLE (stored\.\w+) AS\s(.*)", re.MULTILINE | re.DOTALL)
SOURCE = re.compile(r"\{([a-z.-]+)\}")
_JOURNAL = frozenset({"operations", "moves", "fates"})
_LISTED_LAST = ("turns", "operations", "commands", "voided_rolls")  # of the log, not of play


class Feed(NamedTuple):
    """A stored table, and the query that makes its rows from a batch."""

    table: str
    query: str
    sources: frozenset[str]
    name_columns: Mapping[str, str]  # of the rule set that it belongs to

    @property
    def loaded(self) -> str:
        """Where its rows lie, with the names that their events hold."""
        return f"{self.table}_as_written" if self.name_columns else self.table


@cache
def script(file: str) -> str:
    """A file is named as in a manifest, or else is one of this package's."""
    package, _colon, path = file.rpartition(":")
    source = get_data(package, path) if package else get_data(__package__, f"sql/{path}.sql")
    return (source or b"").decode().replace("\r\n", "\n")


@cache
def statements(name: str) -> list[str]:
    return [text for text in re.split(r";$", script(name), flags=re.MULTILINE) if text.strip()]


def _written() -> list[str]:
    return [text for one in installed() for file in one.sql for text in statements(file)]


def definitions() -> list[str]:
    """With a table for each roll that kingdoms may know and none reads, to tell whose it is."""
    load_definitions()
    texts = _written()
    read = set(SOURCE.findall("".join(texts)))
    for topic, kind in TOPICS.items():
        name = topic.rpartition(".")[0]
        if issubclass(kind, Roll) and name not in read:
            fields = [*kind.known_to.owners, *["battle"] * kind.known_to.witnesses]
            table, columns = re.sub(r"\W", "_", name), '", "'.join(["_move", "_place", *fields])
            if fields:
                texts.append(f'CREATE TABLE stored.{table} AS SELECT "{columns}" FROM {{{name}}}')
    return texts


@cache
def public_views() -> dict[str, str]:
    """Each with its description. docs/sql.md gives their columns."""
    views = [pair for one in installed() for pair in one.views.items()]
    return dict(sorted(views, key=lambda pair: pair[0] in _LISTED_LAST))


@cache
def feeds() -> list[Feed]:
    declared = {
        text: one.name_columns for one in installed() for f in one.sql for text in statements(f)
    }
    found = []
    for text in definitions():
        if table := _TABLE.search(text):
            sources = frozenset(SOURCE.findall(table[2]))
            names = {**declared.get(text, {}), "kingdom": "'kingdom'"}  # which says whose it is
            found.append(Feed(table[1], table[2], sources, {} if sources & _JOURNAL else names))
    return found


def fingerprint() -> str:
    """Differs whenever a cache made by other code could hold other rows."""
    import duckdb

    parts = [__version__, duckdb.__version__, *_written(), script("settle")]
    parts += [repr(one.name_columns) for one in installed()]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def literal(text: object) -> str:
    """Text as SQL, for the few statements that take no parameters."""
    return "'{}'".format(str(text).replace("'", "''"))


def packed(position: Position) -> int:
    """A position as one number that sorts alike."""
    return min(position[0], 2**31 - 1) << 32 | position[1]
