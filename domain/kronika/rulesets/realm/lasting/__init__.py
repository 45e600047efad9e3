"""Lasting effects: named modifiers on a kingdom, a settlement or an army."""
