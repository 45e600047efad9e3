"""The campaign as a book: its story, maps, lives and records. `book` is the way in."""
