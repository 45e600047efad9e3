"""Records new topics and rules in tests/release: `python tools/stored_shapes.py`.

What is recorded there may be in someone's campaign, so this never alters or removes any of it.
"""

import hashlib
import json
import sys
from collections.abc import Container, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from kronika.core.model import AGGREGATES, TOPICS, UPCASTERS, Event, Stored
from kronika.core.requests import Command
from kronika.core.rules import RULES, HouseRule
from kronika.core.ruleset import load_definitions
from kronika.journal.records import Operation, Seal

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "release"
SHAPES_FILE = FOLDER / "stored-shapes.json"
RULES_FILE = FOLDER / "stored-rules.json"

# Each field's path, such as `throw.slot.actor`, with its type and default. No class is named.
Shape = dict[str, str]


def shape_of(kind: type, path: str = "") -> Shape:
    shape: Shape = {}
    name = _name(inspect.type_info(kind), path, shape)
    return {path or "(record)": name} | shape


def _name(info: inspect.Type, path: str, shape: Shape) -> str:
    """The type in words. The fields of the objects within it go into `shape`."""
    match info:
        case inspect.StructType():
            return _object(info, path, shape)
        case inspect.UnionType():
            return " | ".join(sorted(_name(member, path, shape) for member in info.types))
        case inspect.CollectionType():
            return f"[{_name(info.item_type, f'{path}[]', shape)}, ...]{_limits(info)}"
        case inspect.TupleType():
            items = (_name(item, f"{path}[{n}]", shape) for n, item in enumerate(info.item_types))
            return f"[{', '.join(items)}]"
        case inspect.DictType():
            key, value = (_name(t, f"{path}{{}}", shape) for t in (info.key_type, info.value_type))
            return f"{{{key}: {value}}}{_limits(info)}"
        case inspect.LiteralType():
            return " | ".join(sorted(map(repr, info.values)))
        case inspect.EnumType():
            return " | ".join(sorted(repr(member.value) for member in info.cls))
        case inspect.Metadata():
            return _name(info.type, path, shape)
    return type(info).__name__.removesuffix("Type").lower() + _limits(info)


def _object(info: inspect.StructType, path: str, shape: Shape) -> str:
    tag = f"<{info.tag_field}={info.tag}>" if info.tag else ""
    for place, field in enumerate(info.fields):
        key = f"{path}{tag}.{place if info.array_like else field.encode_name}".removeprefix(".")
        inner: Shape = {}
        shape[key] = _name(field.type, key, inner) + _default(field)
        shape.update(inner)
    return ("array" if info.array_like else "object") + tag


def _default(field: inspect.Field) -> str:
    """A default is stored too: it stands for every field that a record leaves out."""
    if field.required:
        return ""
    value = field.default_factory() if callable(field.default_factory) else field.default
    return f" = {_plain(value)!r}"


def _limits(info: inspect.Type) -> str:
    names = ("gt", "ge", "lt", "le", "multiple_of", "min_length", "max_length", "pattern")
    limits = [(name, getattr(info, name, None)) for name in names]
    return "".join(f" {name}={limit}" for name, limit in limits if limit is not None)


def _plain(value: object) -> Any:
    return json.loads(msgspec.json.encode(value))


def topic_shape(kind: type[Stored]) -> Shape:
    shape = shape_of(kind)
    if issubclass(kind, Event):
        shape["(record)"] = f"event of {kind.aggregate.kind}"
    elif issubclass(kind, Command):
        shape["(record)"] = "command"
    elif kind is Seal:
        shape |= shape_of(Operation, "operation")
    return shape


def current_shapes() -> dict[str, Shape]:
    load_definitions()
    return {topic: topic_shape(kind) for topic, kind in TOPICS.items()}


def current_rules() -> dict[str, Any]:
    """Each rule's id; for a house rule, with a value such as a campaign may hold."""
    load_definitions()
    return {
        id: _plain(rule.default) if isinstance(rule, HouseRule) else None
        for id, rule in RULES.items()
    }


def aggregates_fingerprint() -> str:
    load_definitions()
    shapes = {name: shape_of(kind) for name, kind in AGGREGATES.items()}
    return hashlib.sha256(json.dumps(shapes, sort_keys=True).encode()).hexdigest()[:8]


def is_readable(topic: str, registered: Container[str]) -> bool:
    """Whether it is registered, or its upcasters lead to a topic that is."""
    for _step in range(len(UPCASTERS)):
        topic = UPCASTERS[topic][0] if topic in UPCASTERS else topic
    return topic in registered and topic not in UPCASTERS


def broken_shapes(recorded: Mapping[str, Shape], current: Mapping[str, Shape]) -> Iterator[str]:
    for topic, was in recorded.items():
        if not is_readable(topic, current):
            yield f"{topic} is gone, and no upcaster leads to a topic that exists"
        elif topic not in UPCASTERS:
            now = current[topic]
            for path in was | now:
                if was.get(path) != now.get(path):
                    before, after = was.get(path, "absent"), now.get(path, "absent")
                    yield f"{topic}: {path} was {before}, and is {after}"


def broken_rules(recorded: Mapping[str, Any]) -> Iterator[str]:
    load_definitions()
    for id, value in recorded.items():
        rule = RULES.get(id)
        if rule is None:
            yield f"the rule {id} is gone, though stored traces may cite it"
        elif value is not None and not isinstance(rule, HouseRule):
            yield f"{id} is no longer a house rule, though campaigns may have set it"
        elif value is not None:
            try:
                rule.parse(value)
            except msgspec.ValidationError as error:
                yield f"the house rule {id} cannot read a stored value: {error}"


def read(file: Path) -> dict[str, Any]:
    return json.loads(file.read_text("utf-8")) if file.exists() else {}


def record(shapes_file: Path = SHAPES_FILE, rules_file: Path = RULES_FILE) -> list[str]:
    """Add what is new. If anything recorded is broken, write nothing and return the faults."""
    shapes, rules = read(shapes_file), read(rules_file)
    if faults := [*broken_shapes(shapes, current_shapes()), *broken_rules(rules)]:
        return faults
    shapes, rules = current_shapes() | shapes, current_rules() | rules
    rows = (f"  {json.dumps(id)}: {json.dumps(rules[id])}" for id in sorted(rules))
    shapes_text = json.dumps(dict(sorted(shapes.items())), indent=2)
    shapes_file.write_text(f"{shapes_text}\n", "utf-8", newline="\n")
    rules_file.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8", newline="\n")
    return []


if __name__ == "__main__":
    if found := record():
        sys.exit("\n".join([*found, "Nothing was recorded. See docs/architecture.md."]))
