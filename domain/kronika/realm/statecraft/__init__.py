"""What rulers and the game master do with kingdoms. Unlike `kingdoms`, it knows of armies."""
