"""Users' SQL: one statement that only reads the views, within limits of time, memory and size."""

import math
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

import duckdb
import msgspec
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from kronika.core import BadInput, Refusal, Value
from kronika.core.i18n import _
from kronika.core.names import nearest, suggestion
from kronika.formats.text import straighten_quotes, unfenced
from kronika_projections.warehouse.engine import MEMORY_LIMIT_MB, is_damage
from kronika_projections.warehouse.history import History
from kronika_projections.warehouse.schema import public_views
from kronika_projections.warehouse.trial import try_apart

DEFAULT_ROWS = 100_000
DEFAULT_SECONDS = 10
MAX_SECONDS = 3600
MAX_QUERY_LENGTH = 100_000
MAX_RESULT_MB = 256

# The others read files, or change settings from inside a SELECT.
_TABLE_FUNCTIONS = frozenset(
    ("range", "generate_series", "unnest", "repeat", "json_each", "json_tree", "histogram")
)
# Python would need pytz for some of these, and JSON has no form for any.
_SHOWN_AS_TEXT = re.compile(r"TIME|DATE|INTERVAL|BLOB|UUID|BIT")
_COLUMNS: dict[str, dict[str, str]] = {}  # by view


class QueryResult(Value, frozen=True):
    columns: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]  # of numbers, text, booleans, None, lists and dicts
    truncated: bool = False  # there were more rows than the limit


class ViewInfo(Value, frozen=True):
    name: str
    about: str
    columns: dict[str, str]  # each with its SQL type


def run_query(
    history: History, sql: str, *, limit: int = DEFAULT_ROWS, timeout: float = DEFAULT_SECONDS
) -> QueryResult:
    if limit < 1:
        raise BadInput.of("bad-limit")
    try_apart(history, sql, timeout)

    def fetch(db: DuckDBPyConnection) -> QueryResult:
        with guarded(db, sql, timeout) as relation:
            return _fetch(db, relation, limit)

    views = _plain_views(history, sql) if history.lends_known_views else None
    return history.use_only(views, fetch) if views else history.use(fetch)


def _plain_views(history: History, sql: str) -> set[str] | None:
    """The public views that a query reads, if it has no way to read anything else."""
    if len(sql) > MAX_QUERY_LENGTH:
        return None
    [(text,)] = history.rows("SELECT json_serialize_sql($sql::VARCHAR)", {"sql": _tidied(sql)})
    try:
        nodes, views = list(_nodes(msgspec.json.decode(text))), set()
    except RecursionError:
        return None
    for node in nodes:
        qualified = any(map(node.get, ("catalog", "catalog_name", "schema_name")))
        if qualified or node.get("schema") not in (None, "", "main"):
            return None
        if node.get("type") in ("TABLE_FUNCTION", "SHOW_REF", "PIVOT"):
            return None
        if node.get("type") == "BASE_TABLE":
            views.add(node["table_name"].lower())
    return views if views <= public_views().keys() else None


def describe(history: History) -> list[ViewInfo]:
    return _described() if public_views().keys() <= _COLUMNS.keys() else history.use(_describe)


@contextmanager
def guarded(db: DuckDBPyConnection, sql: str, timeout: float) -> Iterator[DuckDBPyRelation]:
    """A checked query, to be run inside the block, which words its failures for people."""
    if not 0 < timeout <= MAX_SECONDS:
        raise BadInput.of("bad-timeout", most=MAX_SECONDS)
    try:
        with _stopped_after(db, timeout) as late:
            yield db.sql(_checked(db, sql))
    except (duckdb.Error, MemoryError, RecursionError) as error:
        if is_damage(error):
            raise
        if late.is_set():
            raise Refusal.of("query-timeout", seconds=timeout) from error
        raise _explained(db, sql, error) from error


@contextmanager
def _stopped_after(db: DuckDBPyConnection, seconds: float) -> Iterator[threading.Event]:
    done, late = threading.Event(), threading.Event()

    def watch() -> None:
        # An interrupt that falls between two statements is lost, so keep asking.
        wait = seconds
        while not done.wait(wait):
            late.set()
            db.interrupt()
            wait = 0.05

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield late
    finally:
        done.set()
        watcher.join()


