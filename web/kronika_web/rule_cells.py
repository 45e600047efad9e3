"""One value of a house rule as a control: which kind it takes, and how its text is read."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

from msgspec import inspect

from kronika.core import BadInput
from kronika.core.notation import number
from kronika.rulesets.common.house_rules import house_rules

Kind = Literal["switch", "choice", "list", "table", "text"]


@cache
def shape_at(path: str) -> inspect.Type:
    """Of a rule, or of a row or a cell in it."""
    rules = house_rules()
    id = next((id for id in rules if f"{path}.".startswith(f"{id}.")), None)
    if id is None:
        raise BadInput.of("unknown-rule", name=path)
    shape = inspect.type_info(rules[id].shape)
    for part in path[len(id) :].split(".")[1:]:
        if isinstance(shape, inspect.DictType):
            shape = shape.value_type
        else:
            fields = {one.encode_name: one.type for one in getattr(shape, "fields", ())}
            if part not in fields:
                raise BadInput.of("unknown-rule", name=path)
            shape = fields[part]
    return shape


def kind_of(shape: inspect.Type) -> Kind:
    if _among(shape, inspect.BoolType):
        return "switch"
    if _among(shape, inspect.DictType, inspect.StructType):
        return "table"
    if _among(shape, inspect.VarTupleType):
        return "list"
    return "choice" if choices_of(shape) and not _among(shape, inspect.IntType) else "text"


def choices_of(shape: inspect.Type) -> list[str]:
    """The words that it may be or may list, if they are fixed. "" stands for none."""
    found: list[str] = []
    for one in _members(shape):
        if isinstance(one, inspect.VarTupleType):
            found += choices_of(one.item_type)
        elif isinstance(one, inspect.LiteralType):
            found += map(str, one.values)
        elif isinstance(one, inspect.EnumType):
            found += (member.value for member in one.cls)
    return [""] * bool(found and _among(shape, inspect.NoneType)) + found


def read_cell(path: str, texts: Sequence[str]) -> Any:
    shape = shape_at(path)
    if kind_of(shape) == "switch":
        return bool(texts)
    if listed := _among(shape, inspect.VarTupleType):
        words = (word.strip() for text in texts for word in text.split(","))
        return [_read(listed.item_type, word) for word in words if word]
    return _read(shape, texts[-1] if texts else "")


def _read(shape: inspect.Type, text: str) -> Any:
    if not text and _among(shape, inspect.NoneType):
        return None
    if text in choices_of(shape) or _among(shape, inspect.StrType):
        return int(text) if text.isdecimal() and _among(shape, inspect.IntType) else text
    if not text:
        raise BadInput.of("empty-field")
    if not _among(shape, inspect.FloatType):
        return number(text)
    whole, _point, part = text.replace(",", ".").partition(".")
    if not (whole + part).isdecimal():
        raise BadInput.of("bad-rule-number", text=text)
    return float(f"{whole}.{part}")


def _members(shape: inspect.Type) -> tuple[inspect.Type, ...]:
    return shape.types if isinstance(shape, inspect.UnionType) else (shape,)


def _among(shape: inspect.Type, *kinds: type[inspect.Type]) -> Any:
    return next((one for one in _members(shape) if isinstance(one, kinds)), None)
