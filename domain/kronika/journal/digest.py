"""One hash for the game's state, whatever was done and undone on the way to it."""

import hashlib
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from kronika.core.model import Aggregate
from kronika.journal import codec
from kronika.journal.replay import Replay


def live_state(replay: Replay) -> Iterator[tuple[str, Aggregate]]:
    """Everything that bears on the game, by stream."""
    for stream in replay.store.streams():
        kind = codec.aggregate_of(stream)
        if kind is not None and kind.tracked:
            state = replay.load(stream)
            if state is not None and not state.is_empty():
                yield stream, state


def digest(replay: Replay) -> str:
    hashed = hashlib.sha256()
    for stream, state in live_state(replay):
        hashed.update(codec.encode((stream, _without_defaults(state))))
    return hashed.hexdigest()


def _without_defaults(value: Any) -> Any:
    """So that a field added in a later release keeps old digests.

    msgspec's own `omit_defaults` compares by identity, and so depends on where a value came from.
    """
    if isinstance(value, msgspec.Struct):
        fields = ((name, getattr(value, name), default) for name, default in _defaults(type(value)))
        return {name: _without_defaults(item) for name, item, default in fields if item != default}
    if isinstance(value, tuple | list):
        return [_without_defaults(item) for item in value]
    if isinstance(value, dict):
        return {key: _without_defaults(item) for key, item in value.items()}
    return value


@cache
def _defaults(kind: type[msgspec.Struct]) -> list[tuple[str, Any]]:
    fields = msgspec.structs.fields(kind)
    return [
        (f.name, f.default_factory() if callable(f.default_factory) else f.default) for f in fields
    ]
