"""One hash for the game's state, whatever was done and undone on the way to it."""

import hashlib
from collections.abc import Iterator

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
        hashed.update(codec.encode((stream, state)))
    return hashed.hexdigest()
