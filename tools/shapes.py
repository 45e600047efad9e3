"""The keys of a type or a result, as flat paths: `wounds[].to`, and `hp.*` under any name."""

from collections.abc import Iterator, Mapping
from types import UnionType
from typing import Any, get_args

import msgspec
from msgspec import inspect

from kronika.core.model import Stored

Facts = Iterator[tuple[str, str]]

_WITH_FIELDS = (inspect.StructType, inspect.NamedTupleType, inspect.DataclassType)


def type_name(kind: inspect.Type, public: frozenset[type] = frozenset()) -> str:
    """A private class is an `object`, since its name is no promise."""
    match kind:
        case inspect.UnionType(types=types):
            return " | ".join(sorted({type_name(one, public) for one in types}))
        case inspect.LiteralType(values=values):
            return " | ".join(sorted(map(repr, values)))
        case inspect.EnumType(cls=members):
            return " | ".join(sorted(repr(member.value) for member in members))
        case inspect.CollectionType(item_type=item):
            return f"[{type_name(item, public)}, ...]"
        case inspect.TupleType(item_types=items):
            return f"[{', '.join(type_name(item, public) for item in items)}]"
        case inspect.DictType(key_type=key, value_type=value):
            return f"{{{type_name(key)}: {type_name(value, public)}}}"
        case inspect.Metadata(type=inner):
            return type_name(inner, public)
    if isinstance(kind, _WITH_FIELDS):
        return kind.cls.__name__ if kind.cls in public else "object"
    return type(kind).__name__.removesuffix("Type").lower()


def keys_of_type(annotation: Any, path: str) -> Facts:
    # One at a time, since msgspec describes only the unions that it could decode.
    for one in get_args(annotation) if isinstance(annotation, UnionType) else [annotation]:
        yield from _keys(inspect.type_info(one), path, ())


def _keys(kind: inspect.Type, path: str, within: tuple[type, ...]) -> Facts:
    if isinstance(kind, inspect.UnionType):
        for one in kind.types:
            yield from _keys(one, path, within)
    elif isinstance(kind, inspect.TupleType):
        for index, item in enumerate(kind.item_types):
            yield from _keys(item, f"{path}[{index}]", within)
    elif isinstance(kind, inspect.CollectionType):
        yield from _keys(kind.item_type, f"{path}[]", within)
    elif isinstance(kind, inspect.DictType):
        yield from _keys(kind.value_type, f"{path}.*", within)
    elif isinstance(kind, _WITH_FIELDS) and kind.cls not in within:
        if getattr(kind, "tag", None):
            yield f"{path}.{kind.tag_field}", repr(kind.tag)
        for field in kind.fields:
            below = f"{path}.{field.encode_name}"
            yield below, type_name(field.type)
            yield from _keys(field.type, below, (*within, kind.cls))


def keys_of_value(value: object, path: str) -> Facts:
    """A result that was put together by hand shows its keys, but not all its possible types."""
    if isinstance(value, Stored) or (isinstance(value, Mapping) and "topic" in value):
        return  # the file format fixes these
    if isinstance(value, msgspec.Struct):
        yield from keys_of_type(type(value), path)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield f"{path}.{key}", ""
            yield from keys_of_value(item, f"{path}.{key}")
    elif isinstance(value, list | tuple):
        for item in value:
            yield from keys_of_value(item, f"{path}[]")
