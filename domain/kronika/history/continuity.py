"""What stays the same through an amendment: the faces on record, and what each name means."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from kronika.core import (
    AGGREGATES,
    AnyEvent,
    Command,
    KronikaError,
    PlayerCommand,
    Slot,
    Source,
    Throw,
)
from kronika.core.aliases import ALIAS_PREFIX, AliasMade
from kronika.core.names import fold
from kronika.core.ruleset import installed
from kronika.core.words import join_words, split_line
from kronika.journal import codec
from kronika.journal.moves import Played, play_move
from kronika.journal.precedent import Precedent, RecordedSlot
from kronika.journal.records import Move, Position
from kronika.journal.timeline import Happening

# A command's fields that may spell a thing's name without meaning the thing.
_NO_NAMES = frozenset({"text", "why", "reason", "reasons", "complaint", "label", "unit", "source"})


class Continuity:
    """Decides recorded moves again, in the game's order, on a past that has been changed."""

    def __init__(self, secret: bytes, number: int, recorded: Iterable[Happening]) -> None:
        """`recorded` is all live play from the amended position on."""
        self._secret, self._number = secret, number
        self._position: Position = (0, 0)
        self._reroll = 0
        self._takes: Callable[[RecordedSlot], bool] = bool  # which other moves' rounds it may
        self._positions: dict[RecordedSlot, Position] = {}
        self._slots: dict[Position, dict[Slot, RecordedSlot]] = {}
        self._promised: dict[tuple[int, Slot], Position] = {}
        self._rounds: dict[tuple[object, ...], RecordedSlot] = {}
        self._openings: dict[str | None, list[Position]] = {}  # a fight may be taken up again
        self._new_names: dict[str, str] = {}  # by the stream that the old name led to
        self._former: dict[str, str] = {}  # a corrected name's stream, and the mistyped one's
        self.created: dict[str, AnyEvent] = {}
        for happening in recorded:
            self._take_in(happening.move, Precedent.of(happening.events))

    def _take_in(self, move: Move, precedent: Precedent) -> None:
        self.created |= precedent.created
        self._slots[move.position] = precedent.slots
        for name in precedent.opened:
            self._openings.setdefault(name, []).append(move.position)
        for slot, one in precedent.slots.items():
            if one.has("rolled") and not move.reroll:
                self._promised[move.turn, one.origin] = move.position
            # Typed faces belong to their command, and go when it does.
            if slot.bout and one.dice and not one.has("typed"):
                first, part = min(one.dice)[0], self._part_of(one.bout, move.position)
                self._rounds[slot.actor, part, slot.round, slot.purpose, first, move.reroll] = one
                self._positions[one] = move.position

    def _part_of(self, bout: str | None, position: Position) -> tuple[str | None, int]:
        """Rounds are counted from 1 again each time that a bout is opened."""
        return bout, bisect_right(self._openings.get(bout, ()), position)

    def insert(
        self, command: Command[Any], source: Source, position: Position, line: str, reroll: int = 0
    ) -> Played[Any]:
        self._takes = lambda _one: False  # the round that it pushes along keeps its faces
        return self._play(command, source, position, line, reroll, Precedent())

    def again(
        self,
        old: Happening,
        source: Source,
        command: Command[Any] | None = None,
        line: str = "",
        throws: Sequence[Throw] | None = None,
    ) -> Played[Any]:
        """Decide a move again, or `command` in its place. `throws` are its own, corrected."""
        move = old.move
        precedent = Precedent(throws or (), old.events)
        if throws is None:
            precedent.slots = self._slots[move.position]
        edited = command is not None
        if command is None:
            command, line = self.respelt(move, source)
        run = (command, source, move.position, line or move.line, move.reroll, precedent)
        self._takes = lambda _one: True
        played = self._play(*run)
        # A run that had one round left, and now has more, goes by their numbers after all.
        if len({one.slot for one in precedent.used}) < len(precedent.used):
            for one in precedent.slots.values():
                one.alone = not one.slot.bout
            played = self._play(*run)
        # A round that was played by itself keeps its faces, unless its bout is now over.
        if any(
            (actor := played.world.peek(one.slot.actor)) and actor.in_bout() == one.bout
            for one in precedent.used
            if one.alone and self._positions.get(one, move.position) > move.position
        ):
            self._takes = lambda one: not one.alone
            played = self._play(*run)
        for one in precedent.used:
            self._slots[move.position].get(one.slot, one).taken = one.taken = True
        self._pair(precedent.created, Precedent((), played.world.events).created, edited=edited)
        return played

    def drop(self, old: Happening) -> None:
        """Without a renaming, later commands go by the name that it replaced."""
        self._pair(Precedent((), old.events).created, {}, edited=False)

    def respells(self, move: Move, source: Source) -> bool:
        """Whether the move's command holds a name that the amendment has corrected."""
        return bool(self._new_names) and self.respelt(move, source)[0] != codec.command_in(move)

    def former_actor(self, actor: str) -> str:
        return self._former.get(actor, actor)

    def round_on_record(self, slot: Slot, first: int, bout: str) -> RecordedSlot | None:
        was = (s for s, new in self._new_names.items() if new == bout and s in self.created)
        bout = next((self.created[stream].subject() for stream in was), bout)
        part = self._part_of(bout, self._position)
        key = self.former_actor(slot.actor), part, slot.round, slot.purpose, first, self._reroll
        found = self._rounds.get(key)
        return found if found and not found.taken and self._takes(found) else None

    def is_promised(self, turn: int, slot: Slot) -> bool:
        return self._promised.get((turn, slot), (-1, 0)) >= self._position

    def _play(
        self,
        command: Command[Any],
        source: Source,
        position: Position,
        line: str,
        reroll: int,
        precedent: Precedent,
    ) -> Played[Any]:
        self._position, self._reroll, precedent.surroundings = position, reroll, self
        move = (self._number, position)
        return play_move(command, source, self._secret, move, line, reroll, precedent)

    def _pair(self, old: Mapping[str, AnyEvent], new: Mapping[str, AnyEvent], edited: bool) -> None:
        """What a move now creates in place of something else is that thing, by another name."""
        given = [event for event in new.values() if isinstance(event, AliasMade)]
        for stream, event in old.items():
            if isinstance(event, AliasMade) and stream not in new:  # the renaming is changed
                name = next((one.new for one in given if one.home == event.home), event.old)
                self._new_names[stream.removeprefix(ALIAS_PREFIX)] = name
        bouts = {one.bout for one in installed()}
        for kind in {event.aggregate for event in old.values()}:
            if kind.kind in bouts or (edited and kind.renamable):
                gone = [s for s, event in old.items() if event.aggregate is kind and s not in new]
                come = [s for s, event in new.items() if event.aggregate is kind and s not in old]
                if len(gone) == len(come):
                    for before, after in zip(gone, come, strict=True):
                        self._new_names[before] = new[after].subject()
                        self._former[after] = before

    def respelt(self, move: Move, source: Source) -> tuple[Command[Any], str]:
        command = codec.command_in(move)
        names = {
            stream.partition("/")[2]: name
            for stream, name in self._new_names.items()
            if stream in move.reads + move.writes
            # A player's orders are only kept, so they have read nothing yet.
            or (isinstance(command, PlayerCommand) and _is_unambiguous(stream, source))
        }
        if not names or (respelt := with_names(command, names)) == command:
            return command, move.line
        with suppress(KronikaError):  # the library's lines are not in the command language
            return respelt, join_words(with_names(tuple(split_line(move.line)), names))
        return respelt, repr(respelt)


def _is_unambiguous(stream: str, source: Source) -> bool:
    key = stream.partition("/")[2]
    kinds = (name for name, kind in AGGREGATES.items() if not kind.always_exists)
    return not any(source.load(f"{kind}/{key}") for kind in kinds)


def with_names(value: Any, names: Mapping[str, str]) -> Any:
    """A command, or a part of one, with other names for those whose keys are listed."""
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.asdict(value).items()
        changed = {key: with_names(item, names) for key, item in fields if key not in _NO_NAMES}
        return msgspec.structs.replace(value, **changed)
    if isinstance(value, dict):
        return {k: item if k in _NO_NAMES else with_names(item, names) for k, item in value.items()}
    if isinstance(value, tuple | list):
        return type(value)(with_names(item, names) for item in value)
    if type(value) is str:
        return "".join(names.get(fold(part), part) for part in re.split("([+:=])", value))
    return value
