"""Planning an amendment: change one move, then decide again all that now reads something else."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, cast

import msgspec
from msgspec.structs import replace

from kronika.core import (
    AnyEvent,
    BadInput,
    Command,
    KronikaError,
    Refusal,
    Throw,
    check_faces,
    same_facts,
)
from kronika.core.corrections import KEEPING, BookCorrection, Correction, NewName
from kronika.core.dice import as_read
from kronika.core.renaming import Rename
from kronika.history.amend.booking import Booking, book, hold
from kronika.history.amend.names import names_apart, renaming_in
from kronika.history.continuity import Continuity
from kronika.history.corrections import KeptCorrection, kept_corrections
from kronika.history.undo import live_move
from kronika.journal import codec
from kronika.journal.liveness import Liveness, position_of
from kronika.journal.log import Log
from kronika.journal.moves import Branch, Footprint, Played, play_move
from kronika.journal.precedent import Precedent
from kronika.journal.records import Entry, Move, Operation, Position
from kronika.journal.replay import END_OF_TIME, Moment, Progress, Replay
from kronika.journal.timeline import Happening, Timeline, just_before, throws_in, with_events


class Edit(msgspec.Struct, frozen=True, kw_only=True):
    """What an amendment does to its target. With nothing set, the old command runs again."""

    command: Command[Any] | None = None
    line: str = ""
    insert: Literal["before", "after"] | None = None  # beside the target, not in its place
    remove: bool = False  # take the target out, and keep whatever can stand without it
    dice: Mapping[int, int] = {}  # a new face for the target's n-th die, counted from 1
    retyped: Collection[int] | None = None  # the only dice that `command` may type anew
    keep: bool = False  # all later play stands
    keep_from: Position | None = None  # all play after this stands
    summary: str = ""  # the whole amendment in the command language, for the log


class Revision(msgspec.Struct, frozen=True):
    """One position's move, before and after. `refusal` says why a command no longer holds."""

    position: Position
    old: Happening | None
    new: Played[Any] | None
    refusal: KronikaError | None = None
    # Today's code decides the old move differently even from its original inputs.
    code_changed: bool = False
    on_record: bool = True  # otherwise the old move stays, and a booking makes up for it

    @property
    def happening(self) -> Happening | None:
        return _as_happening(self.new) if self.new else None


class AmendmentPlan(msgspec.Struct, frozen=True):
    revisions: list[Revision]  # the edited move first, then later ones in the game's order
    before: Branch
    after: Branch
    changed_streams: list[str]  # those whose present state would differ
    recorded: list[Throw]  # every throw on record from the edited position on
    booking: Booking | None = None  # if later play is kept
    keeping: Sequence[Played[None]] = ()  # the moves that keep it, and book the difference


def plan_amendment(
    log: Log,
    secret: bytes,
    target: Operation,
    edit: Edit,
    *,
    check_code: bool,
    progress: Progress | None = None,
) -> AmendmentPlan:
    """Work an amendment out in full, writing nothing.

    `check_code` decides each changed move a second time, from its original inputs, to tell what
    the amendment changes from what newer code would.
    """
    aim = _aim(Timeline(log, Moment(log.head())), target, edit)
    if aim.until is None:
        return _plan_booking(aim.timeline, secret, aim.correction, aim.old, aim.edit, progress)
    if not aim.old and not aim.edit.insert:
        raise Refusal.of("only-booked", number=target.number)
    return _plan_replay(aim, aim.until, secret, check_code, progress)


class _Aim(NamedTuple):
    """What an edit comes to, given the kept corrections that the same command has had."""

    timeline: Timeline
    edit: Edit
    old: Happening | None
    correction: Correction
    superseded: Collection[Position | None]  # the moves that keep those corrections
    until: Position | None  # see `_replayed_until`


