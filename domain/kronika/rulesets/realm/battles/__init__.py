"""Battles between armies: the round, standing orders, and the odds."""
