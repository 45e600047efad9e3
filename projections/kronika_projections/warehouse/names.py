"""Rows are stored with the names of their own time, and read with the present ones."""

from collections.abc import Mapping

from duckdb import DuckDBPyConnection

from kronika_projections.warehouse.schema import Feed

_FOLLOWED = {
    "VARCHAR": 'stored.present_name({kind}, "{column}")',
    "VARCHAR[]": 'list_transform("{column}", lambda one: stored.present_name({kind}, one))',
}


def follow_names(db: DuckDBPyConnection, feed: Feed) -> None:
    """Move a new table to where it is loaded, and leave a view with present names in its place."""
    own = feed.table.removeprefix("stored.")
    changes = [
        _FOLLOWED[type].format(kind=kind, column=column) + f' AS "{column}"'
        for column, type, *_more in db.execute(f"DESCRIBE {feed.table}").fetchall()
        if type in _FOLLOWED
        and (kind := feed.name_columns.get(f"{own}.{column}") or feed.name_columns.get(column))
    ]
    replaced = f"REPLACE ({', '.join(changes)})" if changes else ""
    db.execute(f"ALTER TABLE {feed.table} RENAME TO {feed.loaded.removeprefix('stored.')}")
    db.execute(f"CREATE VIEW {feed.table} AS SELECT * {replaced} FROM {feed.loaded}")


def set_names(db: DuckDBPyConnection, names: Mapping[tuple[str, str], str]) -> None:
    if names:
        keys = [f"{kind}/{old}" for kind, old in names]
        db.execute("SET VARIABLE names = map(?, ?)", [keys, list(names.values())])
