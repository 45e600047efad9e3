"""Kingdoms: treasuries, attributes, checks, relations, land and buildings."""
