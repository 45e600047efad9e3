"""What each reader has been told, and how history has changed under it since."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from kronika.core import AnyEvent, World
from kronika.core.actor import PUBLIC
from kronika.core.corrections import KeepAsPublished
from kronika.history.corrections import KeptCorrection, kept_corrections
from kronika.history.differences import Difference
from kronika.history.visibility import known_events, readers_of
from kronika.journal.liveness import number_of
from kronika.journal.records import Notice, Operation
from kronika.journal.replay import END_OF_TIME, Moment, Replay
from kronika.journal.timeline import Timeline, just_before, notices, with_events
from kronika.rulesets.common.disputes import Dispute
from kronika.rulesets.realm.kingdoms.state import Kingdom, Note, Notes
from kronika_projections.corrections.turnabouts import TurnChange
from kronika_projections.corrections.versions import Versions, Window
from kronika_projections.reports.record import last_played_turn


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
    held: tuple[TurnChange, ...] = ()


class Disclosed:
    """A reader is a kingdom's name, or `PUBLIC`. Only what was recorded as sent counts as told.

    Anything else would show him a version of events that he was never meant to see.
    """

    def __init__(self, timeline: Timeline) -> None:
        self._now = timeline
        self._head = timeline.moment.recorded
        self._present = World(Replay(timeline.log, Moment(self._head)))
        self._history = Versions(timeline, self._present)

    def in_report(self, reader: str, turn: int) -> list[Correction]:
        """Those made since his report before. Once this one has gone out, it keeps them."""
        windows = (window for window, told_in in self._windows(reader) if turn in told_in)
        rewritten = (self._correction(reader, window) for window in windows)
        booked = (self._booked(reader, one) for one in self._kept if one.turn == turn)
        return [found for found in (*rewritten, *booked) if found]

    def owed(self, readers: Sequence[str]) -> list[str]:
        """Those of the readers who have yet to be told of a correction."""
        waiting: dict[Window, list[str]] = {}
        for reader in readers:
            for window, _turns in self._windows(reader)[-1:]:
                waiting.setdefault(self._history.alike(window), []).append(reader)
        found = {
            one for window, group in waiting.items() for one in self._history.reached(group, window)
        }
        return [reader for reader in readers if reader in found or self._is_booked_untold(reader)]

    def sent(self, readers: Sequence[str], turn: int) -> list[str]:
        """Those of the readers who have this turn's report as it now reads."""
        holding: dict[Window, list[str]] = {}
        for reader in readers:
            numbers = [n for n, notice in self._told(reader, "report") if notice.turn == turn]
            if numbers and self._is_as_it_was(reader, numbers[-1], turn):
                window = self._history.alike(Window(numbers[-1], self._head, turn))
                holding.setdefault(window, []).append(reader)
        current = (set(group) - self._history.reached(group, one) for one, group in holding.items())
        return [reader for group in current for reader in sorted(group)]

    def each_since(self, reader: str, first: int) -> Iterator[tuple[int, Correction | None]]:
        """Each undo, redo or amendment after an operation that changed an ended turn as he knows
        it: the first such turn, and the particulars if he had been told of it."""
        told = self._told(reader, "report", "receipt")
        for revision in self._history.revisions(Window(first, self._head, 0)):
            early, late = revision.number - 1, revision.number
            ended = World(self._history.at(early).replay()).turn - 1
            if change := next(self._history.changes(reader, Window(early, late, ended)), None):
                through = max((one.turn for number, one in told if number < late), default=0)
                yield change.turn, self._correction(reader, Window(early, late, through))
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
        changed = self._history.known_differences(states, reader, booking.move.writes)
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

    def _windows(self, reader: str) -> list[tuple[Window, range]]:
        """From each of his reports to the next, with the turns whose reports tell of it."""
        if not self._now.liveness.operations:
            return []
        marks: list[tuple[int, int]] = []
        for number, notice in self._told(reader, "report"):
            # An old report that is sent again tells him nothing of the turns since.
            if not marks or notice.turn >= marks[-1][1] or notice.turn >= self._last_turn(number):
                marks.append((number, notice.turn))
        windows = [
            (Window(early, late, through), range(turn, turn + 1))
            for (early, through), (late, turn) in pairwise(marks)
        ]
        for early, through in marks[-1:]:
            next_report = min(through, self._last_turn(self._head))
            windows.append((Window(early, self._head, through), range(next_report, END_OF_TIME[0])))
        return windows

    def _last_turn(self, number: int) -> int:
        return last_played_turn(self._history.at(number))

    def _is_as_it_was(self, reader: str, number: int, turn: int) -> bool:
        """What changes a report with no undo or amendment: a late note, or the turn going on."""
        old, new = self._history.at(number), self._history.at(self._head)
        if World(old.replay()).turn <= turn:
            return not self._history.turn_differs(reader, Window(number, self._head, turn))
        return self._notes(old, reader, turn) == self._notes(new, reader, turn)

    def _correction(self, reader: str, window: Window) -> Correction | None:
        if not (changes := tuple(self._history.changes(reader, window))):
            return None
        revisions = self._history.revisions(window)
        reasons = (
            reason
            for one in revisions
            if (reason := one.why or self._verdict(reader, one.number))
            and self._history.at(window.late).liveness.undone_by.get(one.number) is None
            and not (one.kind != "amend" and min(one.concerns, default=0) > window.early)
            # The reason for a change that he never noticed is no business of his.
            and (len(revisions) == 1 or self._noticed(reader, one, window.through))
        )
        why, held = tuple(dict.fromkeys(reasons)), tuple(self._held(reader, window))
        return Correction(why, changes, self._history.differences(reader, window), held=held)

    def _held(self, reader: str, window: Window) -> Iterator[TurnChange]:
        late = self._history.at(window.late)
        holds = [
            move
            for move in late.liveness.live()
            if move.topic == KeepAsPublished.topic and number_of(move.position) > window.early
            if late.turn_at(move.position) > window.through
        ]
        for hold in with_events(self._now.log, holds):
            known = known_events(hold.events, readers_of(self._present.source, [reader]))
            yield TurnChange(late.turn_at(hold.move.position), (), known)

    def _noticed(self, reader: str, revision: Operation, through: int) -> bool:
        return any(
            self._history.changes(reader, Window(revision.number - 1, revision.number, through))
        )

    def _verdict(self, reader: str, remedy: int) -> str:
        settled = (one for one in self._present.every(Dispute) if remedy in one.remedies)
        shown = (one.shown_to(readers_of(self._present.source, [reader])) for one in settled)
        return next((one.reasons for one in shown if one), "")

    def _notes(self, timeline: Timeline, reader: str, turn: int) -> list[Note]:
        notes = World(timeline.replay()).get(Notes, str(turn)).notes
        return [note for note in notes if note.is_for(reader, self._present)]
