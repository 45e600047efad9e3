"""What each reader has been told, and how history has changed under it since."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from kronika.core import Aggregate, AnyEvent, NotKnown, Source, World
from kronika.core.actor import PUBLIC
from kronika.core.corrections import KeepAsPublished
from kronika.history.corrections import KeptCorrection, kept_corrections
from kronika.history.differences import Difference, differences_between
from kronika.history.visibility import known_events, known_world, readers_of
from kronika.journal.liveness import number_of
from kronika.journal.records import Notice, Operation
from kronika.journal.replay import END_OF_TIME, Moment, Replay
from kronika.journal.timeline import Timeline, just_before, notices, with_events
from kronika.rulesets.common.disputes import Dispute
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.state import Kingdom, Note, Notes
from kronika_projections.corrections.mentions import lasting_name
from kronika_projections.corrections.turnabouts import TurnChange
from kronika_projections.reports.record import PlayedTurn, last_played_turn
from kronika_projections.views.differences import is_worded


class Booked(NamedTuple):
    """A correction that left the past as it was reported."""

    mistake_in: int  # turns, both
    booked_in: int
    events: tuple[AnyEvent, ...]


class Correction(NamedTuple):
    """All of it is cut down to one reader's knowledge."""

    reasons: tuple[str, ...]
    turns: tuple[TurnChange, ...]  # that now read otherwise
    differences: tuple[Difference, ...]  # from his last report, or from before it was booked
    kept: Booked | None = None
    # What a later turn holds back of it, until a kept correction books that.
    held: tuple[AnyEvent, ...] = ()


class _Window(NamedTuple):
    """From one operation to a later one, in which a reader knew of the turns up to `through`."""

    early: int
    late: int
    through: int


