"""The commands of a Wstęga fight."""
