"""What the game master reads as a turn opens, and what the players read once it has ended."""
