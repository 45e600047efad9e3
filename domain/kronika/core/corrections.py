"""What a kept correction stores: the corrected command, and the difference that it makes."""

from collections.abc import Iterable, Iterator
from functools import cache
from pkgutil import resolve_name
from typing import Any, ClassVar, Literal, Protocol, Self

import msgspec

from kronika.core.aliases import Alias
from kronika.core.calendar import Calendar, TurnSet
from kronika.core.dice import Roll, SpentSlots, Throw
from kronika.core.errors import Refusal
from kronika.core.model import (
    AGGREGATES,
    A,
    Aggregate,
    AnyEvent,
    Event,
    Payment,
    Value,
    without_defaults,
)
from kronika.core.names import fold
from kronika.core.renaming import Rename
from kronika.core.requests import Command
from kronika.core.ruleset import installed, load_definitions
from kronika.core.visibility import GAME_MASTER
from kronika.core.world import World


class Adjustment(Value, frozen=True):
    """One item of what a correction adds to a purse, or takes from it."""

    kind: str  # of the aggregate that has the purse
    name: str
    cause: str  # these three are those of the payments that were reckoned again
    about: str
    reason: str
    amount: int
    first_turn: int
    last_turn: int

    @classmethod
    def of(cls, payment: Payment[Any], turn: int, sign: int = 1) -> Self:
        item, amount = payment.item(), sign * payment.paid_in()
        return cls(payment.aggregate.kind, payment.subject(), *item, amount, *payment.turns(turn))


ConflictKind = Literal[
    "used",  # the correction would take a thing away, but later play used it, so it stays
    "overwritten",  # later play gave a corrected field a value of its own
    "impossible",  # a later command or order could not have been given, and stands all the same
    "failed",  # a line that the correction adds to a player's orders could not be carried out
]


class Conflict(Value, frozen=True):
    """Where later play contradicts a correction. Later play wins."""

    what: ConflictKind
    operation: int  # of that later play
    turn: int
    line: str  # its command, or the line of a player's orders
    kind: str = ""  # with `name`, the thing that it is about
    name: str = ""
    field: str = ""
    payer: str = ""
    worth: int | None = None  # what the payer would have gained, had the correction won
    count: int = 1  # how often later play met the same obstacle
    reason: str = ""  # in the reader's language, so it is not stored


class Change(Value, frozen=True):
    """One value of a thing. Each side holds that value, or nothing where it is the default."""

    path: tuple[str, ...]  # empty for the thing itself
    before: tuple[Any, ...]
    after: tuple[Any, ...]


class Restated(Event[Any], frozen=True):
    """A thing of any kind becomes what a correction makes it. Its purse is left to payments."""

    topic = "correction.restated.1"
    aggregate = Aggregate
    known_to = GAME_MASTER  # a rule set's `Keeper` tells its owner
    subject_field = "name"

    kind: str
    key: str
    name: str
    changes: tuple[Change, ...]

    @classmethod
    def between(cls, stream: str, old: Aggregate | None, new: Aggregate | None) -> Self | None:
        if (thing := new or old) is None:
            return None
        blank = thing.blank(thing.name)
        changes = tuple(_changes((), _plain(old or blank), _plain(new or blank)))
        return cls(thing.kind, stream.partition("/")[2], thing.name, changes) if changes else None

    @property
    def removes(self) -> bool:
        return not self.changes[0].path and not self.changes[0].after

    def stream(self) -> str:
        return f"{self.kind}/{fold(self.key)}"

    def creates(self) -> bool:
        return False  # it may only bring back what another event created

    def begin(self) -> Any:
        return self.evolve(None)

    def evolve(self, state: Any, /) -> Any:
        kind = kind_named(self.kind)
        fields = _plain(state or kind.blank(self.name))
        for change in self.changes:
            fields = _changed(fields, change.path, change)
        if not fields:
            return None
        purse = {kind.purse: getattr(state, kind.purse)} if state and kind.purse else {}
        return msgspec.convert(fields[0] | purse, kind, str_keys=True)

    def fits(self, state: Aggregate | None) -> bool:
        """Whether the thing is, in all that this changes, as it was when this was worked out."""
        kind = kind_named(self.kind)
        if not kind.tracked or kind is Alias:  # a reader of the past knows later names already
            return True
        fields = _plain(state or kind.blank(self.name))
        return all(_at(fields, change.path) == change.before for change in self.changes)


def kind_named(kind: str) -> type[Aggregate]:
    if kind not in AGGREGATES:
        load_definitions()
    return AGGREGATES[kind]


def _plain(state: Aggregate | None) -> tuple[Any, ...]:
    if state is None:
        return ()
    fields = msgspec.json.decode(msgspec.json.encode(without_defaults(state, tags=True)))
    fields.pop(state.purse, None)
    return (fields,)


def _at(value: tuple[Any, ...], path: tuple[str, ...]) -> tuple[Any, ...]:
    for key in path:
        if not value or not isinstance(value[0], dict):
            return (None, None)  # what would hold it is gone, which fits nothing
        value = (value[0][key],) if key in value[0] else ()
    return value


def _changes(path: tuple[str, ...], old: tuple[Any, ...], new: tuple[Any, ...]) -> Iterator[Change]:
    if old == new:
        return
    if old and new and isinstance(old[0], dict) and isinstance(new[0], dict):
        for key in sorted(old[0] | new[0]):
            yield from _changes((*path, key), _at(old, (key,)), _at(new, (key,)))
    else:
        yield Change(path, old, new)


