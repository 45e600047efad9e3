"""Records, superlatives and luck, counted from the DuckDB views."""
