"""The four kinds of thing that a rule set defines: aggregates, events, commands and queries."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct

from kronika.core.names import fold
from kronika.core.text import N_

if TYPE_CHECKING:
    from kronika.core.world import World

AGGREGATES: dict[str, type["Aggregate"]] = {}
TOPICS: dict[str, type["Stored"]] = {}


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of an event, a command or a result."""


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of an aggregate."""


class Aggregate(Part, frozen=True):
    """The state of one named thing: the fold of its stream's live events."""

    kind: ClassVar[str]
    unknown: ClassVar[str] = N_("Nothing is named {name}.")
    # An untracked aggregate is bookkeeping whose events commute. No operation depends on
    # another through it, so no outcome may either, and the digest leaves it out.
    tracked: ClassVar[bool] = True

    name: str

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in cls.__dict__:
            _register(AGGREGATES, cls.kind, cls)

    @classmethod
    def blank(cls, name: str) -> Self | None:
        """The state before any event, for things that exist without being created."""
        return None

    @classmethod
    def stream(cls, name: str) -> str:
        return f"{cls.kind}/{fold(name)}"

    def is_empty(self) -> bool:
        """Whether nothing is left here that bears on the game, so that the digest skips it."""
        return self == self.blank(self.name)


A = TypeVar("A", bound=Aggregate)
R_co = TypeVar("R_co", covariant=True)


class Stored(Value, frozen=True):
    """Anything kept in the log, under a stable, versioned topic such as `army.recruited.1`."""

    topic: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "topic" in cls.__dict__:
            _register(TOPICS, cls.topic, cls)


class Event(Stored, Generic[A], frozen=True):
    """A fact about one aggregate. Folding it never rolls and never consults a rule."""

    aggregate: ClassVar[type[Aggregate]]

    def subject(self) -> str:
        """The name of the aggregate whose stream holds this event."""
        raise NotImplementedError

    def begin(self) -> A:
        """The state that this event creates. Only a stream's first event is asked."""
        blank: Any = self.aggregate.blank(self.subject())
        if blank is None:
            raise LookupError(f"{self.topic} came before {self.subject()!r} existed")
        return self.evolve(blank)

    def evolve(self, state: A, /) -> A:
        return state

    def without_wording(self) -> Self:
        """What two releases must agree on, for the rare event that quotes a message."""
        return self

    def stream(self) -> str:
        return self.aggregate.stream(self.subject())

    def fold_into(self, state: A | None) -> A:
        return self.begin() if state is None else self.evolve(state)


AnyEvent = Event[Any]


def same_facts(some: Iterable[AnyEvent], others: Iterable[AnyEvent]) -> bool:
    return [e.without_wording() for e in some] == [e.without_wording() for e in others]


class Command(Stored, Generic[R_co], frozen=True):
    """A request to change the campaign. It is stored, so that an amendment can run it again."""

    def resolve(self, world: "World") -> Self:
        """Replace whatever means "the current one" with a name, before the command is stored.

        What this reads is not recorded as a dependency.
        """
        return self

    def cut_short(self, rounds: int) -> Self | None:
        """For a command that plays many rounds, a step each: the same, stopping after so many."""
        return None

    def decide(self, world: "World") -> R_co:
        """Emit this command's events and return its result, or raise `Refusal`."""
        raise NotImplementedError


class Query(Value, Generic[R_co], frozen=True):
    """A question about the campaign's state at one moment."""

    def answer(self, world: "World") -> R_co:
        raise NotImplementedError


_T = TypeVar("_T")


def _register(registry: dict[str, _T], key: str, entry: _T) -> None:
    if registry.setdefault(key, entry) is not entry:
        raise TypeError(f"{key} is defined twice")