def _aim(timeline: Timeline, target: Operation, edit: Edit) -> _Aim:
    position, earlier = _place(timeline, target, edit)
    edit = _on_top_of(earlier[-1].correction, edit) if earlier else edit
    old = _amended_move(timeline, target, edit, earlier)
    superseded = {place for one in earlier for place in (one.position, one.correction.held_at)}
    until = _replayed_until(timeline, position, old, edit, superseded)
    names: tuple[NewName, ...] = ()
    if until != END_OF_TIME:
        past = Replay(timeline.log, Moment(timeline.moment.recorded, just_before(position)))
        command, names = names_apart(past, old, edit.command, remove=edit.remove)
        edit = replace(edit, command=command)
        until = None if renaming_in(old) or isinstance(command, Rename) else until
    correction = Correction(
        position,
        target.number,
        timeline.turn_at(position),
        old.move.line if old else None,
        None if edit.remove else edit.line or (old.move.line if old else ""),
        names=names,
        reroll=earlier[-1].correction.reroll if earlier else 0,
    )
    if until is None and earlier and not old:  # an inserted command keeps its faces, like any other
        correction = replace(correction, throws=earlier[-1].correction.throws)
    return _Aim(timeline, edit, old, correction, superseded, until)


def _place(
    timeline: Timeline, target: Operation, edit: Edit
) -> tuple[Position, list[KeptCorrection]]:
    """The position that is edited, and the kept corrections made there so far."""
    position = _position(target, edit, timeline.moment.recorded + 1)
    standing = kept_corrections(timeline)
    if not edit.insert:
        inserted = (one.correction for one in standing if one.operation == target.number)
        position = next((one.position for one in inserted if one.old_line is None), position)
    return position, [one for one in standing if one.correction.position == position]


def _plan_replay(
    aim: _Aim, until: Position, secret: bytes, check_code: bool, progress: Progress | None
) -> AmendmentPlan:
    """Play is decided again on record up to `until`, and any after it is kept."""
    log, edit, position = aim.timeline.log, aim.edit, aim.correction.position
    number = aim.timeline.moment.recorded + 1
    later = list(with_events(log, Liveness.since(log, position[0]).live(position)))
    recorded = [throw for happening in later for throw in throws_in(happening.events)]
    walk = _Walk(log, secret, position, check_code, Continuity(secret, number, later))
    if edit.insert:
        walk.insert(position, edit, recorded)
    else:
        walk.change(later.pop(0), edit)
    replayed = [one for one in later if one.move.position < until]
    walk.through(replayed, aim.superseded, progress)
    if not (kept := [one.move for one in later[len(replayed) :]]) and not aim.correction.names:
        return AmendmentPlan(walk.revisions, walk.before, walk.after, sorted(walk.apart), recorded)

    versions = [(one.old, one.happening) for one in walk.revisions]
    held = hold(walk.before, walk.after, versions, kept)
    holding = play_move(held, walk.after, secret, (number, until), edit.summary)
    replaced = walk.replaced | {until: _as_happening(holding)}
    correction = replace(aim.correction, held_at=until)
    booking = book(log, secret, correction, (number - 1, number), replaced, progress)
    return _kept_plan(booking, edit, number, walk.revisions, recorded, [holding])


def _amended_move(
    timeline: Timeline, target: Operation, edit: Edit, earlier: Sequence[KeptCorrection]
) -> Happening | None:
    """None for an insertion, and for a command that only a kept correction has inserted."""
    if edit.insert and edit.command is None:
        raise BadInput.of("nothing-to-insert")
    if edit.insert or (earlier and earlier[0].correction.old_line is None and _is_booked(earlier)):
        return None
    move = live_move(timeline.liveness, target)
    if move.topic in KEEPING:
        raise Refusal.of("not-amendable", number=target.number)
    return next(with_events(timeline.log, [move]))


def _is_booked(earlier: Sequence[KeptCorrection]) -> bool:
    return earlier[0].correction.held_at is None


def _on_top_of(earlier: Correction, edit: Edit) -> Edit:
    """An edit that gives no command means the command as it was last corrected."""
    if earlier.held_at or edit.command or edit.remove:
        return edit
    if earlier.new_line is None:
        return replace(edit, remove=not edit.dice)
    command = codec.command_of(earlier.topic, earlier.command)
    return replace(edit, command=command, line=earlier.new_line)


def _replayed_until(
    timeline: Timeline,
    position: Position,
    old: Happening | None,
    edit: Edit,
    superseded: Collection[Position | None],
) -> Position | None:
    """Where deciding play again on record stops. None if the record is to stay as it is."""
    number = timeline.moment.recorded + 1
    if edit.keep_from is not None:
        if edit.keep_from[0] < position[0]:
            raise BadInput.of("keep-from-earlier")
        until = (edit.keep_from[0], number)
        return None if until == position else until
    if not edit.keep:
        return END_OF_TIME
    # Dice are corrected on record, where receipts and the audit find them.
    if old and not edit.remove and throws_in(old.events):
        between = timeline.moves(position, until := (position[0], number))
        if all(m.position in superseded or m.topic == BookCorrection.topic for m in between):
            return until
    return None


