"""The templates of whole pages, in which all that they are given is escaped."""

from jinja2 import Environment, PackageLoader

from kronika_projections.rendering.layout import printable

TEMPLATES = Environment(
    loader=PackageLoader("kronika_projections"),
    autoescape=True,
    # Markup is a kind of str, and is harmless already.
    finalize=lambda value: printable(value) if type(value) is str else value,
    trim_blocks=True,
    keep_trailing_newline=True,
)
