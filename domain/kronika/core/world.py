"""All that a command can see and do: read aggregates, throw dice, emit events.

A world only collects. Nothing reaches the log until the command has returned, so a refusal at
any point leaves no trace.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from msgspec.structs import replace

from kronika.core.aliases import first_stream, home
from kronika.core.calendar import CALENDAR, Calendar
from kronika.core.dice import Dice, Slot, Throw, as_read, check_faces
from kronika.core.errors import KronikaError, Refusal
from kronika.core.model import A, Aggregate, AnyEvent
from kronika.core.names import in_counting_order, numbered_names, suggestion
from kronika.core.open_bouts import Register
from kronika.core.rules import HouseRule, Setting

T = TypeVar("T")


class Source(Protocol):
    """The campaign's state at one moment."""

    def load(self, stream: str) -> Aggregate | None: ...

    def streams(self, kind: str, *, in_play: bool = False) -> Sequence[str]:
        """Every stream of this kind that may have a state, or one that is `in_play`."""


class NamesOnRecord(NamedTuple):
    """For a command that is decided again: the events that created things, by their streams.

    Later commands have stored those names. So a name that the program makes up stays with its
    thing, and nothing that an amendment brings about is given it.
    """

    own: Mapping[str, AnyEvent] = {}  # when this command was last decided
    every: Mapping[str, AnyEvent] = {}  # in all that is being decided again


