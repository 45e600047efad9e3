"""How every name that a thing has had leads to its one stream.

A thing keeps the stream of its first name. Each later name is an `Alias` for that stream, for good.
Events hold the names of their own time, so an event's `stream()` may have to be led `home`.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from msgspec import Struct, structs

from kronika.core.model import AGGREGATES, A, Aggregate, Event, Incidental
from kronika.core.visibility import CASE_BY_CASE, GAME_MASTER

ALIAS_PREFIX = "name/"
S = TypeVar("S", bound=Struct)
Load = Callable[[str], Aggregate | None]


class Alias(Aggregate, frozen=True):
    """Named like the stream that a later name would have had, such as `army/Iron Guard`."""

    kind = "name"
    known_to = CASE_BY_CASE

    home: str
    foreseen: bool = False  # in a view of the past, where the name is yet to be given

    def is_empty(self) -> bool:
        """The thing itself lists its former names."""
        return True


class Renaming(Event[A], frozen=True):
    """Mixed into the event by which a `renamable` thing takes the name in its field `new`."""

    def names(self) -> tuple[str, str, str]:
        """The thing's kind, its old name and its new one."""
        return self.aggregate.kind, self.subject(), getattr(self, "new")  # noqa: B009

    def evolve(self, state: A, /) -> A:
        new = self.names()[2]
        former = names_after(getattr(state, "former_names"), state.name, new)  # noqa: B009
        return structs.replace(state, name=new, former_names=former)


class NameEvent(Incidental[Any], frozen=True):
    aggregate = Alias
    known_to = GAME_MASTER

    kind: str  # of the thing that is renamed
    old: str
    new: str


class AliasMade(NameEvent, frozen=True):
    topic = "name.alias-made.1"

    home: str

    def subject(self) -> str:
        return f"{self.kind}/{self.new}"

    def begin(self) -> Alias:
        return Alias(self.subject(), self.home)

    def evolve(self, state: Alias, /) -> Alias:
        return self.begin()


class NameFollowed(NameEvent, frozen=True):
    """Something that held the old name now holds the new. It lies in that holder's stream."""

    topic = "name.followed.1"

    holder: str

    def subject(self) -> str:
        return self.holder.partition("/")[2]

    def stream(self) -> str:
        return self.holder

    def evolve(self, state: Aggregate, /) -> Aggregate:
        return with_new_name(state, self.kind, self.old, self.new)


def first_stream(load: Load, stream: str) -> str:
    """The same for all names of one thing. The thing itself is not looked at."""
    alias = load(ALIAS_PREFIX + stream)
    return alias.home if isinstance(alias, Alias) else stream


def home(load: Load, stream: str) -> str:
    """The stream that holds what `stream` names."""
    prefix, _slash, key = stream.partition("/")
    kind = AGGREGATES.get(prefix)
    if kind is None or not (kind.renamable or kind.named_after) or load(stream) is not None:
        return stream
    if kind.renamable:
        first = first_stream(load, stream)
        return stream if first == stream or load(first) is None else first
    owner = f"{kind.named_after}/"
    return kind.stream(
        kind.rekeyed(key, lambda part: first_stream(load, owner + part).removeprefix(owner))
    )


def with_new_name(state: Aggregate, kind: str, old: str, new: str) -> Aggregate:
    """Changes the fields that the class lists in `holds_names`."""
    fields = dict(state.holds_names).get(kind, "")
    return structs.replace(respelt(state, fields, old, new), name=state.name)


def respelt(record: S, fields: str, old: str, new: str) -> S:
    """With the new name wherever one of these fields, at any depth, holds the old."""
    wanted = fields.split()

    def changed(value: Any, held: bool) -> Any:
        if isinstance(value, Struct):
            parts = structs.asdict(value).items()
            return structs.replace(value, **{k: changed(one, k in wanted) for k, one in parts})
        if isinstance(value, tuple):
            return tuple(changed(one, held) for one in value)
        if isinstance(value, dict):
            return {key: changed(one, held) for key, one in value.items()}
        return new if held and value == old else value

    return cast("S", changed(record, False))


def names_after(former: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    """The former names, oldest first, once `old` has given way to `new`."""
    return tuple(name for name in (*former, old) if name != new)
