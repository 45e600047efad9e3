"""Planning an amendment: change one move, then decide again all that now reads something else."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

import msgspec

from kronika.core.dice import Roll, Throw
from kronika.core.errors import KronikaError, Refusal
from kronika.core.model import Aggregate, AnyEvent, Command, Event
from kronika.core.text import _
from kronika.core.world import Source
from kronika.journal import codec
from kronika.journal.log import Log
from kronika.journal.moves import Footprint, Played, play_move
from kronika.journal.records import Correction, Move, Operation, Position
from kronika.journal.replay import Moment, Replay
from kronika.journal.reverting import live_move
from kronika.journal.standing import Standing, position_of


class Branch:
    """One version of history, played forward from a common past."""

    def __init__(self, past: Source) -> None:
        self._past = past
        self._streams: dict[str, dict[str, None]] = {}
        self.states: dict[str, Aggregate] = {}

    def load(self, stream: str) -> Aggregate | None:
        return self.states.get(stream) or self._past.load(stream)

    def streams(self, kind: str) -> Sequence[str]:
        return list(self._of_kind(kind))

    def put(self, stream: str, state: Aggregate) -> None:
        if stream not in self.states:
            self._of_kind(state.kind)[stream] = None
        self.states[stream] = state

    def apply(self, events: Iterable[AnyEvent]) -> None:
        for event in events:
            stream = event.stream()
            self.put(stream, event.fold_into(self.load(stream)))

    def _of_kind(self, kind: str) -> dict[str, None]:
        if kind not in self._streams:
            self._streams[kind] = dict.fromkeys(self._past.streams(kind))
        return self._streams[kind]


class Edit(msgspec.Struct, frozen=True, kw_only=True):
    """What an amendment does to its target. Without a command, the old one runs again."""

    command: Command[Any] | None = None
    line: str = ""
    insert: bool = False  # put the command after the target instead of in its place
    remove: bool = False  # take the target out, and keep what can stand without it
    corrections: tuple[Correction, ...] = ()


class Revision(msgspec.Struct, frozen=True):
    """One position's move, before and after. `refusal` says why a command no longer holds."""

    old: Move | None
    old_events: Sequence[AnyEvent]
    new: Played[Any] | None
    refusal: KronikaError | None = None
    # Today's code decides this move differently even from its original inputs.
    code_changed: bool = False


class AmendmentPlan(msgspec.Struct, frozen=True):
    target: int
    revisions: list[Revision]  # the edited move first, then later ones in the game's order
    before: Branch
    after: Branch
    changed_streams: list[str]  # those whose present state would differ


def throws_in(events: Iterable[AnyEvent]) -> list[Throw]:
    return [t for event in events if isinstance(event, Roll) and (t := event.thrown())]


def moves_with_events(log: Log, moves: Sequence[Move]) -> Iterator[tuple[Move, list[AnyEvent]]]:
    """Pair moves with their events, reading each operation once."""
    read: dict[int, dict[Position, list[Any]]] = {}
    for move in moves:
        if move.operation not in read:
            by_position = groupby(log.events(move.operation), lambda entry: entry.position)
            read[move.operation] = {at: [e.body for e in group] for at, group in by_position}
        events = read[move.operation].pop(move.position, [])
        yield move, [event for event in events if isinstance(event, Event)]


def plan_amendment(
    log: Log, secret: bytes, target: Operation, edit: Edit, *, check_code: bool = False
) -> AmendmentPlan:
    """Work an amendment out in full, writing nothing.

    `check_code` decides each changed move a second time, from its original inputs, to tell what
    the amendment changes from what newer code would.
    """
    number = log.head() + 1
    position = position_of(target)
    standing = Standing(log, position[0], number - 1)
    old: Move | None = None
    if edit.insert:
        position = (position[0], number)
    elif target.kind == "play" or position[1]:
        old = live_move(standing, target)
    else:
        raise Refusal(
            _("Operation {number} holds no command of its own to amend.", number=target.number),
            _("Name the operation that first played it; `kronika log` lists them."),
        )
    past = Replay(log.store, Moment(number - 1, (position[0], position[1] - 1)))
    walk = _Walk(secret, number, past, check_code)
    later = moves_with_events(log, standing.live(position))
    old_events = next(later)[1] if old else []
    walk.edit(position, old, old_events, edit)
    for move, events in later:
        walk.follow(move, events)
    return AmendmentPlan(target.number, walk.revisions, walk.before, walk.after, sorted(walk.apart))


class _Walk:
    """Plays the recorded history and the amended one side by side."""

    def __init__(self, secret: bytes, number: int, past: Source, check_code: bool) -> None:
        self._secret = secret
        self._number = number
        self._check_code = check_code
        self.before = Branch(past)
        self.after = Branch(past)
        self.apart: set[str] = set()  # tracked streams on which the two now differ
        self._footprint: Footprint | None = None
        self.revisions: list[Revision] = []

    def edit(
        self, position: Position, old: Move | None, events: list[AnyEvent], edit: Edit
    ) -> None:
        played = None
        if old and not edit.remove:
            played = self._again(old, events, self.after, edit)
        elif edit.command:
            # Fresh dice: its slots may be those of the later move that it pushes along.
            move = (self._number, position)
            played = play_move(
                edit.command, self.after, self._secret, move, edit.line, self._number
            )
        self._revise(old, events, played)

    def follow(self, move: Move, events: list[AnyEvent]) -> None:
        self._footprint = self._footprint or Footprint(self.apart)
        if self._footprint.seen_by(move):
            try:
                played = self._again(move, events, self.after, Edit())
            except KronikaError as refusal:
                self._revise(move, events, None, refusal)
                return
            if played.world.events != events or played.move.reads != move.reads:
                self._revise(move, events, played)
                return
        self.before.apply(events)
        self.after.apply(events)
        self._compare(stream for stream in move.writes if stream in self.apart)

    def _again(self, move: Move, events: list[AnyEvent], on: Branch, edit: Edit) -> Played[Any]:
        return play_move(
            edit.command or codec.command_in(move),
            on,
            self._secret,
            (self._number, move.position),
            edit.line or move.line,
            move.reroll,
            throws_in(events),
            # A new command brings its own typed faces, which an old correction must not overrule.
            (*(() if edit.command else move.corrections), *edit.corrections),
        )

    def _revise(
        self,
        old: Move | None,
        events: list[AnyEvent],
        played: Played[Any] | None,
        refusal: KronikaError | None = None,
    ) -> None:
        code_changed = self._check_code and old is not None and self._code_changed(old, events)
        self.revisions.append(Revision(old, events, played, refusal, code_changed))
        self.before.apply(events)
        for stream, state in played.world.written.items() if played else ():
            self.after.put(stream, state)
        self._compare([*(old.writes if old else ()), *(played.move.writes if played else ())])

    def _code_changed(self, move: Move, events: list[AnyEvent]) -> bool:
        try:
            return self._again(move, events, self.before, Edit()).world.events != events
        except KronikaError:
            return True

    def _compare(self, streams: Iterable[str]) -> None:
        for stream in list(streams):
            differs = self.before.load(stream) != self.after.load(stream)
            if differs != (stream in self.apart):
                self.apart ^= {stream}
                self._footprint = None
