"""The game master's table in a browser: another face on the command language."""

from kronika.core import ERROR_TABLES

ERROR_TABLES.append(__name__)
