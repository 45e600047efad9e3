"""A command keeps the faces that were first typed. Its form must show those that were corrected."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from kronika.core import Throw
from kronika.core.names import fold

_OWN_FIELDS = ("shot", "endurance", "stray")  # named after a throw's purpose
_ANY_OTHER = ("faces", "face")


def with_corrected_faces(value: Any, throws: Sequence[Throw]) -> Any:
    """Otherwise, amending anything else in it would type the wrong faces again."""
    if isinstance(value, tuple):
        return tuple(with_corrected_faces(one, throws) for one in value)
    if not isinstance(value, Struct):
        return value
    fields = {key: with_corrected_faces(one, throws) for key, one in asdict(value).items()}
    for throw in throws:
        if fold(fields.get("name", throw.roller)) == fold(throw.roller):
            own = [key for key in _OWN_FIELDS if throw.slot.purpose.startswith(key)]
            for key in fields.keys() & (own or _ANY_OTHER):
                fields[key] = _as_corrected(fields[key], throw)
    return replace(value, **fields)


def _as_corrected(typed: Any, throw: Throw) -> Any:
    if isinstance(typed, int):
        return _as_corrected((typed,), throw)[0]
    if not isinstance(typed, tuple) or len(typed) != len(throw.faces):
        return typed
    dice = zip(typed, throw.faces, throw.sources, strict=True)
    fits = all(old == face or source == "corrected" for old, face, source in dice)
    return throw.faces if fits else typed
