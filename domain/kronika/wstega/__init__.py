"""Wstęga clashes."""
