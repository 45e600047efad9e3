"""The commands of a battle."""
