"""Folding streams into aggregates, as of any moment."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from kronika.core import Aggregate, Event
from kronika.core.aliases import ALIAS_PREFIX, home
from kronika.core.model import is_in_play, without_defaults
from kronika.journal import codec
from kronika.journal.liveness import Liveness
from kronika.journal.log import Log
from kronika.journal.records import Borrowed, Entry, Marker, MoveId, Position
from kronika.journal.rosters import candidates
from kronika.journal.snapshots import Folded, find_snapshot
from kronika.journal.store import Store

SNAPSHOT_INTERVAL = 100
END_OF_TIME: Position = (2**62, 0)
_BEFORE_ALL: Position = (-1, 0)
# What folding raises when an event does not follow from those before it.
ILL_FITTING = (LookupError, AttributeError, TypeError, ValueError)

Progress = Callable[[int, int], None]  # told how much is done, and out of how much
Folds = dict[str, Folded]  # by stream
Shelf = dict[str, list[Entry]]  # by stream


class Moment(msgspec.Struct, frozen=True):
    """Two clocks: how much of the log is known, and how far the game has been played."""

    recorded: int
    position: Position = END_OF_TIME


class Roster(msgspec.Struct, frozen=True):
    """The streams of one kind that are in play."""

    streams: list[str]
    waste: int  # how many other streams, and operations, were looked through to find them


def live_entries(entries: Iterable[Entry], moment: Moment) -> list[Entry]:
    """The events among one stream's entries that count at this moment, in the game's order."""
    events: list[Entry] = []
    voided: set[MoveId] = set()
    amended = False
    for entry in entries:
        if entry.operation > moment.recorded:
            break
        if isinstance(entry.body, Marker):
            voided = voided.difference(entry.body.restores).union(entry.body.voids)
        elif isinstance(entry.body, Borrowed):
            lent = set(entry.body.moves)
            events += [
                replace(one, operation=entry.operation) for one in events if one.move in lent
            ]
            amended = True
        elif entry.position <= moment.position:
            events.append(entry)
            amended = amended or entry.position[0] != entry.operation
    if voided:
        events = [entry for entry in events if entry.move not in voided]
    return sorted(events, key=lambda entry: entry.position) if amended else events


def fold(state: Aggregate | None, entries: Iterable[Entry]) -> Aggregate | None:
    for entry in entries:
        event = entry.body
        if not isinstance(event, Event):
            raise codec.damaged(f"{entry.stream} {entry.version}")
        try:
            state = event.begin() if state is None else event.evolve(state)
        except ILL_FITTING as error:
            raise codec.damaged(f"{entry.stream} {entry.version}: {error}") from error
    return state


def fold_stream(
    store: Store, stream: str, moment: Moment, *, snapshots: bool = True, up_to: int | None = None
) -> Folded:
    """`up_to` is a version at which an operation left the stream."""
    version = up_to or store.version(stream)
    if version is None:
        return Folded()
    if snapshots and version >= SNAPSHOT_INTERVAL:
        base, tail = _usable_snapshot(store, stream, version, moment)
    else:
        base, tail = Folded(), store.entries(stream, up_to=version)
    return _folded(base, tail, version, moment)


def _folded(base: Folded, tail: list[Entry], version: int, moment: Moment) -> Folded:
    return Folded(
        fold(base.state, live_entries(tail, moment)),
        version,
        tail[-1].operation if tail else base.operation,
        max([base.reach, *(entry.position for entry in tail if isinstance(entry.body, Event))]),
        base.version,
    )


def _usable_snapshot(
    store: Store, stream: str, version: int, moment: Moment
) -> tuple[Folded, list[Entry]]:
    """The newest snapshot that nothing written after it reaches back into, and what follows it."""
    tail: list[Entry] = []
    earliest = END_OF_TIME
    if moment.position != END_OF_TIME:  # plain play after that moment need not be read
        version, tail = store.split_at(stream, _last_played(moment))
        earliest = min([earliest, *map(_earliest_concern, tail)])
    up_to = version
    while True:
        base = find_snapshot(store, stream, up_to)
        more = store.entries(stream, base.version, version)
        earliest = min([earliest, *(_earliest_concern(entry) for entry in more)])
        tail[:0] = more
        in_time = base.reach <= moment.position and base.operation <= moment.recorded
        if base.version == 0 or (in_time and base.reach < earliest):
            return base, tail
        version, up_to = base.version, base.version - 1


def _last_played(moment: Moment) -> int:
    return min(moment.recorded, moment.position[0])


def _earliest_concern(entry: Entry) -> Position:
    if isinstance(entry.body, Marker):
        moves = entry.body.voids + entry.body.restores
        return min((position for _operation, position in moves), default=END_OF_TIME)
    return entry.position


class Replay:
    """The campaign at one moment. Each stream is folded when first asked for."""

    def __init__(
        self, log: Log, moment: Moment, *, hindsight: bool = False, newest: Folds | None = None
    ) -> None:
        """With `hindsight`, a thing answers to the names that it is given after that moment too.

        `newest` holds streams as folded to their ends, no earlier than `moment` was recorded.
        One in which nothing has happened since this moment is taken from there, or put there.
        """
        self._newest = newest
        self._hindsight = hindsight
        self.log = log
        self.moment = moment
        self.folded: Folds = {}
        # The entries of short streams, if replays of many moments are to share the reading of them.
        self.shelf: Shelf | None = None
        self.rosters: dict[str, Roster] = {}  # by kind

    def fold(self, stream: str) -> Folded:
        if stream not in self.folded:
            folded = self._fold(stream)
            unmade = folded.version and folded.state is None
            if self._hindsight and unmade and stream.startswith(ALIAS_PREFIX):
                later = fold_stream(self.log.store, stream, Moment(self.log.head())).state
                folded = replace(folded, state=later and replace(later, foreseen=True))
            self.folded[stream] = folded
        return self.folded[stream]

    def _fold(self, stream: str) -> Folded:
        store, shelf, newest = self.log.store, self.shelf, self._newest
        if newest and (known := newest.get(stream)) and self._has_seen(known):
            return known
        if shelf and (entries := shelf.get(stream)) is not None:
            return _folded(Folded(), entries, len(entries), self.moment)
        version = store.version(stream) or 0
        if is_short := version < SNAPSHOT_INTERVAL:
            entries = store.entries(stream, up_to=version) if version else []
            folded = _folded(Folded(), entries, version, self.moment)
            if shelf is not None:
                shelf[stream] = entries
        else:
            folded = fold_stream(store, stream, self.moment, up_to=version)
        read_to_its_end = is_short or self.moment.position == END_OF_TIME
        if newest is not None and read_to_its_end and self._has_seen(folded):
            newest.setdefault(stream, folded)
        return folded

    def _has_seen(self, folded: Folded) -> bool:
        return folded.operation <= self.moment.recorded and folded.reach <= self.moment.position

    def load(self, stream: str) -> Aggregate | None:
        return self.fold(stream).state

    def streams(self, kind: str, *, in_play: bool = False) -> Sequence[str]:
        if not in_play:
            return self.log.store.streams(kind)
        if kind not in self.rosters:
            # An operation's amendments lie after its own position, so its roster is too late.
            last = min(self.moment.recorded, self.moment.position[0] - 1)
            found, listed_at = candidates(self.log, kind, last, _last_played(self.moment))
            live = [stream for stream in found if is_in_play(self.load(stream))]
            age = 0 if listed_at is None else last - listed_at
            self.rosters[kind] = Roster(live, len(found) - len(live) + age)
        return self.rosters[kind].streams

    def history(self, stream: str, after: Position = _BEFORE_ALL) -> list[Entry]:
        """Every event that makes up a stream's state at this moment, or those past a position."""
        store, stream = self.log.store, home(self.load, stream)
        # A move at position (n, k) is never recorded before operation n.
        first = store.version_after(stream, after[0] - 1) if after[0] > 0 else None
        if self.moment.position == END_OF_TIME:
            entries = store.entries(stream, first)
        else:
            last, odd = store.split_at(stream, _last_played(self.moment))
            entries = store.entries(stream, first, last) + odd
        return [entry for entry in live_entries(entries, self.moment) if entry.position > after]


