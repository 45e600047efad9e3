"""A move that replaces another stores only the streams that differ, and borrows the rest."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from kronika.journal import codec
from kronika.journal.codec import Row
from kronika.journal.records import OPERATIONS, Entry, Layout, MoveId
from kronika.journal.store import Store

LEAST_BORROWED = 16  # events; for fewer, the bookkeeping would take as much room


class MoveRows:
    """Reads moves whole, one at a time, however large the operation that holds them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._spans: dict[int, dict[bytes, tuple[int, int]]] = {}

    def of(self, move: MoveId) -> list[Row]:
        operation, position = move
        if position == (operation, 0):
            span = self._span(operation)
        else:
            if operation not in self._spans:
                self._spans[operation] = self._store.spans_of_moves(*self._span(operation))
            span = self._spans[operation].get(codec.head_of(move), (0, 0))
        return list(self.events_in(self._store.rows(*span)))

    def events_in(self, rows: Iterable[Row]) -> Iterator[Row]:
        """The game's events among these rows, with those that they borrow in their places."""
        remaining = iter(rows)
        for row in remaining:
            if not row[2].startswith("journal."):
                yield row
            elif row[2] == Layout.topic:
                yield from self._filled(codec.to_entry(*row), remaining)

    def _filled(self, entry: Entry, rows: Iterator[Row]) -> list[Row]:
        layout = entry.body
        if not isinstance(layout, Layout) or not 0 < layout.source < entry.operation:
            raise codec.damaged(f"{entry.stream} {entry.version}")
        source, left_out = self.of((layout.source, entry.position)), set(layout.without)
        whole = [codec.moved(row, entry.operation) for row in source if row[0] not in left_out]
        for place, row in zip(layout.places, islice(rows, len(layout.places)), strict=False):
            whole.insert(place, row)
        return whole

    def _span(self, operation: int) -> tuple[int, int]:
        row_number = self._store.row_number
        return row_number(OPERATIONS, operation - 1), row_number(OPERATIONS, operation)


def layout_of(new: Sequence[Row], old: Sequence[Row], source: int) -> Layout | None:
    """How a move can borrow from the one it replaces. Give its rows as `source` would have them."""
    by_stream: dict[str, tuple[list[Row], list[Row]]] = {}
    for side, rows in enumerate((new, old)):
        for stream, _version, topic, state in rows:
            by_stream.setdefault(stream, ([], []))[side].append((stream, 0, topic, state))
    apart = {stream for stream, (ours, theirs) in by_stream.items() if ours != theirs}
    ours, theirs = ([row[0] for row in rows if row[0] not in apart] for rows in (new, old))
    if ours != theirs or len(ours) < LEAST_BORROWED:
        return None
    places = tuple(place for place, row in enumerate(new) if row[0] in apart)
    return Layout(source, tuple(sorted(apart)), places)