def _checked(db: DuckDBPyConnection, sql: str) -> str:
    if len(sql) > MAX_QUERY_LENGTH:
        raise BadInput.of("long-query", most=MAX_QUERY_LENGTH)
    sql = _tidied(sql)
    [(text,)] = db.execute("SELECT json_serialize_sql(?::VARCHAR)", [sql]).fetchall()
    tree = msgspec.json.decode(text)
    if tree.get("error_type") == "parser":
        db.extract_statements(sql)  # raises DuckDB's own message, which points at the place
    if not tree["error"] and not tree["statements"]:
        raise BadInput.of("empty-query")
    if tree["error"] or len(tree["statements"]) != 1:
        raise Refusal.of("not-select")
    for node in (node for node in _nodes(tree) if node.get("type") == "TABLE_FUNCTION"):
        if (name := node["function"].get("function_name", "")).lower() not in _TABLE_FUNCTIONS:
            raise Refusal.of("out-of-reach", what=name)
    return _without_semicolons(sql)


def _tidied(sql: str) -> str:
    sql = sql.encode(errors="replace").decode().replace("\0", " ")
    sql = straighten_quotes(unfenced(sql)).strip()
    return f'FROM "{sql}"' if re.fullmatch(r"\w+", sql) else sql


def _without_semicolons(sql: str) -> str:
    """The statement alone, so that it can stand inside another."""
    text = bytearray(sql.encode())
    for start, _kind in duckdb.tokenize(sql):
        if text[start : start + 1] == b";":
            text[start] = ord(" ")
    return text.decode()


def _nodes(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from _nodes(child)


def _fetch(db: DuckDBPyConnection, relation: DuckDBPyRelation, limit: int) -> QueryResult:
    columns = tuple(relation.columns)
    cells = (
        f"#{index}::VARCHAR"
        if _SHOWN_AS_TEXT.search(re.sub('".*?"', "", str(kind)))
        else f"#{index}"
        for index, kind in enumerate(relation.types, 1)
    )
    db.execute(relation.project(", ".join(cells)).limit(limit + 1).sql_query())
    rows: list[tuple[Any, ...]] = []
    size = 0
    while part := db.fetchmany(256):
        plain = [tuple(map(_plain, row)) for row in part]
        rows += plain
        if (size := size + len(msgspec.json.encode(plain))) > MAX_RESULT_MB * 2**20:
            raise Refusal.of("large-result", most=MAX_RESULT_MB)
    return QueryResult(columns, tuple(rows[:limit]), len(rows) > limit)


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, float) and math.isfinite(value):
        return value
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return str(value)


def _describe(db: DuckDBPyConnection) -> list[ViewInfo]:
    # Binding every view takes longer than most queries, and only new code changes its columns.
    for name in public_views().keys() - _COLUMNS.keys():
        table = db.sql(f"FROM {name}")
        _COLUMNS[name] = dict(zip(table.columns, map(str, table.types), strict=True))
    return _described()


def _described() -> list[ViewInfo]:
    return [
        ViewInfo(name, _(about), dict(_COLUMNS[name])) for name, about in public_views().items()
    ]


def _explained(db: DuckDBPyConnection, sql: str, error: Exception) -> BadInput | Refusal:
    if isinstance(error, duckdb.OutOfMemoryException | MemoryError):
        return Refusal.of("query-memory", most=MEMORY_LIMIT_MB)
    message = str(error).strip()
    if isinstance(error, duckdb.PermissionException):
        return Refusal.of("out-of-reach", what=message.partition("\n")[0])
    hint = ""
    if table := re.search(r'Table with name "?(.+?)"? does not exist', message):
        # DuckDB would suggest its own system tables, too.
        message = re.sub(r"\nDid you mean .*", "", message)
        hint = str(suggestion(table[1], public_views()))
    elif column := re.search(r'(?:[Cc]olumn|column named) "(.+?)"', message):
        hint = _column_hint(db, sql, column[1])
    return BadInput.of("bad-query", hint or None, detail=message)


def _column_hint(db: DuckDBPyConnection, sql: str, word: str) -> str:
    """Look in the views that the query names, and then in all."""
    every, words = _describe(db), set(re.findall(r"\w+", sql.lower()))
    for views in ([view for view in every if view.name in words], every):
        if close := nearest(word, {column for view in views for column in view.columns}):
            holders = ", ".join(view.name for view in views if close in view.columns)
            return _("The nearest column is {name}, in: {views}.", name=close, views=holders)
    return ""
