"""The game master's table in a browser: another face on the command language."""
