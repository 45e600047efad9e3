"""Spies: checks made in secret, and what one kingdom is shown of another."""
