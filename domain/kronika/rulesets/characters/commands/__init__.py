"""Making characters, and the game master's changes to them."""
