"""Running one command at one position, and what it read and wrote in doing so."""

from collections.abc import Iterable
from typing import Generic

import msgspec

from kronika.core.calendar import CALENDAR, Calendar, Nonce
from kronika.core.dice import Throw
from kronika.core.model import Command, R_co
from kronika.core.world import Source, World
from kronika.journal import codec
from kronika.journal.records import Move, MoveId
from kronika.journal.rolling import SlotDice, dice_key, turn_secret


class Played(msgspec.Struct, Generic[R_co], frozen=True):
    """A move that is decided but not yet stored."""

    move: Move
    world: World
    result: R_co


def play_move(
    command: Command[R_co],
    source: Source,
    secret: bytes,
    move: MoveId,
    line: str,
    reroll: int = 0,
    recorded: Iterable[Throw] = (),
) -> Played[R_co]:
    command = codec.validated(command).resolve(World(source))
    # Read apart from the move: its faces stay facts, whichever turn it later falls in.
    turn = World(source).get(Calendar, CALENDAR).turn

    def key() -> bytes:
        return dice_key(turn_secret(secret, turn), world.get(Nonce, str(turn)).text)

    world = World(source, SlotDice(key, reroll, recorded))
    result = command.decide(world)
    writes = {stream for stream, state in world.written.items() if state.tracked}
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


class Footprint:
    """A set of written streams, which can tell whether a move read any of them."""

    def __init__(self, streams: Iterable[str] = ()) -> None:
        self._keys: dict[str, str] = {}
        self.add(streams)

    def add(self, streams: Iterable[str]) -> None:
        for stream in streams:
            self._keys[stream] = stream
            self._keys.setdefault(f"{stream.partition('/')[0]}/*", stream)

    def seen_by(self, move: Move) -> str | None:
        """The first of these streams that the move read."""
        keys = self._keys
        return next((keys[key] for key in move.writes + move.reads if key in keys), None)
