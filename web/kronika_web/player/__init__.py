"""The page that a player's link opens."""
