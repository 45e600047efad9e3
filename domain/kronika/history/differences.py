"""What differs between two states of the game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import msgspec

from kronika.core import Aggregate, Source, Value
from kronika.journal import codec
from kronika.journal.liveness import Liveness
from kronika.journal.log import Log
from kronika.journal.replay import Moment

_Loader = Callable[[str], Aggregate | None]


class Difference(Value, frozen=True):
    """One value of one thing. An empty `field` is the thing itself, appearing or gone."""

    kind: str
    name: str
    field: str  # dotted, below the aggregate
    before: Any
    after: Any


def differences(before: Source, after: Source, streams: Iterable[str]) -> list[Difference]:
    return _compared(before.load, after.load, streams)


def differences_between(
    before: Mapping[str, Aggregate], after: Mapping[str, Aggregate]
) -> list[Difference]:
    """Between two sets of things, by stream."""
    return _compared(before.get, after.get, {*before, *after})


def _compared(before: _Loader, after: _Loader, streams: Iterable[str]) -> list[Difference]:
    found = []
    for stream in sorted(streams):
        kind = codec.aggregate_of(stream)
        if kind is None or not kind.tracked:
            continue
        old, new = _in_play(before(stream)), _in_play(after(stream))
        if old == new or (thing := new or old) is None:
            continue
        old, new = old or kind.blank(thing.name), new or kind.blank(thing.name)
        if old is None or new is None:
            found.append(Difference(kind.kind, thing.name, "", old is not None, new is not None))
        else:
            found += [Difference(kind.kind, thing.name, *one) for one in changed_fields(old, new)]
    return found


def streams_between(log: Log, first: Moment, second: Moment) -> set[str]:
    """Every stream that can differ between two moments, found without folding any."""
    early, late = sorted(min(moment.recorded, moment.position[0]) for moment in (first, second))
    moves = [move for operation in log.operations(early, late) for move in operation.moves]
    revisions = Liveness.of_revisions(log, max(first.recorded, second.recorded))
    for operation in revisions.operations.values():
        if operation.number > early:
            moves += [*operation.moves, *map(log.move, operation.voids + operation.restores)]
    return {stream for move in moves for stream in move.writes}


def _in_play(state: Aggregate | None) -> Aggregate | None:
    return None if state is None or state.is_empty() else state


def changed_fields(old: Any, new: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each value that differs: its dotted path, and what it is on either side."""
    if old == new:
        return
    if isinstance(old, msgspec.Struct) and type(old) is type(new):
        old, new = msgspec.structs.asdict(old), msgspec.structs.asdict(new)
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from changed_fields(
                old.get(key), new.get(key), f"{path}.{key}" if path else str(key)
            )
    else:
        yield path, msgspec.to_builtins(old, str_keys=True), msgspec.to_builtins(new, str_keys=True)
