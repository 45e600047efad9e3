"""The command language: the shell, scripts and the prompt."""
