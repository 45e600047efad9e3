"""The game master's table in a browser. It builds the same typed commands as the shell."""

from kronika.core import ERROR_TABLES

ERROR_TABLES.append(__name__)