class World:
    def __init__(self, source: Source, dice: Dice | None = None, viewer: str | None = None) -> None:
        self.source = source
        self.on_record = NamesOnRecord()
        self.viewer = viewer  # the kingdom whose knowledge `source` is cut down to, if any
        self.reads: set[str] = set()
        self.written: dict[str, Aggregate | None] = {}  # None if a correction removed it
        self.events: list[AnyEvent] = []
        self.steps: list[int] = []  # the step of each event
        self.homes: list[str] = []  # and its stream
        self.notes: list[str] = []
        # How many events and notes came before the program's first roll, if it has rolled.
        self.before_dice: tuple[int, int] | None = None
        # While a kept correction is reckoned: the rolls that stand. No purse then runs dry.
        self.stood: Mapping[Slot, AnyEvent] | None = None
        # Nobody will see the result of what is being decided, so only its events must be right.
        self.events_only = False
        self.run_part: Callable[[Callable[[World], object], object], None] | None = None
        # What the command has been told about parts that its phases play, such as a battle's round.
        self.given: list[object] = []
        self.unheeded: dict[tuple[str, int], KronikaError] = {}  # by bout and round
        self._dice = dice
        self._step = 0
        self._rules: dict[str, tuple[Setting, Any]] = {}
        self._thrown: set[tuple[Slot, int]] = set()

    def find(self, kind: type[A], name: str) -> A | None:
        """Look a thing up. Finding nothing is a dependency too."""
        stream = kind.stream(name)
        if kind.tracked:
            self.reads.add(stream)
        found: Any = self._load(stream)
        if found is None and (first := self.home(stream)) != stream:
            self.reads.add(first)
            found = self._load(first)
        thing: A | None = found or kind.blank(name)
        return thing

    def home(self, stream: str) -> str:
        """The stream that holds what this one names: another, if that is a later name."""
        return home(self._load, stream)

    def is_same(self, kind: type[Aggregate], one: str, other: str) -> bool:
        """Whether two names are of one thing. Nothing is read."""
        return len({first_stream(self._load, kind.stream(name)) for name in (one, other)}) == 1

    def present_name(self, kind: type[Aggregate], name: str) -> str:
        """What a thing is now called. A name of nothing stays as it is, and nothing is read."""
        found = self.peek(kind.stream(name))
        return found.name if found else name

    def get(self, kind: type[A], name: str) -> A:
        found = self.find(kind, name)
        if found is None:
            names = sorted((thing.name for thing in self._every(kind)), key=in_counting_order)
            raise Refusal.of(kind.unknown, suggestion(name, names), name=name)
        return found

    def every(self, kind: type[A]) -> list[A]:
        """All things of a kind, by key. The command then depends on every change to that kind."""
        self.reads.add(f"{kind.kind}/*")
        return self._every(kind)

    def in_play(self, kind: type[A]) -> list[A]:
        """As `every`, without those that are spent. It costs nothing for them."""
        self.reads.add(f"{kind.kind}/*")
        return [thing for thing in self._every(kind, in_play=True) if not thing.is_spent()]

    def under_way(self, kind: type[A]) -> list[A]:
        """The things that `Opened` registered. For `Command.resolve` and queries only."""
        found = (self.find(kind, name) for name in self.get(Register, kind.kind).open)
        return [thing for thing in found if thing is not None]

    def numbered_name(self, kind: type[Aggregate], stem: str, first: int) -> str:
        """A free name for a new fight or battle: the stem, and a number from `first` on."""
        own, every = self.on_record
        kept = (event.subject() for event in own.values() if event.aggregate is kind)
        return next(
            name
            for name in numbered_names(stem, first, kept)
            if (kind.stream(name) in own or kind.stream(name) not in every)
            and self.find(kind, name) is None
        )

    def rule(self, rule: HouseRule[T]) -> T:
        """A house rule's value as it now stands."""
        self.reads.add(stream := Setting.stream(rule.id))
        setting: Any = self._load(stream)
        if setting is None or setting.value is None:
            return rule.default
        if rule.id not in self._rules or self._rules[rule.id][0] is not setting:
            self._rules[rule.id] = setting, rule.parse(setting.value)
        value: T = self._rules[rule.id][1]
        return value

    @property
    def turn(self) -> int:
        """Reading it makes the command depend on the last turn's end."""
        return self.get(Calendar, CALENDAR).turn

    def throw(
        self,
        roller: str,
        slot: Slot,
        sides: int,
        count: int = 1,
        typed: Sequence[int] | None = None,
        first: int = 0,
    ) -> Throw:
        """Take the typed faces, or roll. Put the result in a `Roll` event's `throw` field."""
        if self._dice is None:
            raise TypeError("only a command can throw dice")
        if typed is not None:
            check_faces(roller, typed, sides, count)
            typed = [as_read(face, sides) for face in typed]
        elif self.before_dice is None:
            self.before_dice = len(self.events), len(self.notes)
        if (actor := self.home(slot.actor)) != slot.actor:
            slot = replace(slot, actor=actor)
        places = {(slot, index) for index in range(first, first + count)}
        if not self._thrown.isdisjoint(places):
            raise ValueError(f"{slot} was thrown twice, and would repeat its faces")
        self._thrown |= places
        dice = [
            self._dice.die(slot, first + index, sides, None if typed is None else typed[index])
            for index in range(count)
        ]
        faces = tuple(face for face, _source in dice)
        sources = tuple(source for _face, source in dice)
        return Throw(roller, slot, sides, faces, sources, first, self._dice.reroll)

    def emit(self, event: AnyEvent) -> None:
        """Record a fact. Later reads in this command see its effect."""
        stream = self.home(event.stream())
        self.written[stream] = event.fold_into(self._load(stream))
        self.events.append(event)
        self.steps.append(self._step)
        self.homes.append(stream)

    def priced(self, work: Callable[["World"], object], origin: object = None) -> None:
        """Do a part of an `in_parts` command that a kept correction may run again on its own.

        `origin` is that of the `Instruction` which it carries out, if any.
        """
        if self.run_part:
            self.run_part(work, origin)
        else:
            work(self)

    def next_step(self) -> None:
        """Begin a part of this command that can be disputed alone, such as a battle's round."""
        if self.steps and self.steps[-1] == self._step:
            self._step += 1

    def note(self, text: str) -> None:
        """Tell the user something that is no part of the record, such as a warning."""
        if text not in self.notes:
            self.notes.append(text)

    def scratch(self, hides: Callable[[Aggregate], bool] | None = None) -> "World":
        """A world to try a command on: it has no dice, and writes nothing here unless adopted.

        What it reads counts as read here. What `hides` accepts does not exist in it.
        """
        trial = World(_Layer(self, hides), viewer=self.viewer)
        trial.reads, trial._rules, trial.on_record = self.reads, self._rules, self.on_record
        trial.stood, trial.events_only = self.stood, self.events_only
        return trial

    def adopt(self, trial: "World") -> None:
        """Keep the events of a scratch world."""
        for event in trial.events:
            self.emit(event)

    def peek(self, stream: str) -> Aggregate | None:
        """A stream's state, without depending on it. No outcome may follow from it."""
        return self._load(self.home(stream))

    def _load(self, stream: str) -> Aggregate | None:
        return self.written[stream] if stream in self.written else self.source.load(stream)

    def _every(self, kind: type[A], *, in_play: bool = False) -> list[A]:
        prefix = f"{kind.kind}/"
        fresh = (stream for stream in self.written if stream.startswith(prefix))
        stored = self.source.streams(kind.kind, in_play=in_play)
        states = map(self._load, sorted({*stored, *fresh}))
        return [cast("A", state) for state in states if state is not None]


class _Layer:
    """A world as it now stands, as the source of another."""

    def __init__(self, below: World, hides: Callable[[Aggregate], bool] | None) -> None:
        self._below = below
        self._hides = hides

    def load(self, stream: str) -> Aggregate | None:
        state = self._below._load(stream)
        return None if state and self._hides and self._hides(state) else state

    def streams(self, kind: str, *, in_play: bool = False) -> Sequence[str]:
        fresh = (stream for stream in self._below.written if stream.startswith(f"{kind}/"))
        return [*self._below.source.streams(kind, in_play=in_play), *fresh]
