"""The log as DuckDB tables: a disposable cache, its views, and safe queries over them."""
