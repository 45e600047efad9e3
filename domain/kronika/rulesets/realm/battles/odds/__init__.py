"""The chances of a battle that is left to its standing orders."""
