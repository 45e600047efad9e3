"""Special edicts: embassies, treaties and alliances, trade routes, and paid exploration."""
