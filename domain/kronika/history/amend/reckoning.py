"""Working a kept correction out: later play stands, and only its priced parts are run again."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from difflib import SequenceMatcher
from itertools import filterfalse
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from kronika.core import (
    Aggregate,
    AnyEvent,
    Command,
    Derived,
    KronikaError,
    Payment,
    Roll,
    Source,
    Throw,
    World,
)
from kronika.core.aliases import NameEvent, Renaming
from kronika.core.corrections import BookCorrection, Correction, UnrecordedRoll, keepers
from kronika.core.dice import FacesCarried
from kronika.core.model import Instruction
from kronika.history.amend.divergence import Divergence, Occasion
from kronika.history.amend.ledger import items_in
from kronika.journal import codec
from kronika.journal.dice_source import SlotDice
from kronika.journal.liveness import number_of
from kronika.journal.moves import Footprint, Played, play_move, world_with
from kronika.journal.precedent import Precedent
from kronika.journal.records import Move, Position
from kronika.journal.replay import ILL_FITTING
from kronika.journal.timeline import Happening, throws_in

Work = Callable[[World], object]


class _Part(NamedTuple):
    """A priced part of a command, and where its events lie among the command's."""

    work: Work
    origin: object
    start: int
    end: int
    streams: Sequence[str]  # that it read or wrote


class _WithPurses:
    """The corrected state with what the correction owes so far, to judge a corrected command."""

    def __init__(self, sides: Divergence) -> None:
        self._sides = sides
        self.streams = sides.streams

    def load(self, stream: str) -> Aggregate | None:
        state = self._sides.load(stream)
        if state is None or not state.purse:
            return state
        purse = getattr(state, state.purse) + self._sides.ledger.owed(state.stream(state.name))
        return replace(state, **{state.purse: purse})


class Reckoning:
    """Follows published play from the earliest of some corrections, with all of them made.

    The last of `corrections` is the one being worked out. What the others booked is set off.
    """

    def __init__(
        self,
        secret: bytes,
        past: Source,
        corrections: Sequence[Correction],
        booked: Iterable[Position],
    ) -> None:
        self.sides = Divergence(past)
        self.reads: set[str] = set()
        self.played: Played[Any] | None = None  # the last correction's command
        self.rolls: list[UnrecordedRoll] = []
        self.refusal: KronikaError | None = None  # why that cannot be played
        self._secret = secret
        self._last = corrections[-1]
        latest = {one.position: one for one in corrections}
        self._edits = {place: one for place, one in latest.items() if not one.held_at}
        self._held = {one.held_at for one in corrections}
        self._booked = set(booked)

    def run(self, happenings: Iterable[Happening]) -> None:
        waiting = sorted(place for place, one in self._edits.items() if one.old_line is None)
        for happening in happenings:
            while waiting and waiting[0] < happening.move.position:
                self._insert(self._edits[waiting.pop(0)])
            self._follow(happening)
        for place in waiting:
            self._insert(self._edits[place])

    def _insert(self, correction: Correction) -> None:
        self._correct(correction, None)
        self.sides.close_move()

    def _follow(self, happening: Happening) -> None:
        sides, move, events = self.sides, happening.move, happening.events
        sides.occasion = Occasion(number_of(move.position), move.turn, move.line)
        if move.position in self._booked or move.position in self._held:
            paid = items_in(events, move.turn)  # under the names from before any that it gives
            if move.topic == BookCorrection.topic:
                sides.ledger.settle(paid)
            else:
                sides.ledger.enter(paid, {})
            for event in events:
                # A name that was given stands, since later events hold it.
                sides.carry(event) if isinstance(event, Renaming | NameEvent) else sides.omit(event)
        elif move.position in self._edits:
            self._correct(self._edits[move.position], happening)
        elif Footprint(sides.own).seen_by(move):
            later = _LaterMove(self._secret, sides, happening, self.reads)
            later.follow()
            self.rolls += later.rolls
        else:
            sides.pass_by(events)
            return
        sides.close_move()

    def _correct(self, correction: Correction, old: Happening | None) -> None:
        sides, events = self.sides, old.events if old else []
        new: list[AnyEvent] = []
        if old:
            self.reads.update(old.move.reads, old.move.writes, old.move.tallies)
        if correction.new_line is not None:
            try:
                played = self._play(correction, old)
            except KronikaError as refusal:
                # An amendment of the time before it has left it no ground.
                self.refusal = refusal if correction is self._last else self.refusal
                for event in events:
                    sides.carry(event)
                return
            self.played = played if correction is self._last else self.played
            known = throws_in(events)
            self.rolls += _rolls_in(played.world.events, played.move, known.__contains__)
            self.reads.update(played.move.reads, played.move.writes)
            new = played.world.events
        if any(isinstance(event, Renaming) for event in (*events, *new)):
            for event in events:  # the booking gives the corrected name
                sides.carry(event)
            return
        written = {stream: sides.load(stream) for stream in map(sides.stream_of, new)}
        for event in events:
            # Faces that were published stay spent.
            sides.carry(event) if isinstance(event, FacesCarried) else sides.omit(event)
        for event in new:
            stream = sides.stream_of(event)
            written[stream] = event.fold_into(written[stream])
        for stream, state in written.items():
            sides.set(stream, state)
        sides.ledger.enter(items_in(events, correction.turn), items_in(new, correction.turn))

    def _play(self, correction: Correction, old: Happening | None) -> Played[Any]:
        return play_move(
            codec.command_of(correction.topic, correction.command),
            _WithPurses(self.sides),
            self._secret,
            (0, correction.position),
            correction.new_line or "",
            old.move.reroll if old else correction.reroll,
            Precedent(correction.throws, old.events if old else ()),
        )


