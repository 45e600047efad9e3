"""Appending operations to the cache in bounded batches. An event's JSON is copied, not parsed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from duckdb import DuckDBPyConnection

from kronika.core.dice import FacesCarried
from kronika.journal import codec
from kronika.journal.codec import Row
from kronika.journal.log import Log
from kronika.journal.records import Operation, Seal
from kronika.journal.replay import Progress
from kronika_projections.warehouse.names import follow_names
from kronika_projections.warehouse.schema import definitions, feeds, fingerprint, packed, statements
from kronika_projections.warehouse.sources import bind, insertion, unversioned, wanted

BATCH_BYTES = 32 * 2**20
_BYTES_AN_OPERATION = 500
_NO_HEAD = b"-"


class Batch:
    """Whole operations, as lines by source."""

    def __init__(self) -> None:
        self.lines: defaultdict[str, list[bytes]] = defaultdict(list)
        self.last_operation = 0
        self.earliest = 2**63 - 1  # the first position that it adds, voids or restores

    def write(self, folder: Path) -> dict[str, Path]:
        files = {source: folder / f"{source}.json" for source in self.lines}
        for source, path in files.items():
            path.write_bytes(b"\n".join(self.lines.pop(source)))
        return files

    def seal(self, operation: Operation, sizes: dict[bytes, int], first_move: int) -> int:
        """Close an operation, and return the next free move number.

        `sizes` counts the events of each of its moves that has any, in the order written.
        """
        number = self.last_operation = operation.number
        fields = ("kind", "time", "author", "line", "label", "why", "concerns")
        self._add("operations", operation=number, **{f: getattr(operation, f) for f in fields})
        order = {head: index for index, head in enumerate(sizes)}
        for move in operation.moves:
            head = codec.head_of(move.id)
            self.earliest = min(self.earliest, position := packed(move.position))
            self._add(
                "moves",
                move=first_move + order.setdefault(head, len(order)),
                recorded=number,
                position=position,
                events=sizes.get(head, 0),
                command=unversioned(move.topic),
                line=move.line,
            )
        for voided, moves in ((False, operation.restores), (True, operation.voids)):
            for recorded, at in moves:
                self.earliest = min(self.earliest, position := packed(at))
                self._add(
                    "fates", operation=number, recorded=recorded, position=position, voided=voided
                )
        return first_move + len(order)

    def _add(self, source: str, **fields: object) -> None:
        self.lines[source].append(codec.encode(fields))


def batches(operations: Iterable[tuple[Seal, Iterable[Row]]], first_move: int) -> Iterator[Batch]:
    """Number the moves from `first_move`, and each move's events from 1."""
    batch, size = Batch(), 0
    routes: dict[str, tuple[str, bytes] | None] = {}
    for seal, rows in operations:
        sizes: dict[bytes, int] = {}
        head, move, place = _NO_HEAD, 0, 0
        for row in rows:
            _stream, _version, topic, state = row
            if topic not in routes:
                if codec.is_retired(topic):
                    _stream, _version, topic, state = codec.to_row(codec.to_entry(*row))
                routes[topic] = _route(row, topic)
            if (route := routes[topic]) is None:
                continue
            # A row is `[operation,[position],step,checksum,{fields}]`; a move's rows are adjacent.
            if not state.startswith(head):
                head, move, place = state[: state.find(b"]") + 1], first_move + len(sizes), 0
            place = sizes[head] = place + 1
            source, pattern = route
            if source:
                fields = state[state.find(b"{") + 1 : -1]
                batch.lines[source].append(pattern % (move, place, fields))
                size += len(state)
        first_move = batch.seal(codec.operation_in(seal), sizes, first_move)
        if (size := size + _BYTES_AN_OPERATION) > BATCH_BYTES:
            yield batch
            batch, size = Batch(), 0
    if batch.lines:
        yield batch


def _route(row: Row, topic: str) -> tuple[str, bytes] | None:
    """A topic's source, empty if no table reads it, and its lines' pattern. None if not play."""
    codec.to_entry(*row)  # refuses a topic from a newer Kronika
    if topic == FacesCarried.topic:
        return None
    name = unversioned(topic)
    pattern = b'{"_move":%d,"_place":%d,"_topic":"' + name.encode() + b'",%b'
    return (name if name in wanted() else ""), pattern


def load(
    db: DuckDBPyConnection, log: Log, first: int, last: int, work: Path, progress: Progress | None
) -> None:
    """Load operations `first` to `last`, through files in `work`. Operation 0 makes the schema."""
    db.execute("BEGIN")
    if first == 0:
        named = {feed.query: feed for feed in feeds() if feed.name_columns}
        for statement in definitions():
            db.execute(bind(statement, {}))
            for query in filter(statement.endswith, named):
                follow_names(db, named[query])
    [(first_move,)] = db.execute("SELECT coalesce(max(move), 0) + 1 FROM stored.moves").fetchall()
    earliest = Batch().earliest
    # DuckDB takes in one batch while Python prepares the next.
    with ThreadPoolExecutor(1) as worker:
        pending: Future[None] | None = None
        whole = log.move_rows().events_in
        operations = ((seal, whole(rows)) for seal, rows in log.sealed(first, last))
        for batch in batches(operations, first_move):
            earliest = min(earliest, batch.earliest)
            if pending:
                pending.result()
            pending = worker.submit(_append, db, batch, work)
            if progress:
                progress(batch.last_operation - first + 1, last - first + 1)
        if pending:
            pending.result()
    db.execute(f"SET VARIABLE first = {first}; SET VARIABLE earliest = {earliest}")
    for statement in statements("settle"):
        db.execute(statement)
    db.execute("DELETE FROM stored.head")
    db.execute(f"INSERT INTO stored.head VALUES ('{fingerprint()}', {last}, ?)", [log.hash(last)])
    db.execute("COMMIT")


def _append(db: DuckDBPyConnection, batch: Batch, work: Path) -> None:
    files = batch.write(work)
    for feed in feeds():
        if statement := insertion(feed, files):
            db.execute(statement)
