"""The log as a chain of operations: reading them back, and sealing a new one."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Self

import msgspec

from kronika.core import Refusal, Stored
from kronika.journal import codec
from kronika.journal.codec import Row
from kronika.journal.records import OPERATIONS, Entry, Move, MoveId, Operation, Seal
from kronika.journal.sharing import MoveRows
from kronika.journal.store import Store

_OPERATIONS_PER_READ = 500
_ROWS_PER_WRITE = 20_000


def content_hash(rows: Iterable[Row], operation: bytes | msgspec.Raw) -> str:
    pieces: list[bytes | msgspec.Raw] = []
    for stream, version, topic, state in rows:
        pieces += f"{stream}\t{version}\t{topic}\t".encode(), state, b"\n"
    return hashlib.sha256(b"".join([*pieces, operation])).hexdigest()


def chain_hash(previous: str, content: str) -> str:
    """Two levels, so that a receipt can prove a link of the chain without showing what it holds."""
    return hashlib.sha256(f"{previous}{content}".encode()).hexdigest()


class Log:
    """All that the rest of Kronika sees of the file. `store` is for the journal alone."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.path = store.path
        self._links: dict[tuple[int, str], tuple[str, ...]] = {}  # the last asked for

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(Store.open(path))

    @classmethod
    def create(cls, empty_file: Path, secret: bytes, rows: Iterable[Row] = ()) -> Self:
        """A log that holds these rows of another, or none."""
        store, remaining = Store.initialise(empty_file, secret), iter(rows)
        try:
            # Saved in pieces to bound memory; the file gets its name only once it is whole.
            while chunk := list(islice(remaining, _ROWS_PER_WRITE)):
                with store.transaction():
                    store.append(chunk)
        except BaseException:
            store.close()
            raise
        return cls(store)

    def close(self) -> None:
        self.store.close()

    @property
    def writing(self) -> bool:
        """Whether a transaction is open, so that what is read may not be saved yet."""
        return self.store.writing

    def secret(self) -> bytes:
        return self.store.secret()

    def copy_into(self, empty_file: Path) -> None:
        self.store.copy_into(empty_file)

    def streams(self) -> list[str]:
        return self.store.streams()

    def first_entry(self, stream: str) -> Entry | None:
        return next(iter(self.store.entries(stream, up_to=1)), None)

    def head(self) -> int:
        """The newest operation's number. Operation 0 starts the campaign."""
        head = self.store.version(OPERATIONS)
        if head is None or not self.store.ends_whole:
            raise codec.damaged(OPERATIONS)
        return head

    def hash(self, number: int) -> str:
        return self._seal(number).hash

    def operation(self, number: int) -> Operation:
        return codec.operation_in(self._seal(number))

    def move(self, move: MoveId) -> Move:
        for candidate in self.operation(move[0]).moves:
            if candidate.id == move:
                return candidate
        raise codec.damaged(f"{OPERATIONS} {move[0]}")

    def operations(self, first: int, last: int) -> Iterator[Operation]:
        for start in range(first, last + 1, _OPERATIONS_PER_READ):
            end = min(start + _OPERATIONS_PER_READ - 1, last)
            for entry in self.store.entries(OPERATIONS, start - 1, end):
                yield codec.operation_in(entry.body)

    def backwards(self, last: int, first: int = 0) -> Iterator[Operation]:
        """Newest first, in growing reads: most callers stop within a few."""
        size = 4
        while last >= first:
            yield from reversed(list(self.operations(max(last - size + 1, first), last)))
            last, size = last - size, min(size * 4, _OPERATIONS_PER_READ)

    def holding(self, text: bytes, first: int, last: int) -> set[int]:
        """Those of a run of operations that wrote an event whose bytes hold this text."""
        return self.store.operations_holding(text, *self._row_span(first, last))

    def rows(self, first: int, last: int) -> Iterator[Row]:
        """The stored rows of a run of operations. Each operation's seal follows its rows."""
        return self.store.rows(*self._row_span(first, last))

    def sealed(self, first: int, last: int) -> Iterator[tuple[Seal, list[Row]]]:
        """Each operation's seal with the rows that it was found to match, still undecoded."""
        return ((seal, rows) for seal, rows, _content in self._checked(first, last))

    def links(self, first: int, last: int) -> tuple[str, ...]:
        """Each operation's content hash, which was found to lead to its seal.

        All of a turn's receipts ask for the same ones, which the last seal's hash settles for good.
        """
        if (key := (first, self.hash(last))) not in self._links:
            self._links = {key: tuple(link for _seal, _rows, link in self._checked(first, last))}
        return self._links[key]

    def events(self, first: int, last: int | None = None) -> Iterator[Entry]:
        """The game's events that these operations wrote, live or not, in the order written."""
        rows = self.rows(first, first if last is None else last)
        return map(codec.to_event, self.move_rows().events_in(rows))

    def records(self, number: int) -> Iterator[Stored]:
        """All that one operation stored, the journal's own bookkeeping too."""
        return (codec.to_entry(*row).body for row in self.rows(number, number))

    def move_rows(self) -> MoveRows:
        """Use it for one reading only: it remembers where in the file operations lie."""
        return MoveRows(self.store)

    def append(self, operation: Operation, entries: Sequence[Entry]) -> None:
        rows = [codec.to_row(entry) for entry in entries]
        for entry, row in zip(entries, rows, strict=True):
            # Constructors do not validate: catch a wrong type now, not at a replay years later.
            if codec.to_entry(*row) != entry:
                raise TypeError(f"{entry.body!r} would not read back as it was written")
        body = codec.encode(operation)
        previous = self.hash(operation.number - 1) if operation.number else ""
        seal = Seal(chain_hash(previous, content_hash(rows, body)), msgspec.Raw(body))
        number = operation.number
        rows.append(codec.to_row(Entry(OPERATIONS, number, number, (number, 0), 0, seal)))
        with nullcontext() if self.writing else self.store.transaction():
            self.store.append(rows)

    def _checked(self, first: int, last: int) -> Iterator[tuple[Seal, list[Row], str]]:
        previous = self.hash(first - 1) if first else ""
        pending: list[Row] = []
        for row in self.rows(first, last):
            if row[0] != OPERATIONS:
                pending.append(row)
                continue
            seal = _as_seal(codec.to_entry(*row))
            if seal.hash != chain_hash(previous, content := content_hash(pending, seal.operation)):
                raise codec.damaged(f"{OPERATIONS} {row[1]}")
            yield seal, pending, content
            previous, pending = seal.hash, []

    def _row_span(self, first: int, last: int) -> tuple[int, int]:
        return self.store.row_number(OPERATIONS, first - 1), self.store.row_number(OPERATIONS, last)

    def _seal(self, number: int) -> Seal:
        found = self.store.entries(OPERATIONS, number - 1, number) if 0 <= number < 2**62 else []
        if not found:
            raise Refusal.of("no-operation", number=number, head=self.head())
        return _as_seal(found[0])


def _as_seal(entry: Entry) -> Seal:
    if not isinstance(entry.body, Seal):
        raise codec.damaged(f"{entry.stream} {entry.version}")
    return entry.body
