"""Fog of war: what each kingdom knows, and since when."""