def _plan_booking(
    timeline: Timeline,
    secret: bytes,
    correction: Correction,
    old: Happening | None,
    edit: Edit,
    progress: Progress | None,
) -> AmendmentPlan:
    """The record stays as it was published, and only the difference is stored."""
    log, number = timeline.log, timeline.moment.recorded + 1
    throws = _corrected(throws_in(old.events) if old else correction.throws, edit)
    if not edit.remove:
        command = edit.command or codec.command_in(cast("Happening", old).move)
        fields = msgspec.json.decode(codec.encode(codec.validated(command)))
        correction = replace(correction, topic=command.topic, command=fields, throws=tuple(throws))
    booking = book(log, secret, correction, (number - 1, number), {}, progress)
    if booking.reckoning.refusal:
        raise booking.reckoning.refusal
    recorded: list[Throw] = []
    if played := booking.reckoning.played:
        thrown = tuple(throws_in(played.world.events))
        correction = replace(
            correction, command=msgspec.json.decode(played.move.command), throws=thrown
        )
        booking = booking._replace(command=replace(booking.command, correction=correction))
        later = timeline.happenings(just_before(correction.position)) if thrown else ()
        recorded = [throw for happening in later for throw in throws_in(happening.events)]
        taken = {throw.slot for throw in recorded}
        if not (old or throws or correction.reroll) and any(one.slot in taken for one in thrown):
            # Published play keeps its faces; this must not repeat them.
            fresh = replace(correction, throws=(), reroll=number)
            return _plan_booking(timeline, secret, fresh, old, edit, progress)
    revision = Revision(correction.position, old, played, on_record=False)
    return _kept_plan(booking, edit, number, [revision], recorded, [])


def _kept_plan(
    booking: Booking,
    edit: Edit,
    number: int,
    revisions: list[Revision],
    recorded: list[Throw],
    holding: Sequence[Played[None]],
) -> AmendmentPlan:
    before = booking.reckoning.sides.record
    move = number, (number - 1, number)
    booked = play_move(booking.command, before, b"", move, edit.summary)
    after = Branch(before)
    after.apply(booked.world.events)
    changed = list(booked.move.writes)
    return AmendmentPlan(revisions, before, after, changed, recorded, booking, [*holding, booked])


def _as_happening(played: Played[Any]) -> Happening:
    move, events = played.move, played.events()
    return Happening(move, [Entry(stream, 0, *move.id, step, e) for stream, step, e in events])


def _position(target: Operation, edit: Edit, number: int) -> Position:
    if sum(map(bool, (edit.insert, edit.remove, edit.dice))) > 1 or (edit.remove and edit.command):
        raise BadInput.of("mixed-amendment")
    after, insertion = position_of(target)
    if edit.insert == "after":
        return after, number
    if edit.insert == "before" and after and not insertion:
        return after - 1, number
    if not edit.insert and (target.kind == "play" or insertion):
        return after, insertion
    raise Refusal.of("not-amendable", number=target.number)


def _corrected(throws: Sequence[Throw], edit: Edit) -> list[Throw]:
    """The faces to play again with."""
    count = sum(len(throw.faces) for throw in throws)
    if missing := [die for die in edit.dice if not 1 <= die <= count]:
        raise Refusal.of("no-such-die", die=missing[0], count=count)
    corrected, die = [], 0
    for throw in throws:
        faces, sources = list(throw.faces), list(throw.sources)
        for index in range(len(faces)):
            if (die := die + 1) in edit.dice:
                faces[index], sources[index] = as_read(edit.dice[die], throw.sides), "corrected"
            elif edit.command and sources[index] == "corrected" and die in (edit.retyped or [die]):
                sources[index] = "typed"  # so that the new command's own faces win
        check_faces(throw.roller, faces, throw.sides)
        corrected.append(replace(throw, faces=tuple(faces), sources=tuple(sources)))
    return corrected


