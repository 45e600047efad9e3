"""Files that the game master brings in: where they wait, and how each kind is read."""
