"""The realm's results, in a module for each of its areas."""
