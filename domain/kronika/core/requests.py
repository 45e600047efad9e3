"""What can be asked of a campaign: a command changes it, and a query reads it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct, structs

from kronika.core.errors import KronikaError
from kronika.core.model import Stored, Value
from kronika.core.world import World

R_co = TypeVar("R_co", covariant=True)
_QUOTED = ("text", "word", "value", "name", "hex")  # an error's values that the user gave


class Command(Stored, Generic[R_co], frozen=True):
    """A request to change the campaign. It is stored, so that an amendment can run it again."""

    # Whether only its `World.priced` parts are reckoned again after a kept correction.
    in_parts: ClassVar[bool] = False

    def resolve(self, world: World) -> Self:
        """Replace whatever means "the current one" with a name, before the command is stored.

        What this reads is not recorded as a dependency.
        """
        return self

    def cut_short(self, rounds: int) -> Self | None:
        """For a command that plays many rounds, a step each: the same, stopping after so many."""
        return None

    def with_round(self, bout: str, number: int, round: "Command[Any]") -> Self | None:
        """For a command that plays many rounds: the same, with one of them played as `round`."""
        return None

    def decide(self, world: World) -> R_co:
        """Emit this command's events and return its result, or raise `Refusal`."""
        raise NotImplementedError


class PlayerCommand(Command[R_co], frozen=True):
    """One that a player may give too, for the kingdom in any field `kingdom`. It throws no dice.

    It is first decided on what he knows, which gives him its result or its refusal.
    """

    def from_player(self, kingdom: str) -> Self:
        """As that kingdom's player may give it."""
        return structs.replace(self, kingdom=kingdom)

    def accepted(self) -> Self:
        """What is then played on the whole world. Nothing hidden from him may make it fail."""
        return self


class Query(Value, Generic[R_co], frozen=True):
    """A question about the campaign's state at one moment."""

    def answer(self, world: World) -> R_co:
        raise NotImplementedError


@contextmanager
def blaming(request: Value) -> Iterator[None]:
    """Where a failure names no field, blame the only one that holds the value which it quotes."""
    try:
        yield
    except KronikaError as error:
        for given in (error.values[key] for key in _QUOTED if key in error.values):
            holders = {field for field, held in _leaves(request, "") if repr(held) == repr(given)}
            if len(holders) == 1 and not error.field:
                error.field = holders.pop()
        raise


def _leaves(request: Struct, part: str) -> Iterator[tuple[str, object]]:
    """One of a list of parts, as in a round, is known by the name that it begins with."""
    for field, value in structs.asdict(request).items():
        for item in value if isinstance(value, tuple) else [value]:
            if isinstance(item, Struct):
                yield from _leaves(item, part if item is value else f"{structs.astuple(item)[0]}:")
            else:
                yield part + field, item[0] if isinstance(item, tuple) and item else item
