"""A database of what one kingdom may know. The rest is not in it, so no query can leak.

The stored tables are cut down by what their events declare, and every view is made again from
what is left. So not even a total or a rank in a view can depend on a secret.
"""

import re
from collections.abc import Collection
from typing import Literal

from duckdb import DuckDBPyConnection

from kronika.core import GAME_MASTER, Event, Roll
from kronika_projections.warehouse.schema import (
    Feed,
    definitions,
    feeds,
    literal,
    script,
    statements,
)
from kronika_projections.warehouse.sources import THROWS, event_kinds

_VIEW = re.compile(r"^CREATE VIEW (?!stored\.)", re.MULTILINE)
Columns = dict[str, list[str]]  # by table


def keep_only_known(db: DuckDBPyConnection, viewer: str) -> None:
    """Copy the rows of a kingdom, or of `PUBLIC`, out of the attached cache, and let go of it."""
    look_as(db, viewer)
    define_known(db, "TABLE")  # the public views become tables, to outlast the cache
    db.execute(
        "DROP SCHEMA stored CASCADE; DROP TABLE temp.witnessed; DETACH cache;"
        "RESET VARIABLE until; RESET VARIABLE names"
    )
    _hide_gaps(db)


def look_as(db: DuckDBPyConnection, viewer: str) -> None:
    """For this session, the views that `define_known` makes are this kingdom's."""
    db.execute(f"USE memory; SET VARIABLE viewer = nullif({literal(viewer)}, '')")
    db.execute(script("witnessed"))


def define_known(db: DuckDBPyConnection, public: Literal["TABLE", "VIEW"]) -> None:
    """As views, they leave the cache within reach, and `seq` with its gaps. They are then only
    for Kronika's own queries, which name no other table and show no `seq`."""
    columns = columns_in(db, "stored")
    cuts = [f"CREATE VIEW {feed.table} AS {_known_rows(feed, columns)}" for feed in feeds()]
    for statement in ["CREATE SCHEMA stored", *statements("player"), *cuts, *_derived()]:
        # What player.sql made stays.
        made = _VIEW.sub(f"CREATE {public} ", statement)
        db.execute(re.sub("CREATE (VIEW|TABLE) ", r"\g<0>IF NOT EXISTS ", made))


def _derived() -> list[str]:
    return [one for one in definitions() if "CREATE VIEW" in one or "CREATE MACRO" in one]


def _known_rows(feed: Feed, columns: Columns) -> str:
    known = _known_dice(columns) if THROWS in feed.sources else _known(feed, columns)
    rows = f"FROM cache.{feed.table} t WHERE {known}"
    if "battle" not in columns[feed.table]:
        return rows
    name = "(SELECT known_as FROM temp.witnessed WHERE witnessed.bout = t.battle)"
    return f"SELECT * REPLACE (coalesce({name}, battle) AS battle) {rows}"


def _known(feed: Feed, columns: Columns) -> str:
    """A row must pass for every event that its table reads. The journal's own are secret."""
    conditions = set()
    for kind in (event_kinds().get(source, object) for source in feed.sources):
        audience = kind.known_to if issubclass(kind, Event) else GAME_MASTER
        tests = dict.fromkeys(audience.owners, "= getvariable('viewer')")
        tests[audience.group] = "@> [getvariable('viewer')::VARCHAR]"
        tests[audience.public] = "IS TRUE"
        if audience.witnesses:
            tests["battle"] = "IN (SELECT bout FROM temp.witnessed)"
        ways = [
            f'"{field}" {test}' for field, test in tests.items() if field in columns[feed.table]
        ]
        conditions.add(f"({' OR '.join([str(audience.everyone), *ways])})")
    return " AND ".join(sorted(conditions)) or "false"


def _known_dice(columns: Columns) -> str:
    """Dice are known with their event: if it is public, or has a known row in another table."""
    rolls = {name: kind for name, kind in event_kinds().items() if issubclass(kind, Roll)}
    public = [literal(name) for name, kind in rolls.items() if kind.known_to.everyone]
    events = " UNION ALL ".join(
        f"SELECT (_move, _place) FROM cache.{feed.table} WHERE {_known(feed, columns)}"
        for feed in feeds()
        if "_place" in columns[feed.table] and not feed.sources.isdisjoint(rolls)
    )
    return f"event IN [{', '.join(public)}] OR (_move, _place) IN ({events})"


def _hide_gaps(db: DuckDBPyConnection) -> None:
    """Numbers that count everyone's play would tell how much the others did."""
    tables = columns_in(db, "main")
    _rank(db, places_in(numbered(tables)))
    for table, columns in tables.items():
        db.execute(f"CREATE OR REPLACE TABLE {table} AS {_without_gaps(table, columns)}")
    db.execute("DROP TABLE temp.places")


def copy_known(
    db: DuckDBPyConnection, tables: Columns, views: Collection[str], places: str
) -> None:
    """After `look_as`: for this session, these views are as `keep_only_known` would leave them.

    `places` lists every `seq` that the kingdom knows, with spaces between.
    """
    listed = literal(f"[{','.join(places.split())}]")
    _rank(db, f"SELECT DISTINCT unnest({listed}::BIGINT[]) AS seq")
    for view in views:
        rows = _without_gaps(f"memory.main.{view}", tables[f"main.{view}"])
        db.execute(f"CREATE TEMP TABLE known_{view} AS {rows}")
    for view in views:  # only now, since one view is made from another
        db.execute(f"ALTER TABLE temp.known_{view} RENAME TO {view}")


def numbered(tables: Columns) -> list[str]:
    return sorted(name for name in tables if "seq" in tables[name])


def places_in(tables: Collection[str]) -> str:
    every = " UNION ALL ".join(f"SELECT seq FROM memory.{name}" for name in tables)
    return f"SELECT DISTINCT seq FROM ({every})"


def _rank(db: DuckDBPyConnection, places: str) -> None:
    db.execute(
        f"CREATE TEMP TABLE places AS SELECT seq, rank() OVER (ORDER BY seq) n FROM ({places})"
    )


def _without_gaps(table: str, columns: list[str]) -> str:
    blanks = {
        "seq": "(SELECT n::INTEGER FROM temp.places WHERE places.seq = t.seq) AS seq",
        "operation": "NULL::INTEGER AS operation",
    }
    kept = ", ".join(blanks.get(one, f'"{one}"') for one in columns)
    return f"SELECT {kept} FROM {table} t ORDER BY ALL"


def columns_in(db: DuckDBPyConnection, schema: str) -> Columns:
    """Of the stored tables in the cache, or of the kingdom's own `main`."""
    query = """
        SELECT schema_name || '.' || table_name, list(column_name ORDER BY column_index)
        FROM duckdb_columns() WHERE database_name = ? AND schema_name = ? AND NOT internal
        GROUP BY ALL"""
    return dict(db.execute(query, ["memory" if schema == "main" else "cache", schema]).fetchall())
