"""Snapshots: a disposable cache of folded streams. One that is in any doubt is ignored."""

import zlib

import msgspec

from kronika.core import Aggregate
from kronika.journal import codec
from kronika.journal.records import Position
from kronika.journal.store import Store
from kronika.version import __version__

# A hash of every aggregate's nested shape. Working it out here would import every rule set, so
# tests/release/test_stored_shapes.py does, and gives the new value when one changes.
AGGREGATE_SHAPES = "5f635a4f"


class Folded(msgspec.Struct, frozen=True):
    """A stream's state after its entries up to `version`."""

    state: Aggregate | None = None
    version: int = 0
    operation: int = 0  # the last to write any of those entries
    reach: Position = (0, 0)  # the latest position among them, voided ones too
    snapshot_version: int = 0  # where the fold started


def save_snapshot(store: Store, stream: str, folded: Folded) -> None:
    state = codec.encode((folded.operation, folded.reach, folded.state))
    store.save_snapshot(stamped(stream, folded.version, state))


def find_snapshot(store: Store, stream: str, up_to: int) -> Folded:
    """The newest sound snapshot at or below a version, or else the stream's beginning."""
    while up_to > 0 and (row := store.snapshot(stream, up_to)):
        _stream, version, _stamp, state = row
        if not isinstance(version, int):
            break
        if is_sound(row):
            kind = codec.aggregate_of(stream) or Aggregate
            shape = tuple.__class_getitem__((int, Position, kind | None))
            try:
                operation, reach, aggregate = msgspec.json.decode(state, type=shape)
                return Folded(aggregate, version, operation, reach, version)
            except msgspec.MsgspecError:
                pass
        store.stale_snapshots += 1
        up_to = version - 1
    return Folded()


def stamped(stream: str, version: int, state: bytes) -> codec.Row:
    """The stamp ties a snapshot to its place, its bytes, and the code that folded it."""
    place = f"{stream} {version} {AGGREGATE_SHAPES}".encode()
    return stream, version, f"{__version__} {zlib.crc32(state, zlib.crc32(place)):08x}", state


def is_sound(row: codec.Row) -> bool:
    stream, version, _stamp, state = row
    return isinstance(state, bytes) and row == stamped(stream, version, state)
