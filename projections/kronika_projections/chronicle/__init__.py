"""The campaign as a book: its story, maps, lives and records. `writing` is the way in."""
