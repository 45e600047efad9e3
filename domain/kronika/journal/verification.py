"""Checking a whole log: the chain of hashes, every stored shape, and a replay from nothing."""

from collections.abc import Iterable, Iterator

from kronika.core import FileProblem, Value
from kronika.core.model import is_in_play
from kronika.journal import codec, replay
from kronika.journal.codec import Row
from kronika.journal.log import Log, chain_hash, content_hash
from kronika.journal.records import OPERATIONS, Operation, Seal
from kronika.journal.rosters import ROSTERS, candidates


class BrokenChain(FileProblem):
    """Its `number` is the first operation that is not as it was written."""


class Verification(Value, frozen=True):
    ok: bool
    operations: int  # how many were found sound, the start not counted
    events: int
    hash: str  # of the last sound operation
    first_bad_operation: int | None = None
    problem: str | None = None


def checked_operations(rows: Iterable[Row]) -> Iterator[tuple[Operation, str, list[Row]]]:
    """Each operation with its hash and its rows, seal last, until one breaks the chain."""
    number, previous = 0, ""
    versions: dict[str, int] = {OPERATIONS: -1}
    pending: list[Row] = []
    unreadable: codec.Unreadable | None = None
    try:
        for row in rows:
            stream, version, _topic, _state = row
            if version != versions.get(stream, 0) + 1:
                raise BrokenChain.of("record-missing", number=number)
            versions[stream] = version
            try:
                entry = codec.to_entry(*row)
            except codec.Unreadable as problem:
                unreadable = problem  # unless its hash shows that the topic is damage
                pending.append(row)
                continue
            if entry.operation != number:
                raise BrokenChain.of("record-missing", number=number)
            if stream != OPERATIONS:
                pending.append(row)
                continue
            seal, operation = entry.body, codec.operation_in(entry.body)
            if (
                not isinstance(seal, Seal)
                or seal.hash != chain_hash(previous, content_hash(pending, seal.operation))
                or (operation.number, entry.position, entry.step) != (number, (number, 0), 0)
            ):
                raise BrokenChain.of("bad-hash", number=number)
            if unreadable:
                raise unreadable
            yield operation, seal.hash, [*pending, row]
            number, previous, pending = number + 1, seal.hash, []
    except (BrokenChain, codec.Unreadable):
        raise
    except codec.DamagedLog as problem:
        raise BrokenChain.of("bad-hash", number=number) from problem
    except FileProblem as problem:
        raise BrokenChain.of("bad-record", number=number, fault=problem.cause) from problem
    if pending or number == 0:
        raise BrokenChain.of("cut-short", number=number)


def verify(log: Log, progress: replay.Progress | None = None) -> Verification:
    operations = events = 0
    last_hash = ""
    try:
        head = log.store.version(OPERATIONS) or 0
        for operation, last_hash, rows in checked_operations(log.store.rows()):  # noqa: B007
            operations = operation.number
            events += sum(not row[2].startswith("journal.") for row in rows)
            if progress:
                progress(operations, head)
        check_replay(log)
    except FileProblem as problem:
        bad = problem.values["number"] if isinstance(problem, BrokenChain) else None
        return Verification(False, operations, events, last_hash, bad, str(problem))
    return Verification(True, operations, events, last_hash)


def check_log(log: Log) -> None:
    """Raise the first fault in the chain, if it has one."""
    for _operation in checked_operations(log.store.rows()):
        pass


def check_replay(log: Log) -> None:
    store, moment = log.store, replay.Moment(log.head())
    if faults := store.structural_faults():
        raise codec.damaged(faults[0])
    afresh = replay.replay_everything(log, moment)
    for stream in filter(codec.aggregate_of, store.streams()):
        has_snapshots = (store.version(stream) or 0) >= replay.SNAPSHOT_INTERVAL
        if has_snapshots and replay.fold_stream(store, stream, moment).state != afresh.get(stream):
            raise FileProblem.of("bad-snapshot", stream=stream)
    for roster in {stream for stream, _ in store.snapshot_places() if stream.startswith(ROSTERS)}:
        kind = roster.removeprefix(ROSTERS)
        live = {s for s in afresh if s.startswith(f"{kind}/") and is_in_play(afresh[s])}
        if missed := live.difference(candidates(log, kind, moment.recorded, moment.recorded)[0]):
            raise FileProblem.of("bad-snapshot", stream=min(missed))
