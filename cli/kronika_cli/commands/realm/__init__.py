"""The realm's commands."""