class Disclosed:
    """A reader is a kingdom's name, or `PUBLIC`. Only what was recorded as sent counts as told.

    Anything else would show him a version of events that he was never meant to see.
    """

    def __init__(self, timeline: Timeline) -> None:
        self.log = timeline.log
        self._now = timeline
        self._head = timeline.moment.recorded
        self._present = World(Replay(timeline.log, Moment(self._head)))
        self._timelines: dict[Moment, Timeline] = {}

    def in_report(self, reader: str, turn: int) -> list[Correction]:
        """Those made since his report before. Once this one has gone out, it keeps them."""
        windows = (window for window, told_in in self._windows(reader) if turn in told_in)
        rewritten = (self._correction(reader, window) for window in windows)
        booked = (self._booked(reader, one) for one in self._kept if one.turn == turn)
        return [found for found in (*rewritten, *booked) if found]

    def owed(self, readers: Sequence[str]) -> list[str]:
        """Those of the readers who have yet to be told of a correction."""
        waiting: dict[_Window, list[str]] = {}
        for reader in readers:
            for window, _turns in self._windows(reader)[-1:]:
                waiting.setdefault(window, []).append(reader)
        found = {one for window, group in waiting.items() for one in self._reached(group, window)}
        return [reader for reader in readers if reader in found or self._is_booked_untold(reader)]

    def sent(self, readers: Sequence[str], turn: int) -> list[str]:
        """Those of the readers who have this turn's report as it now reads."""
        holding: dict[_Window, list[str]] = {}
        for reader in readers:
            numbers = [n for n, notice in self._told(reader, "report") if notice.turn == turn]
            if numbers and self._is_as_it_was(reader, numbers[-1], turn):
                holding.setdefault(_Window(numbers[-1], self._head, turn), []).append(reader)
        return [
            reader
            for window, group in holding.items()
            for stale in [set(self._reached(group, window))]
            for reader in group
            if reader not in stale
        ]

    def each_since(self, reader: str, first: int) -> Iterator[tuple[int, Correction | None]]:
        """Each undo, redo or amendment after an operation that changed an ended turn as he knows
        it: the first such turn, and the particulars if he had been told of it."""
        told = self._told(reader, "report", "receipt")
        for revision in self._revisions(_Window(first, self._head, 0)):
            early, late = revision.number - 1, revision.number
            ended = World(self._at(early).replay()).turn - 1
            if change := next(self._changes(reader, _Window(early, late, ended)), None):
                through = max((one.turn for number, one in told if number < late), default=0)
                yield change.turn, self._correction(reader, _Window(early, late, through))
            for kept in self._kept:
                if kept.operation == late and (booked := self._booked(reader, kept)):
                    yield kept.correction.turn, booked

    @cached_property
    def _kept(self) -> list[KeptCorrection]:
        return kept_corrections(self._now)

    def _booked(self, reader: str, kept: KeptCorrection) -> Correction | None:
        """It reaches his ledger, so it is explained even if he never read of the mistake."""
        [booking] = self._now.happenings(just_before(kept.position), kept.position)
        states = [self._now.replay(one) for one in (just_before(kept.position), kept.position)]
        events = known_events(booking.events, readers_of(self._present.source, [reader]))
        changed = self._known_differences(states, reader, booking.move.writes)
        if not events and not changed:
            return None
        why = kept.why or self._verdict(reader, kept.operation)
        booked = Booked(kept.correction.turn, kept.turn, tuple(events))
        return Correction((why,) if why else (), (), changed, booked)

    def _is_booked_untold(self, reader: str) -> bool:
        recent = (one for one in self._kept if one.turn >= self._last_turn(self._head))
        return any(
            self._booked(reader, kept)
            for kept in recent
            if not any(
                number > kept.operation and notice.turn >= kept.turn
                for number, notice in self._told(reader, "report")
            )
        )

    @cached_property
    def _notices(self) -> list[tuple[int, Notice]]:
        return [(n, notice) for n, notice in notices(self._now.log) if n <= self._head]

    def _told(self, reader: str, *kinds: str) -> list[tuple[int, Notice]]:
        names = {name for _number, notice in self._notices for name in notice.audience}
        his = {name for name in names if self._present.is_same(Kingdom, name, reader)}
        return [
            (number, notice)
            for number, notice in self._notices
            if notice.what in kinds
            and (not notice.audience if reader == PUBLIC else his.intersection(notice.audience))
        ]

    def _windows(self, reader: str) -> list[tuple[_Window, range]]:
        """From each of his reports to the next, with the turns whose reports tell of it."""
        if not self._now.liveness.operations:
            return []
        marks: list[tuple[int, int]] = []
        for number, notice in self._told(reader, "report"):
            # An old report that is sent again tells him nothing of the turns since.
            if not marks or notice.turn >= marks[-1][1] or notice.turn >= self._last_turn(number):
                marks.append((number, notice.turn))
        windows = [
            (_Window(early, late, through), range(turn, turn + 1))
            for (early, through), (late, turn) in pairwise(marks)
        ]
        for early, through in marks[-1:]:
            next_report = min(through, self._last_turn(self._head))
            windows.append(
                (_Window(early, self._head, through), range(next_report, END_OF_TIME[0]))
            )
        return windows

    def _last_turn(self, number: int) -> int:
        return last_played_turn(self._at(number))

    def _at(self, number: int, played: int | None = None) -> Timeline:
        """History as it stood after an operation; with `played`, only the play until then."""
        moment = Moment(number, END_OF_TIME if played is None else (played, END_OF_TIME[0]))
        return self._timelines.setdefault(moment, Timeline(self._now.log, moment))

    def _revisions(self, window: _Window) -> list[Operation]:
        made = list(self._now.liveness.operations.values())
        first, last = (bisect_right(made, n, key=lambda one: one.number) for n in window[:2])
        return made[first:last]

    def _sides(self, window: _Window) -> tuple[Timeline, Timeline]:
        old = self._at(window.early)
        # What was played later in a turn that was still under way is news, and no correction.
        under_way = World(old.replay()).turn <= window.through
        return old, self._at(window.late, window.early if under_way else None)

    def _touched(self, window: _Window) -> Iterator[tuple[int, list[PlayedTurn | None]]]:
        """The turns that can differ, each in both versions."""
        positions = {
            position
            for one in self._revisions(window)
            for _number, position in (*(move.id for move in one.moves), *one.voids, *one.restores)
        }
        if not positions:
            return
        old, new = sides = self._sides(window)
        turns = {side.turn_at(position) for side in sides for position in positions}
        for turn in range(min(turns), window.through + 1):
            if turn in turns or old.turn_span(turn) != new.turn_span(turn):
                yield turn, [PlayedTurn(s, turn) if s.turn_span(turn) else None for s in sides]

    def _changes(self, reader: str, window: _Window) -> Iterator[TurnChange]:
        changes = (self._change(reader, *touched) for touched in self._touched(window))
        return (change for change in changes if change.shows())

    def _reached(self, readers: Collection[str], window: _Window) -> Iterator[str]:
        """Those for whom something differs. Each turn is read once for them all."""
        left = set(readers)
        for touched in self._touched(window):
            reached = {reader for reader in left if self._change(reader, *touched).shows()}
            yield from reached
            if not (left := left - reached):
                return

    def _is_as_it_was(self, reader: str, number: int, turn: int) -> bool:
        """What changes a report with no undo or amendment: a late note, or the turn going on."""
        old, new = self._at(number), self._at(self._head)
        if World(old.replay()).turn <= turn:
            played = [PlayedTurn(s, turn) if s.turn_span(turn) else None for s in (old, new)]
            return not self._change(reader, turn, played).shows()
        return self._notes(old, reader, turn) == self._notes(new, reader, turn)

    def _correction(self, reader: str, window: _Window) -> Correction | None:
        if not (changes := tuple(self._changes(reader, window))):
            return None
        revisions = self._revisions(window)
        reasons = (
            reason
            for one in revisions
            if (reason := one.why or self._verdict(reader, one.number))
            and self._at(window.late).liveness.undone_by.get(one.number) is None
            and not (one.kind != "amend" and min(one.concerns, default=0) > window.early)
            # The reason for a change that he never noticed is no business of his.
            and (len(revisions) == 1 or self._noticed(reader, one, window.through))
        )
        why, held = tuple(dict.fromkeys(reasons)), tuple(self._held(reader, window))
        return Correction(why, changes, self._differences(reader, window), held=held)

    def _held(self, reader: str, window: _Window) -> Iterator[AnyEvent]:
        late = self._at(window.late)
        holds = [
            move
            for move in late.liveness.live()
            if move.topic == KeepAsPublished.topic and number_of(move.position) > window.early
            if late.turn_at(move.position) > window.through
        ]
        for hold in with_events(self.log, holds):
            yield from known_events(hold.events, readers_of(self._present.source, [reader]))

    def _noticed(self, reader: str, revision: Operation, through: int) -> bool:
        return any(self._changes(reader, _Window(revision.number - 1, revision.number, through)))

    def _verdict(self, reader: str, remedy: int) -> str:
        settled = (one for one in self._present.every(Dispute) if remedy in one.remedies)
        shown = (one.shown_to(readers_of(self._present.source, [reader])) for one in settled)
        return next((one.reasons for one in shown if one), "")

    def _differences(self, reader: str, window: _Window) -> tuple[Difference, ...]:
        states = [
            side.replay((side.turn_span(window.through) or (END_OF_TIME, END_OF_TIME))[1])
            for side in self._sides(window)
        ]
        kinds = (Kingdom.kind, Army.kind)
        return self._known_differences(
            states, reader, [s for k in kinds for s in states[1].streams(k)]
        )

    def _change(self, reader: str, turn: int, played: Sequence[PlayedTurn | None]) -> TurnChange:
        name = lasting_name(self._present, reader)
        return TurnChange(turn, *(one.events_known_to(name) if one else [] for one in played))

    def _notes(self, timeline: Timeline, reader: str, turn: int) -> list[Note]:
        notes = World(timeline.replay()).get(Notes, str(turn)).notes
        return [note for note in notes if note.is_for(reader, self._present)]

    def _known_differences(
        self, states: Sequence[Source], reader: str, streams: Collection[str]
    ) -> tuple[Difference, ...]:
        name = lasting_name(self._present, reader)
        if name != PUBLIC and not all(World(state).find(Kingdom, name) for state in states):
            return ()
        old, new = (dict(_things(known_world(state, name), streams)) for state in states)
        return tuple(one for one in differences_between(old, new) if is_worded(one))


def _things(known: World, streams: Collection[str]) -> Iterator[tuple[str, Aggregate]]:
    for stream in streams:
        with suppress(NotKnown):
            if thing := known.source.load(stream):
                yield stream, thing
