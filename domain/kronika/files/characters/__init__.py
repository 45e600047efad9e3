"""Files of characters: TOML, CSV and xlsx."""
