"""Sentences about Monastyr fights. Importing a part registers them."""

from kronika_projections.sentences.fight import dice, rounds, setting

__all__ = ["dice", "rounds", "setting"]
