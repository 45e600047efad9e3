"""Reading the maps that other tools draw. `reading.read_map` is the way in."""
