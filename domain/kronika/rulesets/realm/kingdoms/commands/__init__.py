"""What rulers and the game master do with kingdoms. These may touch armies too."""
