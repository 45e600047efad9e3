"""Appending operations, while keeping the present state and its snapshots up to date."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from kronika.core import AnyEvent, FileProblem, Stored
from kronika.journal.codec import aggregate_of, to_row
from kronika.journal.log import Log
from kronika.journal.moves import Played
from kronika.journal.records import (
    LAYOUTS,
    NOTICES,
    OPERATIONS,
    REVISIONS,
    Borrowed,
    Entry,
    Labelled,
    Layout,
    Marker,
    Move,
    MoveId,
    Notice,
    Operation,
    OperationKind,
    Position,
)
from kronika.journal.references import label_stream, new_label
from kronika.journal.replay import SNAPSHOT_INTERVAL, Moment, Replay, fold_stream
from kronika.journal.rosters import save_roster
from kronika.journal.sharing import MoveRows, layout_of
from kronika.journal.snapshots import Folded, save_snapshot

_MOST_CAUGHT_UP = 200  # operations
_MOST_STALE = 20  # snapshots that a command may pass over before all are made anew


class Remarks(msgspec.Struct, frozen=True):
    """What people say about an operation. None of it bears on the game."""

    author: str = ""
    line: str = ""
    label: str = ""
    why: str = ""


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def salt() -> str:
    return os.urandom(12).hex()


class Writer:
    def __init__(self, log: Log) -> None:
        self.log = log
        self._present: Replay | None = None
        self.saves = 0  # how many transactions have put operations on the disk

    def present(self) -> Replay:
        """The state after the newest operation, whoever wrote it."""
        head = self.log.head()
        if self._present is None or self._present.moment.recorded != head:
            earlier, self._present = self._present, Replay(self.log, Moment(head))
            if earlier and 0 < head - earlier.moment.recorded <= _MOST_CAUGHT_UP:
                self._present.folded = self._untouched(earlier)
        return self._present

    def _untouched(self, earlier: Replay) -> dict[str, Folded]:
        """What another writer's operations have left as it was, such as most of a map."""
        store = self.log.store
        rows = store.rows(store.row_number(OPERATIONS, earlier.moment.recorded))
        touched = {row[0] for row in rows}
        return {stream: one for stream, one in earlier.folded.items() if stream not in touched}

    @contextmanager
    def transaction(self, *, keep: bool = True) -> Iterator[None]:
        written = saved = False
        try:
            with self.log.store.transaction(keep=keep):
                head = self.log.head()
                try:
                    yield
                finally:
                    written = self._present is not None and self._present.moment.recorded != head
            saved = keep
            self.saves += written and saved and not self.log.store.writing
        finally:
            if written and not saved:
                self._present = None

    def append(
        self,
        kind: OperationKind,
        remarks: Remarks,
        played: Sequence[Played[Any]] = (),
        voids: Sequence[Move] = (),
        restores: Sequence[Move] = (),
        concerns: Sequence[int] = (),
        notice: Notice | None = None,
    ) -> Operation:
        """Call inside `transaction`, the same one in which the moves were decided."""
        present = self.present()
        number = present.moment.recorded + 1
        label = new_label(self.log, remarks.label) if remarks.label else ""
        operation = Operation(
            number,
            kind,
            now(),
            remarks.author,
            salt(),
            remarks.line,
            label,
            remarks.why,
            moves=tuple(one.move for one in played),
            voids=tuple(move.id for move in voids),
            restores=tuple(move.id for move in restores),
            concerns=tuple(concerns),
        )
        entries: list[Entry] = []
        versions: dict[str, int] = {}

        def add(stream: str, position: Position, step: int, body: Stored) -> None:
            versions[stream] = (versions.get(stream) or self._version(present, stream)) + 1
            entries.append(Entry(stream, versions[stream], number, position, step, body))

        for stream, marker in _markers(voids, restores).items():
            add(stream, (number, 0), 0, marker)
        borrowed: dict[str, list[MoveId]] = {}
        replaced, rows = {move.position: move for move in voids}, self.log.move_rows()
        for one in played:
            position, events = one.move.position, one.events()
            old = replaced.get(position)
            if old and (layout := _layout(events, old, rows)):
                add(LAYOUTS, position, 0, layout)
                for stream in dict.fromkeys(e[0] for e in events if e[0] not in layout.without):
                    borrowed.setdefault(stream, []).append(old.id)
                events = [events[place] for place in layout.places]
            for stream, step, event in events:
                add(stream, position, step, event)
        for stream, moves in borrowed.items():
            add(stream, (number, 0), 0, Borrowed(tuple(moves)))
        states = [stream for stream in versions if stream != LAYOUTS]
        if notice:
            add(NOTICES, (number, 0), 0, notice)
        elif kind != "play":
            add(REVISIONS, (number, 0), 0, Marker(operation.voids, operation.restores))
        if label:
            add(label_stream(label), (number, 0), 0, Labelled(label))
        self.log.append(operation, entries)

        for listed, roster in present.rosters.items():
            if roster.waste >= SNAPSHOT_INTERVAL:
                save_roster(self.log, listed, number - 1, roster.streams)
        present.rosters = {}
        present.moment = Moment(number)
        for stream in states:
            known = present.folded.pop(stream, None)
            if kind == "play" and known is not None:
                state = played[0].world.written[stream]
                present.folded[stream] = Folded(
                    state, versions[stream], number, (number, 0), known.snapshot_version
                )
            self._snapshot_if_due(present, stream, versions[stream], kind)
        return operation

    def snapshot_long_streams(self) -> None:
        """For a log that was copied in without its snapshots."""
        with self.transaction():
            present, store = self.present(), self.log.store
            for stream in filter(aggregate_of, store.streams()):
                self._snapshot_if_due(present, stream, store.version(stream) or 0, "play")

    def renew_snapshots(self) -> None:
        """After an upgrade, or every command would fold its streams from their beginnings.

        It is no loss if the file is busy, read-only or damaged, since it is only a cache.
        """
        store = self.log.store
        if store.stale_snapshots < _MOST_STALE or store.writing:
            return
        with suppress(FileProblem), store.transaction(wait=False):
            places, now = store.snapshot_places(), Moment(self.log.head())
            store.drop_snapshots()
            for stream, version in places:
                if aggregate_of(stream) and store.ends_operation(stream, version):
                    save_snapshot(store, stream, fold_stream(store, stream, now, up_to=version))
            store.stale_snapshots = 0

    def _version(self, present: Replay, stream: str) -> int:
        known = present.folded.get(stream)
        return known.version if known else self.log.store.version(stream) or 0

    def _snapshot_if_due(
        self, present: Replay, stream: str, version: int, kind: OperationKind
    ) -> None:
        # Each undo in a run of them would void the snapshot that the one before took.
        interval = SNAPSHOT_INTERVAL * (4 if kind == "undo" else 1)
        if version >= interval:
            folded = present.fold(stream)
            if version - folded.snapshot_version >= interval:
                save_snapshot(self.log.store, stream, folded)
                present.folded[stream] = replace(folded, snapshot_version=version)


def _layout(
    events: Sequence[tuple[str, int, AnyEvent]], old: Move, rows: MoveRows
) -> Layout | None:
    entries = (Entry(stream, 0, *old.id, step, event) for stream, step, event in events)
    return layout_of(list(map(to_row, entries)), rows.of(old.id), old.operation)


def _markers(voids: Sequence[Move], restores: Sequence[Move]) -> dict[str, Marker]:
    affected: dict[str, tuple[list[Any], list[Any]]] = {}
    for side, moves in enumerate((voids, restores)):
        for move in moves:
            for stream in move.writes + move.tallies:
                affected.setdefault(stream, ([], []))[side].append(move.id)
    return {stream: Marker(tuple(v), tuple(r)) for stream, (v, r) in sorted(affected.items())}
