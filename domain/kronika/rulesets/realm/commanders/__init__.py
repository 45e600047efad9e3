"""Commanders: their sheets, their boons, and what becomes of them when their army falls."""