def replay_everything(
    log: Log, moment: Moment, progress: Callable[[int, int], None] | None = None
) -> dict[str, Aggregate]:
    """Every aggregate, from the log's first row and in one pass, with no snapshot."""
    revised = Liveness.of_revisions(log, moment.recorded)
    voided = set(revised.voided_by)
    # Events that an amendment wrote lie out of order, so their streams are folded one by one.
    apart = {stream for move in revised.moves.values() for stream in move.writes + move.tallies}
    last, until = min(moment.recorded, moment.position[0]), moment.position
    states: dict[str, Any] = {}
    readers: dict[str, tuple[Callable[[bytes], Any] | None, bool]] = {}
    for done, (_seal, rows) in enumerate(log.sealed(1, last) if last else (), 1):
        for row in rows:
            stream, version, topic, stored = row
            try:
                read, evolves = readers[topic]
            except KeyError:
                read, evolves = readers[topic] = _reader_of(row)
            if (evolves or not states.get(stream)) and read and stream not in apart:
                try:
                    operation, position, _step, _checksum, event = read(stored)
                    if position <= until and (operation, position) not in voided:
                        state = states.get(stream)
                        states[stream] = event.begin() if state is None else event.evolve(state)
                except (*ILL_FITTING, msgspec.MsgspecError, RecursionError) as error:
                    raise codec.damaged(f"{stream} {version}: {error}") from error
        if progress:
            progress(done, last)
    for stream in apart:
        states[stream] = fold_stream(log.store, stream, moment, snapshots=False).state
    return {stream: state for stream, state in states.items() if state is not None}


def _reader_of(row: codec.Row) -> tuple[Callable[[bytes], Any] | None, bool]:
    """How to decode this topic, unless it is the journal's, and whether it can change a state.

    Half of a log, rolls above all, is facts that no state depends on. They need no decoding.
    """
    kind = type(codec.to_entry(*row).body)
    if not issubclass(kind, Event):
        return None, False
    return codec.reader(row[2]), kind.evolve is not Event.evolve


def live_state(
    log: Log, moment: Moment, progress: Progress | None = None
) -> list[tuple[str, Aggregate]]:
    """Everything that bears on the game, by stream."""
    states = sorted(replay_everything(log, moment, progress).items())
    return [(stream, state) for stream, state in states if state.tracked and not state.is_empty()]


def digest(state: Iterable[tuple[str, Aggregate]]) -> str:
    hashed = hashlib.sha256()
    for stream, aggregate in state:
        hashed.update(codec.encode((stream, without_defaults(aggregate))))
    return hashed.hexdigest()
