"""Giving a thing a new name, in whatever game."""

from collections.abc import Iterable
from typing import ClassVar

from kronika.core.aliases import Alias, AliasMade, NameFollowed, with_new_name
from kronika.core.errors import Refusal, at_fault
from kronika.core.model import AGGREGATES, Aggregate, AnyEvent, Value
from kronika.core.names import fold, new_name
from kronika.core.requests import Command
from kronika.core.ruleset import load_definitions
from kronika.core.world import World


class Renamed(Value, frozen=True):
    kind: str
    name: str
    former_name: str


class Rename(Command[Renamed], frozen=True):
    """The command that gives a new name to a thing of one `renamable` kind."""

    kind: ClassVar[str]

    name: str
    new: str

    @classmethod
    def of(cls, kind: str, name: str, new: str) -> "Rename":
        load_definitions()
        return next(one for one in cls.__subclasses__() if one.kind == kind)(name, new)


def check_unused(name: str, holder: str | None, code: str) -> None:
    """Refuse a name that `holder` has, with the error `code`, or that he has had."""
    if holder is not None and fold(holder) != fold(name):
        raise Refusal.of("former-name", name=name, holder=holder)
    if holder is not None:
        raise Refusal.of(code, name=holder)


@at_fault("new")
def checked_name(world: World, thing: Aggregate, wanted: str) -> str:
    """A thing may take back a name that it had, but none that another has or had."""
    if (name := new_name(wanted)) == thing.name:
        raise Refusal.of("same-name", name=name)
    if (other := world.find(type(thing), name)) and other.name != thing.name:
        code = "name-taken" if fold(other.name) == fold(name) else "former-name"
        raise Refusal.of(code, name=name, holder=other.name)
    return name


def rename(
    world: World, thing: Aggregate, new: str, event: AnyEvent, holders: Iterable[Aggregate | None]
) -> Renamed:
    """Emit the thing's own `event`, and have the `holders` of its name follow."""
    kind, old, stream = thing.kind, thing.name, world.home(thing.stream(thing.name))
    holders = list(holders)
    make_alias(world, AliasMade(kind, old, new, stream))
    world.emit(event)
    for place in dict.fromkeys(world.home(one.stream(one.name)) for one in holders if one):
        if (holder := world.peek(place)) and with_new_name(holder, kind, old, new) != holder:
            world.emit(NameFollowed(kind, old, new, place))
    return Renamed(kind, new, old)


def make_alias(world: World, event: AliasMade) -> None:
    if (alias := world.find(Alias, event.subject())) is None or alias.foreseen:
        world.emit(event)


def every_holder(world: World, kind: str) -> list[Aggregate]:
    """All in play that may hold such a name. The command then depends on all of it."""
    load_definitions()
    kinds = (one for _id, one in sorted(AGGREGATES.items()) if kind in dict(one.holds_names))
    return [state for one in kinds for state in world.every(one) if not state.is_empty()]
