"""The commands of a Monastyr fight."""
