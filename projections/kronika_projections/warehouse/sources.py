"""What a `{source}` in the .sql files reads: NDJSON, typed by the events' own definitions."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from msgspec import inspect

from kronika.core import TOPICS, Event, Roll, Throw
from kronika.core.ruleset import load_definitions
from kronika_projections.warehouse.schema import SOURCE, Feed, feeds, literal

THROWS = "throws"  # every `Roll` event, whatever its topic
_BY_NAME = "\nUNION ALL BY NAME"

_JOURNAL = {
    "operations": {
        "operation": "INTEGER",
        **dict.fromkeys(("kind", "time", "author", "line", "label", "why"), "VARCHAR"),
        "concerns": "INTEGER[]",
    },
    "moves": {
        **dict.fromkeys(("move", "recorded", "events"), "INTEGER"),
        "position": "BIGINT",
        "command": "VARCHAR",
        "line": "VARCHAR",
    },
    "fates": {
        **dict.fromkeys(("operation", "recorded"), "INTEGER"),
        "position": "BIGINT",
        "voided": "BOOLEAN",
    },
}
_SCALARS = {
    inspect.BoolType: "BOOLEAN",
    inspect.IntType: "BIGINT",
    inspect.FloatType: "DOUBLE",
    inspect.StrType: "VARCHAR",
}


def unversioned(topic: str) -> str:
    return topic.rpartition(".")[0]


@cache
def event_kinds() -> dict[str, type]:
    """Today's events, by topic without its version."""
    load_definitions()
    return {unversioned(topic): kind for topic, kind in TOPICS.items() if issubclass(kind, Event)}


@cache
def wanted() -> frozenset[str]:
    """The topics that some table reads."""
    rolls = [name for name, kind in event_kinds().items() if issubclass(kind, Roll)]
    return frozenset(rolls).union(*(feed.sources for feed in feeds()))


def bind(query: str, files: Mapping[str, Path]) -> str:
    """Point each source at its file, or at no rows if the batch has none."""
    return SOURCE.sub(lambda found: _relation(found[1], _columns(found[1]), files), query)


def insertion(feed: Feed, files: Mapping[str, Path]) -> str:
    """What appends a batch's rows to a table; empty if it has none for it.

    Planning costs far more than a turn's few rows do, so the statement leaves out each branch of
    a union that has no file, and each field that it does not name.
    """
    branches = _branches(feed.query)
    needed = [one for one in branches if any(files_of(s, files) for s in SOURCE.findall(one))]
    if not needed:
        return ""
    query = _BY_NAME.join(needed)
    words = set(re.findall(r"\w+", query.lower()))
    takes_all = "*" in query or "columns" in words or not query.lstrip().startswith("SELECT")

    def relation(found: re.Match[str]) -> str:
        columns = _columns(found[1]).items()
        named = {name: kind for name, kind in columns if takes_all or name.lower() in words}
        return _relation(found[1], named, files)

    order = "BY NAME" if branches[1:] else "BY POSITION"
    return f"INSERT INTO {feed.loaded} {order} {SOURCE.sub(relation, query)}"


@cache
def _branches(query: str) -> list[str]:
    """Of a union by name, if each can stand alone. Any other query is one branch."""
    parts = query.split(_BY_NAME)
    plain = (
        one.lstrip().startswith("SELECT") and one.count("(") == one.count(")") for one in parts
    )
    mixed = re.search(r"\b(UNION(?! ALL BY NAME)|EXCEPT|INTERSECT|LIMIT)\b", query, re.IGNORECASE)
    return parts if all(plain) and all(map(SOURCE.search, parts)) and not mixed else [query]


def files_of(source: str, files: Mapping[str, Path]) -> list[Path]:
    if source != THROWS:
        return [files[source]] if source in files else []
    kinds = event_kinds()
    return [path for name, path in files.items() if issubclass(kinds.get(name, object), Roll)]


def _relation(source: str, columns: Mapping[str, str], files: Mapping[str, Path]) -> str:
    if paths := files_of(source, files):
        names = ", ".join(literal(path.as_posix()) for path in paths)
        types = ", ".join(f"{literal(name)}: {literal(kind)}" for name, kind in columns.items())
        rows = f"""FROM read_json([{names}], columns = {{{types}}}, format = 'newline_delimited',
                                  hive_partitioning = false)"""
    else:
        nulls = ", ".join(f'NULL::{kind} AS "{name}"' for name, kind in columns.items())
        rows = f"SELECT {nulls} WHERE false"
    return f"({rows})"


@cache
def _columns(source: str) -> dict[str, str]:
    if source in _JOURNAL:
        return _JOURNAL[source]
    envelope = {"_move": "INTEGER", "_place": "INTEGER"}
    if source == THROWS:
        return envelope | {"_topic": "VARCHAR", "throw": _sql_type(inspect.type_info(Throw))}
    return envelope | _fields(inspect.type_info(event_kinds()[source]))


def _fields(shape: inspect.Type) -> dict[str, str]:
    return {field.encode_name: _sql_type(field.type) for field in getattr(shape, "fields", ())}


def _sql_type(shape: inspect.Type) -> str:
    """A shape that has no counterpart in SQL stays JSON."""
    if isinstance(shape, inspect.UnionType):
        kinds = {_sql_type(one) for one in shape.types if not isinstance(one, inspect.NoneType)}
        return kinds.pop() if len(kinds) == 1 else "JSON"
    if isinstance(shape, inspect.LiteralType | inspect.EnumType):
        values = shape.values if isinstance(shape, inspect.LiteralType) else tuple(shape.cls)
        return "VARCHAR" if isinstance(values[-1], str) else "BIGINT"
    if isinstance(shape, inspect.VarTupleType | inspect.ListType):
        return f"{_sql_type(shape.item_type)}[]"
    if isinstance(shape, inspect.TupleType):
        kinds = set(map(_sql_type, shape.item_types))
        return f"{kinds.pop() if len(kinds) == 1 else 'JSON'}[]"
    if isinstance(shape, inspect.DictType):
        return f"MAP(VARCHAR, {_sql_type(shape.value_type)})"
    if fields := _fields(shape):
        return "STRUCT({})".format(", ".join(f'"{name}" {kind}' for name, kind in fields.items()))
    return _SCALARS.get(type(shape), "JSON")
