"""What a dispute concerns, and which part of a remedy belongs to it."""

from collections.abc import Iterable, Sequence

from kronika.core import AnyEvent, Event, Refusal
from kronika.core.calendar import TurnEnded
from kronika.core.ruleset import bout_kinds, installed
from kronika.history.rounds import find_round, happenings_in, whole_bout
from kronika.journal.liveness import position_of
from kronika.journal.records import Operation, Position
from kronika.journal.timeline import Happening, Timeline, with_events
from kronika.rulesets.common.disputes import DisputeSubject


class Matter:
    def __init__(self, then: Timeline, about: DisputeSubject) -> None:
        """`then` is history as it stood when the complaint was made."""
        self._log = then.log
        self._is_operation = about.operation is not None
        self.happenings = _concerned(then, about)
        self._positions = {one.move.position for one in self.happenings}
        events = [event for one in self.happenings for event in one.events]
        self._bouts = {event.in_bout() for event in events} - {""}
        whole = [] if about.round is None else _concerned(then, DisputeSubject(name=about.name))
        self._starts = {
            one.move.position: _cast(one.events, self._bouts) for one in whole or self.happenings
        }

    def part_of(self, remedy: Operation, played: Sequence[Happening]) -> list[Happening]:
        """Of what a remedy removed or added: the command that it names, and the disputed bouts.

        All else that it reached is other people's play.
        """
        bouts, own = set(self._bouts), self._named_by(remedy)
        parts = []
        for one in played:
            position, events = one.move.position, one.events
            # A bout's name counts its first fighter's bouts, so an amendment can pass it on.
            for begun in (event.in_bout() for event in events if _begins_bout(event)):
                same = _cast(events, {begun}) & self._starts.get(position, set())
                bouts = bouts | {begun} if same else bouts - {begun}
            disputed = self._is_operation and position in self._positions
            named = position == own and not any(isinstance(e, TurnEnded) for e in events)
            entries = [
                entry
                for entry, event in zip(one.entries, events, strict=True)
                if disputed or (event.in_bout() in bouts if event.in_bout() else named)
            ]
            parts.append(Happening(one.move, entries))
        return parts

    def _named_by(self, remedy: Operation) -> Position:
        position = position_of(remedy)
        if position[1] or not remedy.concerns:
            return position
        return self._named_by(self._log.operation(remedy.concerns[0]))


def _concerned(timeline: Timeline, about: DisputeSubject) -> list[Happening]:
    if about.operation is not None:
        move = timeline.liveness.current(timeline.log.operation(about.operation))
        return list(with_events(timeline.log, [move] if move else []))
    if not about.name:
        return []
    try:
        if about.round is None:
            whole = whole_bout(timeline, about.name)
            # A player names only his battle, and a fight of the same name is not his to read.
            return happenings_in(timeline, whole) if about.kind in ("", whole.bout.kind) else []
        return happenings_in(timeline, find_round(timeline, about.name, about.round))
    except Refusal:
        return []  # an amendment put the complaint before what it concerns


def _begins_bout(event: AnyEvent) -> bool:
    return event.aggregate.kind in bout_kinds() and type(event).begin is not Event.begin


def _cast(events: Iterable[AnyEvent], bouts: set[str]) -> set[str]:
    """The streams of those who take part."""
    kinds = {rule_set.fighter for rule_set in installed()}
    return {e.stream() for e in events if e.aggregate.kind in kinds and e.in_bout() in bouts}
