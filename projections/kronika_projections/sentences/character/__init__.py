"""Sentences about characters. Importing a part registers them."""

from kronika_projections.sentences.character import basics, entries, stamina

__all__ = ["basics", "entries", "stamina"]
