"""The audit: where today's rules disagree with the record, and where someone intervened."""

from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec

from kronika.core import (
    Aggregate,
    AnyEvent,
    KronikaError,
    Override,
    Setting,
    Source,
    Throw,
    same_facts,
)
from kronika.core.calendar import Calendar, Nonce
from kronika.core.corrections import KEEPING, BookCorrection
from kronika.core.ruleset import bout_kinds
from kronika.journal import codec
from kronika.journal.liveness import number_of, position_of
from kronika.journal.log import Log
from kronika.journal.moves import Branch, play_move
from kronika.journal.precedent import Precedent
from kronika.journal.records import MoveId, Operation, OperationKind, Position
from kronika.journal.replay import END_OF_TIME, Progress
from kronika.journal.timeline import Happening, Timeline, throws_in, with_events

# Dice that the record lacks are made up for the comparison, from a secret that is nobody's.
_AUDIT_SECRET = bytes(32)


FindingKind = Literal[
    "newer-code",  # today's code decides it otherwise, under the house rules of its own time
    "house-rule",  # today's house rules would
    "override",
    "reroll",
    "corrected-die",
    "amendment",  # of anything but a die
    "amendment-undone",
    "redone",  # an undo that was taken back
    "voided-rolls",
    "undone",  # a command that rolled nothing
    "changed-after-dice",
    "after-nonce",  # orders were changed once the turn's dice were fixed
]

# By an operation's kind, and whether it stands. An undo that stands is found by what it voided.
_REVISIONS: dict[tuple[OperationKind, bool], FindingKind] = {
    ("amend", True): "amendment",
    ("amend", False): "amendment-undone",
    ("undo", False): "redone",
}


class Retraction(msgspec.Struct, frozen=True):
    """The undo or redo that took an intervention back."""

    operation: int
    author: str
    why: str


class Finding(msgspec.Struct, frozen=True):
    kind: FindingKind
    operation: int
    turn: int
    line: str
    author: str  # of the intervention
    why: str
    by: int  # the operation that made it
    recorded: Sequence[AnyEvent] = ()
    instead: Sequence[AnyEvent] = ()  # what the rules give, or what was played in its place
    detail: str = ""  # a refusal, or the line played instead
    taken_back: Retraction | None = None


def audit(
    timeline: Timeline,
    span: tuple[Position, Position] = ((0, 0), END_OF_TIME),
    progress: Progress | None = None,
) -> list[Finding]:
    auditor = _Auditor(timeline, span)
    findings = list(auditor.set_aside())
    for happening in timeline.happenings(*span):
        findings += auditor.examine(happening)
        if progress:
            progress(happening.move.position[0], min(timeline.moment.recorded, span[1][0]))
    findings += list(_revisions(timeline, span, findings))
    return sorted(findings, key=lambda finding: finding.operation)


def _revisions(
    timeline: Timeline, span: tuple[Position, Position], found: Sequence[Finding]
) -> Iterator[Finding]:
    """Amendments, and undos that no longer stand. Each was made with later dice in sight."""
    liveness = timeline.liveness
    corrected = {(one.operation, one.by) for one in found if one.kind == "corrected-die"}
    undone = {one.operation for one in found if one.kind in ("undone", "voided-rolls")}
    for made in liveness.operations.values():
        back = liveness.undone_by.get(made.number) or _unbooked_by(timeline, made)
        kind = _REVISIONS.get((made.kind, back is None))
        if kind is None or (kind == "amendment-undone" and made.number in undone):
            continue
        position, line = _subject(timeline.log, made)
        number = number_of(position)
        in_span = span[0] < position <= min(span[1], timeline.moment.position)
        if in_span and (number, made.number) not in corrected:
            by = None if back is None else liveness.operations[back]
            yield Finding(
                kind,
                number,
                timeline.turn_at(position),
                line,
                made.author,
                made.why,
                made.number,
                taken_back=Retraction(by.number, by.author, by.why) if by else None,
            )


def _booking_of(amendment: Operation) -> Position | None:
    own = (move for move in amendment.moves if move.position[1] == amendment.number)
    return next((move.position for move in own if move.topic == BookCorrection.topic), None)


def _unbooked_by(timeline: Timeline, amendment: Operation) -> int | None:
    """A kept amendment also goes with what it corrected, or gives way to a plain one."""
    if (position := _booking_of(amendment)) is None:
        return None
    liveness = timeline.liveness
    fates = [liveness.voided_by.get(move) for move in liveness.moves if move[1] == position]
    return max(filter(None, fates)) if all(fates) else None


def _subject(log: Log, revision: Operation) -> tuple[Position, str]:
    """Where in the game an undo or an amendment took hold, and the line that says on what."""
    if revision.kind == "amend":
        own = _booking_of(revision) or position_of(revision)
        return own if own[1] else position_of(log.operation(revision.concerns[0])), revision.line
    if revision.concerns and (target := log.operation(revision.concerns[0])).kind == "amend":
        return _subject(log, target)
    move = log.move(revision.voids[0])
    return move.position, move.line


class _TodaysRules:
    """A past state under the present house rules."""

    def __init__(self, past: Source, present: Source) -> None:
        self._past = past
        self._present = present

    def load(self, stream: str) -> Aggregate | None:
        is_rule = stream.startswith(f"{Setting.kind}/")
        return (self._present if is_rule else self._past).load(stream)

    def streams(self, kind: str, *, in_play: bool = False) -> Sequence[str]:
        source = self._present if kind == Setting.kind else self._past
        return source.streams(kind, in_play=in_play)


