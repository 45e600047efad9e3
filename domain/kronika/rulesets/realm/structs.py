"""Making one record out of others, as an event out of a command or a view out of an army."""

from typing import Any, TypeVar

from msgspec import Struct, structs

S = TypeVar("S", bound=Struct)


def built_from(kind: type[S], /, *sources: Struct, **given: Any) -> S:
    """A field that is not given comes from the last source that has a field of its name."""
    held = {name: value for source in sources for name, value in structs.asdict(source).items()}
    return kind(**{name: held[name] for name in kind.__struct_fields__ if name in held} | given)
