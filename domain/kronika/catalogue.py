"""Importing definitions when they are needed, since start-up is most of a command's time.

A topic in a campaign file is only ever looked up among these: it never names code to import.
"""

import pkgutil
from functools import cache
from importlib import import_module

import msgspec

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
        import_all(f"kronika.{name}")


@cache
def import_all(name: str) -> None:
    """Import a module, or a package with everything in it."""
    package = import_module(name)
    for module in pkgutil.walk_packages(getattr(package, "__path__", []), f"{name}."):
        import_module(module.name)


def import_home(package: str, definition: str) -> None:
    """Import the module that tools/homes.py found a definition in, if it did.

    That is only a shortcut: a caller who still lacks the definition must import everything.
    """
    for module in _homes(package).get(definition, ()):
        try:
            import_module(f"{package}.{module}")
        except ModuleNotFoundError:
            return  # moved since the index was built


@cache
def _homes(package: str) -> dict[str, list[str]]:
    try:
        index = pkgutil.get_data(package, "homes.json") or b"{}"
    except OSError:
        return {}
    return msgspec.json.decode(index, type=dict[str, list[str]])


def has_index(package: str) -> bool:
    return bool(_homes(package))
