"""What a rule set keeps in the log: aggregates, and the events that they are folded from."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct, structs

from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.core.visibility import DISPUTANTS, Knowable

AGGREGATES: dict[str, type["Aggregate"]] = {}
TOPICS: dict[str, type["Stored"]] = {}
Upcaster = Callable[[dict[str, Any]], dict[str, Any]]
# A retired topic, mapped to the topic that succeeds it and the function that reshapes its fields.
UPCASTERS: dict[str, tuple[str, Upcaster]] = {}


# A frozen value cannot hold itself, so the cycle collector need not walk the millions of a replay.
class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """A part of an event, a command or a result."""


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A part of an aggregate."""


class Aggregate(Part, Knowable, frozen=True):
    """The state of one named thing: the fold of its stream's live events."""

    kind: ClassVar[str] = ""
    noun: ClassVar[str] = ""  # what people call one, marked with `N_`
    # The fields that `diff` and sheets show, each with its `N_` name, if the projections have none.
    labels: ClassVar[tuple[tuple[str, str], ...]] = ()
    unknown: ClassVar[str] = "unknown-name"
    always_exists: ClassVar[bool] = False  # with its defaults, before any event
    # An untracked aggregate is bookkeeping whose events commute. No operation depends on
    # another through it, so no outcome may either, and the digest leaves it out.
    tracked: ClassVar[bool] = True
    # Whether a turn is planned with it, so that the audit lists a change made after the nonce.
    planned: ClassVar[bool] = False
    # Whether it is the same thing under another name, which a hex under another label is not.
    renamable: ClassVar[bool] = False
    # For kept corrections: the field that its `Payment`s change, the counts that address its dice
    # and so may never fall, and the fields that later play may overwrite without a conflict.
    purse: ClassVar[str] = ""
    counters: ClassVar[tuple[str, ...]] = ()
    passing: ClassVar[tuple[str, ...]] = ()
    # The renamable kind whose name its own begins with, as a kingdom's begins that of its orders.
    named_after: ClassVar[str] = ""
    # Renamable kinds, each with the fields, here or in its parts, that hold such a thing's name.
    holds_names: ClassVar[tuple[tuple[str, str], ...]] = ()

    name: str

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in cls.__dict__:
            _define(AGGREGATES, cls.kind, cls)
            if "name" in cls.known_to.owners and not cls.renamable:
                cls.named_after = "kingdom"

    @classmethod
    def blank(cls, name: str) -> Self | None:
        """The state before any event, for things that exist without being created."""
        return cls(name) if cls.always_exists else None

    @classmethod
    @lru_cache(maxsize=1 << 16)
    def stream(cls, name: str) -> str:
        return f"{cls.kind}/{fold(name)}"

    @classmethod
    def rekeyed(cls, key: str, first: Callable[[str], str]) -> str:
        """Its key, with the key that `first` gives for whatever it is `named_after`."""
        owner = key.replace(":", "+").partition("+")[0]
        return first(owner) + key.removeprefix(owner)

    @classmethod
    def title(cls, name: str, entered: Callable[[str], str]) -> str:
        """Such as "kingdom Aldor". `entered` gives any stream's name as it was entered."""
        return f"{_(cls.noun) or cls.kind} {name}"

    def renamings(self) -> dict[tuple[str, str], str]:
        """Its former names, each with its kind, and the name that has taken their place."""
        return {(self.kind, old): self.name for old in getattr(self, "former_names", ())}

    def is_empty(self) -> bool:
        """Whether nothing is left here that bears on the game, so that the digest skips it."""
        return self == self.blank(self.name)

    @property
    def gone(self) -> bool:
        """Whether it has left play, so that nothing `Incidental` befalls it."""
        return False

    def is_spent(self) -> bool:
        """Whether no rule has anything left to do with it, so that `World.in_play` skips it."""
        return self.gone or self.is_empty()

    def fit_for_play(self, published: Self) -> Self:
        """This corrected state, with whatever later play needs of the published one to use it."""
        return self

    def instructions(self) -> Iterable["Instruction"] | None:
        """For orders: what a later command is to carry out, each as a `World.priced` part."""
        return None


def is_in_play(state: Aggregate | None) -> bool:
    return state is not None and not state.is_spent()


class Instruction(NamedTuple):
    """One line of a player's orders."""

    origin: object  # as it is given to `World.priced`
    text: str
    meaning: object | None  # equal for two that ask the same; None if only its text is known


A = TypeVar("A", bound=Aggregate)