class _Auditor:
    def __init__(self, timeline: Timeline, span: tuple[Position, Position]) -> None:
        self._timeline = timeline
        self._present = timeline.replay()
        self._state = Branch(timeline.replay(span[0]))
        last = min(span[1], timeline.moment.position)
        voided = sorted(one for one in timeline.liveness.voided_by if span[0] < one[1] <= last)
        self._voided = voided
        self._rows = timeline.log.move_rows()
        self._seen: dict[tuple[str, int, int], list[MoveId]] = {}

    def _read(self, move: MoveId) -> Happening:
        """Voided play can be as much as all the rest, so it is read when needed and not kept."""
        found = self._timeline.liveness.moves.get(move) or self._timeline.log.move(move)
        return Happening(found, list(map(codec.to_event, self._rows.of(move))))

    def set_aside(self) -> Iterator[Finding]:
        """Run this through before anything is examined."""
        liveness = self._timeline.liveness
        for happening in map(self._read, self._voided):
            if happening.move.topic in KEEPING:
                continue  # it is found as the amendment that it is part of
            for round in _rounds(happening):
                self._seen.setdefault(round, []).append(happening.move.id)
            position, lost = happening.move.position, happening.events
            by = liveness.operations[liveness.voided_by[happening.move.id]]
            instead = [move for move in by.moves if move.position == position]
            if instead and by.kind == "undo":  # a run that was cut short
                lost = lost[len(next(with_events(self._timeline.log, instead)).events) :]
            elif instead or any(place == position for _number, place in by.restores):
                continue  # another version of a move keeps its dice
            kind: FindingKind = "voided-rolls" if throws_in(lost) else "undone"
            yield self._finding(kind, happening, by.number, lost)

    def examine(self, happening: Happening) -> Iterator[Finding]:
        move, events = happening.move, happening.events
        yield from self._disagreements(happening)
        if overrides := [event for event in events if isinstance(event, Override)]:
            yield self._finding("override", happening, happening.number, overrides)
        if move.reroll and not move.position[1]:
            yield self._finding("reroll", happening, happening.number)
        if corrected := [event for event in events if _corrections([event])]:
            yield self._finding("corrected-die", happening, self._corrector(happening), corrected)
        elif not move.reroll:
            yield from self._changed_after_dice(happening)
        nonce = self._state.load(Nonce.stream(str(move.turn)))
        if nonce and _changes_plans(events):
            yield self._finding("after-nonce", happening, move.operation)
        self._state.apply(events)

    def _corrector(self, happening: Happening) -> int:
        """The amendment that corrected the dice, and not a later one that carried them along."""
        move, dice = happening.move, _corrections(happening.events)
        versions = (self._read(one) for one in self._voided if one[1] == move.position)
        alike = (one.move.operation for one in versions if _corrections(one.events) == dice)
        return min([move.operation, *alike])

    def _disagreements(self, happening: Happening) -> Iterator[Finding]:
        if finding := self._decided_again("newer-code", happening, self._state):
            yield finding
            return
        rules = (key for key in happening.move.reads if key.startswith(f"{Setting.kind}/"))
        if any(self._state.load(key) != self._present.load(key) for key in rules):
            source = _TodaysRules(self._state, self._present)
            if finding := self._decided_again("house-rule", happening, source):
                yield finding

    def _decided_again(
        self, kind: FindingKind, happening: Happening, source: Source
    ) -> Finding | None:
        move, events = happening.move, happening.events
        try:
            again = play_move(
                codec.command_in(move),
                source,
                _AUDIT_SECRET,
                move.id,
                "",
                move.reroll,
                Precedent.of(events),
                events_only=True,
            ).world.events
        except KronikaError as refusal:
            return self._finding(kind, happening, move.operation, detail=refusal.cause)
        return (
            None
            if same_facts(again, events)
            else self._finding(kind, happening, move.operation, events, again)
        )

    def _changed_after_dice(self, happening: Happening) -> Iterator[Finding]:
        earlier = {
            seen
            for round in _rounds(happening)
            for seen in self._seen.get(round, ())
            if seen[0] < happening.move.operation
        }
        if not earlier:
            return
        last = self._read(max(earlier))
        now, then = happening.move, last.move
        # Later play that an amendment decided again was not chosen by anyone.
        # The commands are decoded, since an older release may have stored one in another shape.
        knock_on = now.position == then.position and codec.command_in(now) == codec.command_in(then)
        # A run may be cut short, or go on, without a round of it changing.
        fewer, more = sorted((last.events, happening.events), key=len)
        if not knock_on and any(event not in more for event in fewer):
            yield self._finding(
                "changed-after-dice",
                happening,
                now.operation,
                last.events,
                happening.events,
                then.line,
            )

    def _finding(
        self,
        kind: FindingKind,
        happening: Happening,
        by: int,
        recorded: Sequence[AnyEvent] = (),
        instead: Sequence[AnyEvent] = (),
        detail: str = "",
    ) -> Finding:
        move, operation = happening.move, self._timeline.log.operation(by)
        turn = self._timeline.turn_at(move.position)
        return Finding(
            kind,
            number_of(move.position),
            turn,
            move.line,
            operation.author,
            operation.why,
            by,
            recorded,
            instead,
            detail,
        )


def _changes_plans(events: Sequence[AnyEvent]) -> bool:
    """A turn's end and a battle change armies and kingdoms too, but by the rules."""
    kinds = {event.aggregate for event in events}
    play = any(kind is Calendar or kind.kind in bout_kinds() for kind in kinds)
    return not play and any(kind.planned for kind in kinds)


def _corrections(events: Sequence[AnyEvent]) -> list[Throw]:
    return [throw for throw in throws_in(events) if "corrected" in throw.sources]


def _rounds(happening: Happening) -> set[tuple[str, int, int]]:
    slots = (throw.slot for throw in throws_in(happening.events))
    return {(slot.actor, slot.bout, slot.round) for slot in slots}