class _LaterMove:
    """One published command that met something which the correction has changed."""

    def __init__(
        self, secret: bytes, sides: Divergence, happening: Happening, reads: set[str]
    ) -> None:
        self._secret, self._sides, self._reads = secret, sides, reads
        self._move, self._events = happening.move, happening.events
        self._command: Command[Any] = codec.command_in(self._move)
        self._precedent = Precedent.of(self._events)
        rolls = (event for event in self._events if isinstance(event, Roll))
        self._stood = {throw.slot: event for event in rolls if (throw := event.thrown())}
        self.rolls: list[UnrecordedRoll] = []
        self._texts: dict[object, str] = {}  # of the published instructions, by origin

    def follow(self) -> None:
        sides, events = self._sides, self._events
        parts = self._published_parts()
        removed, added, ends = self._changed_instructions(parts)
        self._add(added.get(0, ()))
        done = 0
        for number, part in enumerate(parts, 1):
            for event in events[done : part.start]:
                sides.carry(event)
            done = part.end
            with self._as_line(self._texts.get(part.origin, self._move.line)):
                if part.origin in removed:
                    self._take_out(events[part.start : part.end])
                else:
                    self._reckon(part)
            self._add(added.get(number, ()))
        for event in events[done:]:
            sides.carry(event)
        for stream, state in ends.items():
            sides.set(stream, state)

    def _dice(self) -> SlotDice:
        return SlotDice(self._secret, self._move.turn, self._move.reroll, self._precedent)

    def _published_parts(self) -> list[_Part]:
        events, move = self._events, self._move
        if not self._command.in_parts:
            fought = any(event.in_bout() for event in events)
            if fought and not any(isinstance(event, Payment) for event in events):
                return []
            return [_Part(self._command.decide, None, 0, len(events), move.reads + move.writes)]
        parts, world = self._parts_on(self._sides.record)
        if world.events == events:
            return parts
        # Newer code decides it otherwise, so each part is placed by the events that still match.
        again, recorded = ([(e.topic, e.stream()) for e in side] for side in (world.events, events))
        blocks = SequenceMatcher(None, again, recorded, autojunk=False).get_matching_blocks()

        def placed(index: int) -> int:
            return next(b + max(0, index - a) for a, b, size in blocks if index <= a + size)

        return [part._replace(start=placed(part.start), end=placed(part.end)) for part in parts]

    def _parts_on(self, source: Source) -> tuple[list[_Part], World]:
        parts: list[_Part] = []
        world = world_with(self._dice(), source, self._precedent)

        def run(work: Work, origin: object) -> None:
            start, world.reads = len(world.events), set()
            work(world)
            streams = [*world.reads, *world.homes[start:]]
            parts.append(_Part(work, origin, start, len(world.events), streams))

        world.run_part = run
        with suppress(KronikaError):
            self._command.decide(world)
        return parts, world

    def _changed_instructions(
        self, parts: Sequence[_Part]
    ) -> tuple[set[object], Mapping[int, list[tuple[str, Work]]], dict[str, Aggregate | None]]:
        """The lines that are taken out, those to put in after each part, and how orders end up."""
        sides = self._sides
        if not self._command.in_parts:
            return set(), {}, {}
        changed: dict[str, tuple[list[Instruction], list[Instruction]]] = {}
        for stream in self._move.reads + self._move.writes:
            was = _instructions(sides.record.load(stream))
            self._texts |= {one.origin: one.text for one in was}
            thing = sides.load(stream) or sides.record.load(stream)
            if stream in sides.own and thing and thing.instructions() is not None:
                changed[stream] = was, _instructions(sides.own[stream])
        if not changed:
            return set(), {}, {}
        removed: set[object] = set()
        same: dict[object, object] = {}  # the published origin of each corrected one
        new: dict[object, str] = {}
        for was, now in changed.values():
            for one in now:
                if twin := next((other for other in was if _alike(one, other)), None):
                    was.remove(twin)
                    same[one.origin] = twin.origin
                else:
                    new[one.origin] = one.text
            removed.update(one.origin for one in was)
        corrected, world = self._parts_on(_WithPurses(sides))
        added: dict[int, list[tuple[str, Work]]] = {}
        place = 0
        for part in corrected:
            if part.origin in new:
                added.setdefault(place, []).append((new[part.origin], part.work))
            elif part.origin is not None:
                origin = same.get(part.origin, part.origin)
                later = (n for n, one in enumerate(parts, 1) if n > place and one.origin == origin)
                place = next(later, place)
        done = {part.origin for part in corrected}
        for origin in (origin for origin in new if origin not in done):
            with self._as_line(new[origin]):
                sides.conflict("failed", reason=_reason_in(world.events, origin))
        return removed, added, {stream: world.peek(stream) for stream in changed}

    @contextmanager
    def _as_line(self, text: str) -> Iterator[None]:
        """Conflicts in the block are laid to this line of a player's orders."""
        whole = self._sides.occasion
        self._sides.occasion = whole._replace(line=text)
        yield
        self._sides.occasion = whole

    def _take_out(self, events: Sequence[AnyEvent]) -> None:
        for event in events:
            self._sides.omit(event)
        self._sides.ledger.enter(items_in(events, self._move.turn), {})

    def _add(self, lines: Iterable[tuple[str, Work]]) -> None:
        sides = self._sides
        for text, work in lines:
            try:
                events = self._run(work, sides)
            except KronikaError as refusal:
                with self._as_line(text):
                    sides.conflict("failed", reason=refusal.cause)
                continue
            for event in events:
                sides.add(event)
            sides.ledger.enter({}, items_in(events, self._move.turn))

    def _run(self, work: Work, source: Source) -> list[AnyEvent]:
        world = world_with(dice := self._dice(), source, self._precedent)
        world.stood = self._stood
        try:
            work(world)
        finally:
            self._reads.update(world.reads.difference(self._move.reads))
        if source is self._sides:
            known = {*self._stood, *(slot for slot, one in dice.matched.items() if one)}
            self.rolls += _rolls_in(world.events, self._move, lambda throw: throw.slot in known)
        return world.events

    def _reckon(self, part: _Part) -> None:
        """Its facts stand. Its payments and derived events are those of the corrected state."""
        sides, events = self._sides, self._events[part.start : part.end]
        if line := "".join(keeper.unfounded(sides, part.origin) for keeper in keepers()):
            with self._as_line(line):
                worth = list(items_in(events, self._move.turn, -1).values())
                sides.conflict("impossible", None, worth)
        for event in events:
            sides.prepare(event)
        again = self._corrected(part, events) if Footprint(sides.own).among(part.streams) else None
        if again is None:
            for event in events:
                sides.carry(event)
            return
        self._reprice(part, events, again)
        derived = [event for event in again if _is_derived(event)]
        streams = set(map(sides.stream_of, derived)) & sides.own.keys()
        before = {stream: (sides.record.load(stream), sides.load(stream)) for stream in streams}
        if self._command.in_parts and part.origin is None:
            before = {}  # time passes, which is nobody's word against the correction
        made = {event.stream() for event in derived if event.creates()}
        for event in derived:
            sides.add(event)
        for event in events:
            # A thing that only this run could name is no use to later play.
            if _is_derived(event) and (not event.creates() or event.stream() in made):
                sides.omit(event)
            else:
                sides.carry(event)
        for stream, states in before.items():
            sides.compare(stream, *states)

    def _corrected(self, part: _Part, events: Sequence[AnyEvent]) -> list[AnyEvent] | None:
        """None if it could not have been played, and stands as it is."""
        sides = self._sides
        while True:
            try:
                return self._run(part.work, sides)
            except KronikaError as refusal:
                reason = refusal.cause
            except ILL_FITTING:
                reason = ""
            if not sides.reinstate(part.streams):
                break
        with suppress(KronikaError):  # unless it is newer code that refuses it
            self._run(part.work, sides.record)
            worth = list(items_in(events, self._move.turn, -1).values())
            sides.conflict("impossible", None, worth, reason=reason)
        return None

    def _reprice(self, part: _Part, events: Sequence[AnyEvent], again: Sequence[AnyEvent]) -> None:
        turn = self._move.turn
        paid, due = items_in(events, turn), items_in(again, turn)
        if paid == due:
            return
        # The same run on the published state tells what the correction alone has changed.
        with suppress(KronikaError):
            base = items_in(self._run(part.work, self._sides.record), turn)
            unpaid = base.keys() - paid.keys()
            paid, due = ({k: v for k, v in one.items() if k not in unpaid} for one in (base, due))
        self._sides.ledger.enter(paid, due)


def _rolls_in(
    events: Sequence[AnyEvent], move: Move, is_known: Callable[[Throw], bool]
) -> Iterator[UnrecordedRoll]:
    for event in events:
        for throw in filterfalse(is_known, throws_in([event])):
            fields = msgspec.json.decode(codec.encode(event))
            yield UnrecordedRoll(move.position, move.turn, throw, event.topic, fields)


def _is_derived(event: AnyEvent) -> bool:
    return isinstance(event, Derived) and event.is_derived()


def _instructions(state: Aggregate | None) -> list[Instruction]:
    return list(state.instructions() or ()) if state else []


def _alike(one: Instruction, other: Instruction) -> bool:
    if one.meaning is None or other.meaning is None:
        return one.text == other.text
    return one.meaning == other.meaning


def _reason_in(events: Sequence[AnyEvent], origin: object) -> str:
    return "".join(keeper.why_failed(origin, events) for keeper in keepers())