def _changed(value: tuple[Any, ...], path: tuple[str, ...], change: Change) -> tuple[Any, ...]:
    if path:
        fields, key = dict(value[0]) if value else {}, path[0]
        part = _changed(_at((fields,), (key,)), path[1:], change)
        fields.pop(key, None)
        return (dict(sorted([*fields.items(), *((key, one) for one in part)])),)
    if value != change.before and isinstance((value + change.before)[0], list):
        # An untracked list may have changed since, as its events commute.
        lists: list[Any] = [(*side, [])[0] for side in (value, change.before, change.after)]
        now, old, new = lists
        kept = [item for item in now if item in new or item not in old]
        return (kept + [item for item in new if item not in old and item not in kept],)
    return change.after


class Sides(Protocol):
    """The published state and the corrected one, at one moment of a reckoning."""

    @property
    def published(self) -> World: ...

    @property
    def corrected(self) -> World: ...

    def apart(self, kind: type[A]) -> list[tuple[A | None, A | None]]:
        """Each thing of a kind that differs, as published and as corrected."""

    def put(self, state: Aggregate) -> None:
        """Change the corrected state."""

    def overrule(self, state: Aggregate, *about: str) -> None:
        """The same, as a conflict. What the correction paid for it, or for `about`, is void."""


class Keeper:
    """A rule set's part in a kept correction. Its manifest's `keeper` names a subclass."""

    def reconcile(self, sides: Sides) -> None:
        """After each command: make corrected things agree, where two record the same fact."""

    def book(self, world: World, adjustment: Adjustment, *, held: bool) -> None:
        """Emit the payment for an adjustment, if the purse is of this rule set."""

    def announce(
        self, world: World, old: Aggregate | None, new: Aggregate | None, *, held: bool
    ) -> None:
        """Emit what SQL views and players should learn of a thing that is restated."""

    def unfounded(self, sides: Sides, origin: object) -> str:
        """A standing instruction's words, if it was carried out though the correction ends it."""
        return ""

    def why_failed(self, origin: object, events: Iterable[AnyEvent]) -> str:
        """What these events say against an `Instruction` that was not carried out."""
        return ""


@cache
def keepers() -> tuple[Keeper, ...]:
    return tuple(resolve_name(one.keeper)() for one in installed() if one.keeper)


class NewName(Value, frozen=True):
    kind: str
    old: str
    new: str


class Correction(Value, frozen=True):
    """What should have been played. The log keeps what was."""

    position: tuple[int, int]
    target: int  # the operation that was amended
    turn: int
    old_line: str | None  # None for an insertion
    new_line: str | None  # None for a removal
    topic: str = ""  # with `command`, unless it is a removal or was played again on record
    command: Any = None
    throws: tuple[Throw, ...] = ()
    # If play was decided again on record: where that ends, and `KeepAsPublished` stands.
    held_at: tuple[int, int] | None = None
    names: tuple[NewName, ...] = ()  # which `command` leaves as they were published
    reroll: int = 0  # for an insertion whose slots published play has filled


class UnrecordedRoll(Value, frozen=True):
    """An event with dice that only the corrected past has. The event says who may know of them."""

    position: tuple[int, int]
    turn: int
    throw: Throw
    topic: str
    event: Any


class ThrowBooked(Roll[SpentSlots], frozen=True):
    """Dice that only a kept correction threw. They count with the turn that books it."""

    topic = "correction.thrown.1"
    aggregate = SpentSlots
    known_to = GAME_MASTER

    turn: int  # whose secret rolled them
    throw: Throw

    def subject(self) -> str:
        return f"{self.turn}:{self.throw.slot.actor}"

    def evolve(self, state: SpentSlots, /) -> SpentSlots:
        return state


class _Restatement(Command[None], frozen=True):
    held: ClassVar[bool]

    restated: tuple[Restated, ...]
    adjustments: tuple[Adjustment, ...]

    def decide(self, world: World) -> None:
        old = [world.peek(one.stream()) for one in self.restated]
        for one, state in zip(self.restated, old, strict=True):
            if not one.fits(state):
                raise Refusal.of("correction-outdated", name=one.name)
            if one.kind == Calendar.kind:
                # A turn that came twice would mix two turns' ledgers, reports and dice.
                if (turn := one.fold_into(state).turn) < world.turn:
                    raise Refusal.of("kept-turn-back", turn=turn)
                world.emit(TurnSet(turn))
            elif not one.removes:
                world.emit(one)
        for keeper in keepers():
            for adjustment in self.adjustments:
                keeper.book(world, adjustment, held=self.held)
            for one, state in zip(self.restated, old, strict=True):
                new = None if one.removes else world.peek(one.stream())
                keeper.announce(world, state, new, held=self.held)
        for one in self.restated:
            if one.removes:
                world.emit(one)


class KeepAsPublished(_Restatement, frozen=True):
    """After play that `amend --keep-from` decided again, return to what later play began from."""

    topic = "correction.hold.1"
    held = True


class BookCorrection(_Restatement, frozen=True):
    """Carry the difference that a kept amendment makes into the present. Only `amend` gives it."""

    topic = "correction.book.1"
    held = False

    correction: Correction
    conflicts: tuple[Conflict, ...]
    rests_on: tuple[str, ...]  # the streams that the difference was worked out from
    names: tuple[NewName, ...] = ()  # given today
    rolls: tuple[UnrecordedRoll, ...] = ()

    def decide(self, world: World) -> None:
        world.reads.update(self.rests_on)
        super().decide(world)
        for roll in self.rolls:
            world.emit(ThrowBooked(roll.turn, roll.throw))
        for one in self.names:
            Rename.of(one.kind, one.old, one.new).decide(world)


# The topics of the moves that a kept amendment adds.
KEEPING = (BookCorrection.topic, KeepAsPublished.topic)
