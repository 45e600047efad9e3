"""Running one command at one position, and what it read and wrote in doing so."""

from collections.abc import Iterable, Sequence
from typing import Generic

import msgspec

from kronika.core import Aggregate, AnyEvent, Command, R_co, Source, Throw, World, blaming
from kronika.core.aliases import ALIAS_PREFIX, home
from kronika.core.calendar import CALENDAR, Calendar
from kronika.core.model import is_in_play
from kronika.core.world import NamesOnRecord
from kronika.journal import codec
from kronika.journal.dice_source import SlotDice
from kronika.journal.precedent import Precedent
from kronika.journal.records import Move, MoveId


class Played(msgspec.Struct, Generic[R_co], frozen=True):
    """A move that is decided but not yet stored."""

    move: Move
    world: World
    result: R_co

    def events(self) -> list[tuple[str, int, AnyEvent]]:
        """Each with its stream and its step."""
        return list(zip(self.world.homes, self.world.steps, self.world.events, strict=True))


def play_move(
    command: Command[R_co],
    source: Source,
    secret: bytes,
    move: MoveId,
    line: str,
    reroll: int = 0,
    recorded: Precedent | Iterable[Throw] = (),
    *,
    events_only: bool = False,
) -> Played[R_co]:
    """To decide a stored move again, give `Precedent.of` its events."""
    with blaming(command):
        command = codec.validated(command).resolve(World(source))
    # Read apart from the move: its faces stay facts, whichever turn it later falls in.
    turn = World(source).get(Calendar, CALENDAR).turn
    precedent = recorded if isinstance(recorded, Precedent) else Precedent(recorded)
    dice = SlotDice(secret, turn, reroll, precedent)
    world = world_with(dice, source, precedent)
    world.events_only = events_only
    with blaming(command):
        result = command.decide(world)
    for event in dice.carried():
        world.emit(event)
    precedent.used = [one for one in dice.matched.values() if one]
    writes = {stream for stream, state in world.written.items() if not state or state.tracked}
    record = Move(
        *move,
        line=line,
        topic=command.topic,
        command=msgspec.Raw(codec.encode(command)),
        reads=tuple(sorted(world.reads - writes)),
        writes=tuple(sorted(writes)),
        tallies=tuple(sorted(world.written.keys() - writes)),
        turn=turn,
        reroll=reroll,
    )
    return Played(record, world, result)


def world_with(dice: SlotDice, source: Source, precedent: Precedent) -> World:
    world = dice.world = World(source, dice)
    around = precedent.surroundings
    world.on_record = NamesOnRecord(precedent.created, around.created if around else {})
    return world


class Footprint:
    """A set of written streams, which can tell whether a move read any of them."""

    def __init__(self, streams: Iterable[str] = ()) -> None:
        self._keys: dict[str, str] = {}
        self.add(streams)

    def add(self, streams: Iterable[str]) -> None:
        for stream in streams:
            self._keys[stream] = stream
            # Whoever looked for a name has read whether it is an alias.
            self._keys.setdefault(stream.removeprefix(ALIAS_PREFIX), stream)
            self._keys.setdefault(f"{stream.partition('/')[0]}/*", stream)

    def seen_by(self, move: Move) -> str | None:
        """The first of these streams that the move read."""
        return self.among(move.writes + move.reads)

    def among(self, reads: Iterable[str]) -> str | None:
        keys = self._keys
        return next((keys[key] for key in reads if key in keys), None)


class Branch:
    """State played forward from a past that it never changes."""

    def __init__(self, past: Source) -> None:
        self._past = past
        self._streams: dict[str, dict[str, None]] = {}
        self._in_play: dict[str, set[str]] = {}  # with what has been put since it was asked for
        self._states: dict[str, Aggregate | None] = {}

    def load(self, stream: str) -> Aggregate | None:
        return self._states[stream] if stream in self._states else self._past.load(stream)

    def streams(self, kind: str, *, in_play: bool = False) -> Sequence[str]:
        if not in_play:
            return list(self._of_kind(kind))
        if (found := self._in_play.get(kind)) is None:
            own = (stream for stream in self._states if stream.startswith(f"{kind}/"))
            found = {*self._past.streams(kind, in_play=True), *own}
        self._in_play[kind] = {stream for stream in found if is_in_play(self.load(stream))}
        return list(self._in_play[kind])

    def put(self, stream: str, state: Aggregate | None) -> None:
        kind = stream.partition("/")[0]
        if stream not in self._states:
            self._of_kind(kind)[stream] = None
        if kind in self._in_play:
            self._in_play[kind].add(stream)
        self._states[stream] = state

    def apply(self, events: Iterable[AnyEvent]) -> None:
        for event in events:
            stream = home(self.load, event.stream())
            self.put(stream, event.fold_into(self.load(stream)))

    def _of_kind(self, kind: str) -> dict[str, None]:
        if kind not in self._streams:
            self._streams[kind] = dict.fromkeys(self._past.streams(kind))
        return self._streams[kind]
