"""A database of what one kingdom may know. The rest is not in it, so no query can leak."""

from duckdb import DuckDBPyConnection

from kronika_projections.warehouse.schema import literal, public_views, statements


def keep_only_known(db: DuckDBPyConnection, kingdom: str) -> None:
    """Copy a kingdom's rows out of the attached cache, and let go of the cache."""
    db.execute(f"USE memory; SET VARIABLE viewer = {literal(kingdom)}")
    for statement in statements("player"):
        db.execute(statement)
    # What player.sql does not grant is empty.
    for view in public_views():
        db.execute(f"CREATE TABLE IF NOT EXISTS {view} AS FROM cache.{view} LIMIT 0")
    db.execute("DETACH cache; RESET VARIABLE until")
    _hide_gaps(db)


def _hide_gaps(db: DuckDBPyConnection) -> None:
    """Numbers that count everyone's play would tell how much the others did."""
    for table in _having(db, "operation"):
        db.execute(f"ALTER TABLE {table} ALTER operation TYPE INTEGER USING NULL")
    ordered = _having(db, "seq")
    every = " UNION ".join(f"SELECT seq FROM {table}" for table in ordered)
    db.execute(f"CREATE TABLE places AS SELECT seq, rank() OVER (ORDER BY seq) AS n FROM ({every})")
    for table in ordered:
        db.execute(f"""
            CREATE OR REPLACE TABLE {table} AS
            SELECT t.* REPLACE (n::INTEGER AS seq) FROM {table} t JOIN places USING (seq)
            ORDER BY n, t""")
    db.execute("DROP TABLE places")


def _having(db: DuckDBPyConnection, column: str) -> list[str]:
    query = "SELECT table_name FROM duckdb_columns() WHERE column_name = ? AND NOT internal"
    return [table for (table,) in db.execute(query, [column]).fetchall()]