class Stored(Value, frozen=True):
    """Anything kept in the log, under a stable, versioned topic such as `army.recruited.1`."""

    topic: ClassVar[str]
    # Its retired topics, each with a function from those fields, and nothing else, to today's.
    formerly: ClassVar[tuple[tuple[str, Upcaster], ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "topic" in cls.__dict__:
            _define(TOPICS, cls.topic, cls)
            for retired, upcaster in cls.__dict__.get("formerly", ()):
                _define(UPCASTERS, retired, (cls.topic, upcaster))


class Place(NamedTuple):
    """Where in a fight, a clash or a battle an event happened."""

    bout: str | None = None
    round: int = 0
    engagement: int = 0  # where a bout has several at once, each with its own rounds


class Event(Stored, Knowable, Generic[A], frozen=True):
    """A fact about one aggregate. Folding it never rolls and never consults a rule."""

    aggregate: ClassVar[type[Aggregate]]
    subject_field: ClassVar[str]  # the one that holds its aggregate's name
    bout_fields: ClassVar[str] = ""  # those that hold its `Place`, in order, as far as it has one
    is_fact: ClassVar[bool] = True  # and not a note on how the dice were numbered

    def subject(self) -> str:
        """The name of the aggregate whose stream holds this event."""
        name: str = getattr(self, self.subject_field)
        return name

    def begin(self) -> A:
        """The state that this event creates. Only a stream's first event is asked."""
        blank: Any = self.aggregate.blank(self.subject())
        if blank is None:
            raise LookupError(f"{self.topic} came before {self.subject()!r} existed")
        return self.evolve(blank)

    def evolve(self, state: A, /) -> A:
        return state

    def creates(self) -> bool:
        return type(self).begin is not Event.begin

    def evolve_corrected(self, state: A, /) -> A:
        """What it does to a corrected state. One that holds a running total adds its difference."""
        return self.evolve(state)

    def without_wording(self) -> Self:
        """What two runs must agree on, for the rare event with a message or a serial number."""
        return self

    def place_in_bout(self) -> Place:
        return Place(*(getattr(self, field) for field in self.bout_fields.split()))

    def in_bout(self) -> str:
        return self.place_in_bout().bout or ""

    def stream(self) -> str:
        """By the name that it holds. For a thing that was renamed, `aliases.home` leads on."""
        return self.aggregate.stream(self.subject())

    def fold_into(self, state: A | None) -> A:
        return self.begin() if state is None else self.evolve(state)


class RoundPlay(Event[A], frozen=True):
    """Part of a round's play, and no arrangement made between two. So is every `Roll` in a bout."""

    subject_field = "bout"
    bout_fields = "bout round"
    known_to = DISPUTANTS


class Override(Event[A], frozen=True):
    """Mixed into an event by which the game master overrules the rules: the audit lists it."""


class Incidental(Event[A], frozen=True):
    """Mixed into an event that only befalls a thing, so a kept correction may still remove it."""


class Derived(Incidental[A], frozen=True):
    """Mixed into an event that only spells out the state: a kept correction works it out again."""

    def is_derived(self) -> bool:
        return True


class Payment(Event[A], frozen=True):
    """Mixed into an event that changes a `purse`: a kept correction reckons it again."""

    def paid_in(self) -> int:
        """Negative for what is paid out."""
        raise NotImplementedError

    def item(self) -> tuple[str, str, str]:
        """Its cause, the name of what it is for, and the game master's reason."""
        raise NotImplementedError

    def turns(self, turn: int) -> tuple[int, int]:
        """The first and the last turn that it is for, if it is made in this one."""
        return turn, turn


AnyEvent = Event[Any]


def same_facts(some: Iterable[AnyEvent], others: Iterable[AnyEvent]) -> bool:
    facts = ([e.without_wording() for e in side if e.is_fact] for side in (some, others))
    return next(facts) == next(facts)


def without_defaults(value: Any, *, tags: bool = False) -> Any:
    """So that a field added in a later release keeps old digests.

    msgspec's own `omit_defaults` compares by identity, and so depends on where a value came from.
    Digests have no `tags`, but a union's member cannot be read back without its own.
    """
    if isinstance(value, Struct):
        fields = ((name, getattr(value, name), default) for name, default in _defaults(type(value)))
        given = {name: item for name, item, default in fields if item != default}
        if tags and (field := value.__struct_config__.tag_field):
            given[field] = value.__struct_config__.tag
        value = given
    if isinstance(value, tuple | list):
        return [without_defaults(item, tags=tags) for item in value]
    if isinstance(value, dict):
        return {key: without_defaults(item, tags=tags) for key, item in value.items()}
    return value


@cache
def _defaults(kind: type[Struct]) -> list[tuple[str, Any]]:
    fields = structs.fields(kind)
    return [
        (f.name, f.default_factory() if callable(f.default_factory) else f.default) for f in fields
    ]


_T = TypeVar("_T")


def _define(registry: dict[str, _T], key: str, entry: _T) -> None:
    if registry.setdefault(key, entry) is not entry:
        raise TypeError(f"{key} is defined twice")
