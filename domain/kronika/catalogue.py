"""Loads every definition, for the few jobs that need them all.

A topic in a campaign file is only ever looked up among these: it never names code to import.
"""

import pkgutil
from functools import cache
from importlib import import_module

_PACKAGES_WITH_DEFINITIONS = (
    "core",
    "table",
    "characters",
    "roster",
    "monastyr",
    "wstega",
    "realm",
)


@cache
def load_definitions() -> None:
    """Import every module that defines an aggregate, an event, a command or a rule."""
    for name in _PACKAGES_WITH_DEFINITIONS:
        package = import_module(f"kronika.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
