"""Pacts between kingdoms: their words, their tribute, and who broke them."""
