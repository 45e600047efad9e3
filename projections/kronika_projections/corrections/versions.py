"""History as it stood after two operations, compared through one reader's eyes."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from kronika.core import Aggregate, AnyEvent, NotKnown, Source, World
from kronika.core.actor import PUBLIC
from kronika.core.aliases import Alias
from kronika.history.differences import Difference, differences_between
from kronika.history.visibility import known_events, known_world, readers_of
from kronika.journal.records import Operation
from kronika.journal.replay import END_OF_TIME, Moment, Replay
from kronika.journal.timeline import Timeline, with_events
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_projections.corrections.mentions import lasting_name
from kronika_projections.corrections.turnabouts import TurnChange
from kronika_projections.views.differences import is_worded


class Window(NamedTuple):
    """From one operation to a later one, in which a reader knew of the turns up to `through`."""

    early: int
    late: int
    through: int


class _Version(NamedTuple):
    """One turn's events, and a `Source` of the state that it left, to tell who knew of them.

    Kingdoms are only asked for their names, so the last state serves for every turn. Folding them
    for each would cost the square of the campaign's length.
    """

    events: list[AnyEvent]
    left: Source
    last: Source

    def load(self, stream: str) -> Aggregate | None:
        is_name = stream.partition("/")[0] in (Kingdom.kind, Alias.kind)
        return (self.last if is_name else self.left).load(stream)

    def streams(self, kind: str, *, in_play: bool = False) -> Sequence[str]:
        return self.left.streams(kind, in_play=in_play)


class Versions:
    """A reader is a kingdom's name in the `present` world, or `PUBLIC`."""

    def __init__(self, timeline: Timeline, present: World) -> None:
        self._now = timeline
        self._present = present
        self._last_states: dict[Moment, Replay] = {}
        self._findings: dict[Window, dict[str, bool]] = {}
        self._first_alike: dict[tuple[tuple[int, ...], int], Window] = {}
        self._timelines: dict[Moment, Timeline] = {}

    def at(self, number: int, played: int | None = None) -> Timeline:
        """History as it stood after an operation; with `played`, only the play until then."""
        moment = Moment(number, END_OF_TIME if played is None else (played, END_OF_TIME[0]))
        return self._timelines.setdefault(moment, Timeline(self._now.log, moment))

    def revisions(self, window: Window) -> list[Operation]:
        made = list(self._now.liveness.operations.values())
        first, last = (bisect_right(made, n, key=lambda one: one.number) for n in window[:2])
        return made[first:last]

    def alike(self, window: Window) -> Window:
        """One window for all in which the same turns met the same changes, to read them once."""
        if World(self.at(window.early).replay()).turn <= window.through:
            return window
        numbers = tuple(one.number for one in self.revisions(window))
        return self._first_alike.setdefault((numbers, window.through), window)

    def changes(self, reader: str, window: Window) -> Iterator[TurnChange]:
        changes = (self._change(reader, *touched) for touched in self._touched(window))
        return (change for change in changes if change.shows())

    def reached(self, readers: Collection[str], window: Window) -> set[str]:
        """Those for whom something differs. Each turn is read once for them all."""
        found = self._findings.setdefault(window, {})
        left = set(readers) - found.keys()
        for touched in self._touched(window) if left else ():
            found |= {reader: True for reader in left if self._change(reader, *touched).shows()}
            if not (left := left - found.keys()):
                break
        found |= dict.fromkeys(left, False)
        return {reader for reader in readers if found[reader]}

    def differences(self, reader: str, window: Window) -> tuple[Difference, ...]:
        states = [
            side.replay((side.turn_span(window.through) or (END_OF_TIME, END_OF_TIME))[1])
            for side in self._sides(window)
        ]
        kinds = (Kingdom.kind, Army.kind)
        return self.known_differences(
            states, reader, [s for k in kinds for s in states[1].streams(k)]
        )

    def known_differences(
        self, states: Sequence[Source], reader: str, streams: Collection[str]
    ) -> tuple[Difference, ...]:
        name = lasting_name(self._present, reader)
        if name != PUBLIC and not all(World(state).find(Kingdom, name) for state in states):
            return ()
        old, new = (dict(_things(known_world(state, name), streams)) for state in states)
        return tuple(one for one in differences_between(old, new) if is_worded(one))

    def _sides(self, window: Window) -> tuple[Timeline, Timeline]:
        old = self.at(window.early)
        # What was played later in a turn that was still under way is news, and no correction.
        under_way = World(old.replay()).turn <= window.through
        return old, self.at(window.late, window.early if under_way else None)

    def _touched(self, window: Window) -> Iterator[tuple[int, list[_Version]]]:
        """The turns that can differ, each in both versions."""
        positions = {
            position
            for one in self.revisions(window)
            for _number, position in (*(move.id for move in one.moves), *one.voids, *one.restores)
        }
        if not positions:
            return
        old, new = sides = self._sides(window)
        turns = {side.turn_at(position) for side in sides for position in positions}
        touched = [
            turn
            for turn in range(min(turns), window.through + 1)
            if turn in turns or old.turn_span(turn) != new.turn_span(turn)
        ]
        versions = (self._versions(side, touched) for side in sides)
        for turn, before, after in zip(touched, *versions, strict=True):
            yield turn, _apart(before, after)

    def _versions(self, side: Timeline, turns: Sequence[int]) -> Iterator[_Version]:
        """In one pass, since an amendment may hold the moves of all these turns."""
        last = self._last_states.setdefault(side.moment, side.replay())
        spans = {turn: span for turn in turns if (span := side.turn_span(turn))}
        moves = side.moves(min(spans.values())[0], max(spans.values())[1]) if spans else iter(())
        wanted = with_events(self._now.log, (m for m in moves if side.turn_at(m.position) in spans))
        played = groupby(wanted, lambda one: side.turn_at(one.move.position))
        number, happenings = next(played, (None, iter(())))
        for turn in turns:
            events: list[AnyEvent] = []
            if turn == number:
                events = [event for happening in happenings for event in happening.events]
                number, happenings = next(played, (None, iter(())))
            yield _Version(events, side.replay(spans[turn][1]) if turn in spans else last, last)

    def _change(self, reader: str, turn: int, played: Sequence[_Version]) -> TurnChange:
        name = lasting_name(self._present, reader)
        return TurnChange(
            turn, *(known_events(one.events, readers_of(one, [name])) for one in played)
        )

    def turn_differs(self, reader: str, window: Window) -> bool:
        """Whether he would see any change in the window's last turn, later play included."""
        sides = (self.at(window.early), self.at(window.late))
        played = [next(self._versions(side, [window.through])) for side in sides]
        return self._change(reader, window.through, played).shows()


def _apart(old: _Version, new: _Version) -> list[_Version]:
    """Without the streams that are alike in both, which are most of them. A bout stays whole."""
    by_stream: tuple[dict[str, list[AnyEvent]], ...] = ({}, {})
    for version, streams in zip((old, new), by_stream, strict=True):
        for event in version.events:
            streams.setdefault(event.stream(), []).append(event)
    alike = {
        stream for stream, events in by_stream[0].items() if by_stream[1].get(stream) == events
    }
    return [
        one._replace(events=[e for e in one.events if e.in_bout() or e.stream() not in alike])
        for one in (old, new)
    ]


def _things(known: World, streams: Collection[str]) -> Iterator[tuple[str, Aggregate]]:
    for stream in streams:
        with suppress(NotKnown):
            if thing := known.source.load(stream):
                yield stream, thing
