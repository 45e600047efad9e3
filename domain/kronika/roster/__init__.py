"""The cast: making characters, the game master's entries about them, and their sheets."""
