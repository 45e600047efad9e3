"""Importing a part registers its sentences."""

import pkgutil
from importlib import import_module

for _part in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_part.name}")
