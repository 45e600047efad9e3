"""Amending the past: `plan` decides play again, and `amendment` previews or applies the plan."""
