"""Orders that players write: kept word for word, checked, and carried out at the turn's end."""
