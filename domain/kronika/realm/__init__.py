"""Kingdoms, armies, battles and marches."""
