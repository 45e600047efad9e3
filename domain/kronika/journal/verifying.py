"""Checking a whole log: the chain of hashes, every stored shape, and a replay from nothing."""

from collections.abc import Callable, Iterable, Iterator

from kronika.core.errors import FileProblem
from kronika.core.model import Value
from kronika.core.text import _
from kronika.journal import codec
from kronika.journal.codec import Row
from kronika.journal.log import Log, chain_hash, content_hash
from kronika.journal.records import OPERATIONS, Operation, Seal
from kronika.journal.replay import SNAPSHOT_INTERVAL, Moment, fold_stream, replay_everything

Progress = Callable[[int, int], None]  # told how much is done, and out of how much


class BrokenChain(FileProblem):
    def __init__(self, operation: int, fault: str) -> None:
        super().__init__(
            _("Operation {number} is the first bad one: {fault}", number=operation, fault=fault),
            _("Everything before it is intact. Restore the rest from a backup."),
        )
        self.operation = operation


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
    try:
        for row in rows:
            stream, version, _topic, _state = row
            entry = codec.to_entry(*row)
            if version != versions.get(stream, 0) + 1 or entry.operation != number:
                raise BrokenChain(number, _("a record is missing or out of place."))
            versions[stream] = version
            if stream != OPERATIONS:
                pending.append(row)
                continue
            seal, operation = entry.body, codec.operation_in(entry.body)
            if (
                not isinstance(seal, Seal)
                or seal.hash != chain_hash(previous, content_hash(pending, seal.operation))
                or (operation.number, entry.position, entry.step) != (number, (number, 0), 0)
            ):
                raise BrokenChain(number, _("its contents do not match its hash."))
            yield operation, seal.hash, [*pending, row]
            number, previous, pending = number + 1, seal.hash, []
    except BrokenChain:
        raise
    except codec.DamagedLog as problem:
        raise BrokenChain(number, _("its contents do not match its hash.")) from problem
    except FileProblem as problem:
        raise BrokenChain(number, problem.cause) from problem
    if pending or number == 0:
        raise BrokenChain(number, _("it is cut short."))


def verify(log: Log, progress: Progress | None = None) -> Verification:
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
        bad = problem.operation if isinstance(problem, BrokenChain) else None
        return Verification(False, operations, events, last_hash, bad, str(problem))
    return Verification(True, operations, events, last_hash)


def check_replay(log: Log) -> None:
    store, moment = log.store, Moment(log.head())
    if faults := store.structural_faults():
        raise codec.damaged(faults[0])
    afresh = replay_everything(log, moment)
    for stream in filter(codec.aggregate_of, store.streams()):
        has_snapshots = (store.version(stream) or 0) >= SNAPSHOT_INTERVAL
        if has_snapshots and fold_stream(store, stream, moment).state != afresh.get(stream):
            raise FileProblem(
                _("The cached state of {stream} does not match the log.", stream=stream),
                _("The log is intact: `export` it and `import` it into a new file."),
            )
