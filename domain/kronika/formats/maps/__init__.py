"""The maps that other tools draw. `reader.read_map` is the way in."""