class _Walk:
    """Plays the recorded history and the amended one side by side."""

    def __init__(
        self, log: Log, secret: bytes, start: Position, check_code: bool, continuity: Continuity
    ) -> None:
        past = Replay(log, Moment(log.head(), just_before(start)))
        self._log = log
        self._continuity = continuity
        self._secret = secret
        self._number = log.head() + 1
        self._check_code = check_code
        self._footprint: Footprint | None = None
        self.before = Branch(past)
        self.after = Branch(past)
        self.apart: set[str] = set()  # the tracked streams on which the two now differ
        self.revisions: list[Revision] = []

    @property
    def replaced(self) -> dict[Position, Happening | None]:
        return {one.position: one.happening for one in self.revisions}

    def insert(self, position: Position, edit: Edit, later: Sequence[Throw]) -> None:
        command = cast("Command[Any]", edit.command)
        played = self._continuity.insert(command, self.after, position, edit.line)
        taken = {throw.slot for throw in later}
        if any(throw.slot in taken for throw in throws_in(played.world.events)):
            # The round that this one pushes along keeps its faces; this must not repeat them.
            played = self._continuity.insert(command, self.after, position, edit.line, self._number)
        self._revise(position, None, played)

    def change(self, old: Happening, edit: Edit) -> None:
        if edit.remove:
            self._continuity.drop(old)
        played = None if edit.remove else self._again(old, edit)
        self._revise(old.move.position, old, played)

    def through(
        self,
        later: Sequence[Happening],
        superseded: Collection[Position | None],
        progress: Progress | None,
    ) -> None:
        for done, happening in enumerate(later, 1):
            if happening.move.position in superseded:
                self.change(happening, Edit(remove=True))
            else:
                self.follow(happening)
            if progress:
                progress(done, len(later))

    def follow(self, old: Happening) -> None:
        move, events = old.move, old.events
        self._footprint = self._footprint or Footprint(self.apart)
        respelt = self._continuity.respells(move, self.after)
        # A booking rests on all that happened since its correction, and not on the state alone.
        if move.topic == BookCorrection.topic and self._book_again(old):
            return
        if respelt or self._footprint.seen_by(move):
            try:
                played = self._again(old, Edit())
            except KronikaError as refusal:
                self._revise(move.position, old, None, refusal)
                return
            if respelt or played.world.events != events or played.move.reads != move.reads:
                self._revise(move.position, old, played)
                return
        self.before.apply(events)
        self.after.apply(events)
        self._compare([stream for stream in move.writes if stream in self.apart])

    def _book_again(self, old: Happening) -> bool:
        """Whether a kept correction now comes to something else."""
        move = old.move
        booked = cast("BookCorrection", self._continuity.respelt(move, self.after)[0])
        booking = book(self._log, self._secret, booked.correction, move.position, self.replaced)
        if booking.command == codec.command_in(move):
            return False
        played = play_move(
            booking.command, self.after, b"", (self._number, move.position), move.line
        )
        self._revise(move.position, old, played)
        return True

    def _again(self, old: Happening, edit: Edit) -> Played[Any]:
        throws = _corrected(throws_in(old.events), edit) if edit.dice or edit.command else None
        return self._continuity.again(old, self.after, edit.command, edit.line, throws)

    def _revise(
        self,
        position: Position,
        old: Happening | None,
        played: Played[Any] | None,
        refusal: KronikaError | None = None,
    ) -> None:
        code_changed = self._check_code and old is not None and self._code_changed(old)
        self.revisions.append(Revision(position, old, played, refusal, code_changed))
        moves: list[Move] = []
        if old:
            self.before.apply(old.events)
            moves.append(old.move)
        if played:
            for stream, state in played.world.written.items():
                self.after.put(stream, state)
            moves.append(played.move)
        self._compare({stream for move in moves for stream in move.writes})

    def _code_changed(self, old: Happening) -> bool:
        move, precedent = old.move, Precedent.of(old.events)
        try:
            again: list[AnyEvent] = play_move(
                codec.command_in(move),
                self.before,
                self._secret,
                move.id,
                "",
                move.reroll,
                precedent,
            ).world.events
        except KronikaError:
            return True
        return not same_facts(again, old.events)

    def _compare(self, streams: Iterable[str]) -> None:
        for stream in streams:
            differs = self.before.load(stream) != self.after.load(stream)
            if differs != (stream in self.apart):
                self.apart ^= {stream}
                self._footprint = None
