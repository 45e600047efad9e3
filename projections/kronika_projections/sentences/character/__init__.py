"""Sentences about characters. Importing a part registers them."""

from kronika_projections.sentences.character import basics, stamina

__all__ = ["basics", "stamina"]
