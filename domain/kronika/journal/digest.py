"""One hash for the game's state, which does not depend on how play got there."""

import hashlib
from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec

from kronika.core.model import Aggregate
from kronika.journal import codec
from kronika.journal.log import Log
from kronika.journal.replay import Moment, replay_everything
from kronika.journal.verifying import Progress


def live_state(
    log: Log, moment: Moment, progress: Progress | None = None
) -> list[tuple[str, Aggregate]]:
    """Everything that bears on the game, by stream."""
    states = sorted(replay_everything(log, moment, progress).items())
    return [(stream, state) for stream, state in states if state.tracked and not state.is_empty()]


def digest(state: Iterable[tuple[str, Aggregate]]) -> str:
    hashed = hashlib.sha256()
    for stream, aggregate in state:
        hashed.update(codec.encode((stream, _without_defaults(aggregate))))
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
