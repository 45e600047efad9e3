"""Planning an amendment: change one move, then decide again all that now reads something else."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from kronika.core import (
    AnyEvent,
    BadInput,
    Command,
    KronikaError,
    Refusal,
    Source,
    Throw,
    check_faces,
    same_facts,
)
from kronika.history.continuity import Continuity
from kronika.history.undo import live_move
from kronika.journal import codec
from kronika.journal.liveness import Liveness, position_of
from kronika.journal.log import Log
from kronika.journal.moves import Branch, Footprint, Played, play_move
from kronika.journal.precedent import Precedent
from kronika.journal.records import Move, Operation, Position
from kronika.journal.replay import Moment, Progress, Replay
from kronika.journal.timeline import Happening, just_before, throws_in, with_events


class Edit(msgspec.Struct, frozen=True, kw_only=True):
    """What an amendment does to its target. With nothing set, the old command runs again."""

    command: Command[Any] | None = None
    line: str = ""
    insert: Literal["before", "after"] | None = None  # beside the target, not in its place
    remove: bool = False  # take the target out, and keep whatever can stand without it
    dice: Mapping[int, int] = {}  # a new face for the target's n-th die, counted from 1


class Revision(msgspec.Struct, frozen=True):
    """One position's move, before and after. `refusal` says why a command no longer holds."""

    position: Position
    old: Happening | None
    new: Played[Any] | None
    refusal: KronikaError | None = None
    # Today's code decides the old move differently even from its original inputs.
    code_changed: bool = False


class AmendmentPlan(msgspec.Struct, frozen=True):
    revisions: list[Revision]  # the edited move first, then later ones in the game's order
    before: Branch
    after: Branch
    changed_streams: list[str]  # those whose present state would differ
    recorded: list[Throw]  # every throw on record from the edited position on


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
    number = log.head() + 1
    position = _position(target, edit, number)
    liveness = Liveness.since(log, position[0])
    if not edit.insert:
        live_move(liveness, target)
    later = list(with_events(log, liveness.live(position)))
    recorded = [throw for happening in later for throw in throws_in(happening.events)]
    past = Replay(log, Moment(number - 1, just_before(position)))
    walk = _Walk(secret, number, past, check_code, Continuity(secret, number, later))
    if edit.insert:
        walk.insert(position, edit, recorded)
    else:
        walk.change(later.pop(0), edit)
    for done, happening in enumerate(later, 1):
        walk.follow(happening)
        if progress:
            progress(done, len(later))
    return AmendmentPlan(walk.revisions, walk.before, walk.after, sorted(walk.apart), recorded)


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
                faces[index], sources[index] = edit.dice[die], "corrected"
            elif edit.command and sources[index] == "corrected":
                sources[index] = "typed"  # so that the new command's own faces win
        check_faces(throw.roller, faces, throw.sides)
        corrected.append(replace(throw, faces=tuple(faces), sources=tuple(sources)))
    return corrected


class _Walk:
    """Plays the recorded history and the amended one side by side."""

    def __init__(
        self, secret: bytes, number: int, past: Source, check_code: bool, continuity: Continuity
    ) -> None:
        self._continuity = continuity
        self._secret = secret
        self._number = number
        self._check_code = check_code
        self._footprint: Footprint | None = None
        self.before = Branch(past)
        self.after = Branch(past)
        self.apart: set[str] = set()  # the tracked streams on which the two now differ
        self.revisions: list[Revision] = []

    def insert(self, position: Position, edit: Edit, later: Sequence[Throw]) -> None:
        if edit.command is None:
            raise BadInput.of("nothing-to-insert")
        played = self._continuity.insert(edit.command, self.after, position, edit.line)
        taken = {throw.slot for throw in later}
        if any(throw.slot in taken for throw in throws_in(played.world.events)):
            # The round that this one pushes along keeps its faces; this must not repeat them.
            played = self._continuity.insert(
                edit.command, self.after, position, edit.line, self._number
            )
        self._revise(position, None, played)

    def change(self, old: Happening, edit: Edit) -> None:
        played = None if edit.remove else self._again(old, edit)
        self._revise(old.move.position, old, played)

    def follow(self, old: Happening) -> None:
        move, events = old.move, old.events
        self._footprint = self._footprint or Footprint(self.apart)
        respelt = self._continuity.respells(move, self.after)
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
