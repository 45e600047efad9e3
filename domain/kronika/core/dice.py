"""Dice as the rules see them: addressed by slot, and recorded face by face."""

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol

from kronika.core.errors import Refusal
from kronika.core.model import A, Aggregate, Event, Value
from kronika.core.visibility import GAME_MASTER

DieSource = Literal["rolled", "typed", "corrected"]


class Slot(Value, frozen=True):
    """Where in the game a throw belongs. The same slot always rolls the same faces."""

    actor: str  # the stream of whoever throws, as in `Character.stream(name)`
    bout: int  # which of the actor's fights or battles; 0 outside any
    round: int  # which of the actor's rounds in it; outside a bout, the turn
    purpose: str


class Throw(Value, frozen=True):
    """Dice of one size thrown together, as they fell."""

    roller: str
    slot: Slot
    sides: int
    faces: tuple[int, ...]
    sources: tuple[DieSource, ...]
    first: int = 0  # the index, within the slot, of the first of these dice
    reroll: int = 0

    @property
    def total(self) -> int:
        return sum(self.faces)


class Roll(Event[A], frozen=True):
    """Mixed into every event that holds dice: statistics and amendments find them here."""

    def thrown(self) -> Throw | None:
        """The event's `throw` field, which is None where only a result was called out."""
        throw: Throw | None = getattr(self, "throw")  # noqa: B009
        return throw


class SpentSlots(Aggregate, frozen=True):
    """The slots of one turn and actor whose faces lie in another slot, and must not come twice."""

    kind = "spent"
    tracked = False
    always_exists = True

    slots: tuple[Slot, ...] = ()


class FacesCarried(Event[SpentSlots], frozen=True):
    """Closes a move in which an actor's faces were rolled for other slots than they now fill."""

    topic = "table.faces-carried.1"
    aggregate = SpentSlots
    known_to = GAME_MASTER
    is_fact = False

    actor: str
    turn: int
    origins: tuple[tuple[Slot, Slot], ...]  # a throw's slot, and the one that gives its faces

    def subject(self) -> str:
        return f"{self.turn}:{self.actor}"

    def evolve(self, state: SpentSlots, /) -> SpentSlots:
        return SpentSlots(state.name, (*state.slots, *(origin for _slot, origin in self.origins)))


def origins_in(events: Iterable[object]) -> dict[Slot, Slot]:
    """For one move's throws, the slots that their faces follow from, where these differ."""
    carried = (event for event in events if isinstance(event, FacesCarried))
    return {slot: origin for event in carried for slot, origin in event.origins}


class Dice(Protocol):
    @property
    def reroll(self) -> int: ...

    def die(self, slot: Slot, index: int, sides: int, typed: int | None) -> tuple[int, DieSource]:
        """One die's face, and where it came from."""


def as_read(face: int, sides: int) -> int:
    """A d10 shows 0 for ten, and percentile dice 00 for a hundred."""
    return sides if face == 0 and sides in (10, 100) else face


def check_faces(roller: str, faces: Sequence[int], sides: int, count: int | None = None) -> None:
    """Refuse typed faces that these dice cannot show.

    Call it before rolling anything else, or the refusal would tell what those dice were.
    """
    if count is not None and len(faces) != count:
        raise Refusal.of("dice-count", n=count, name=roller, typed=len(faces))
    for face in faces:
        if not 1 <= as_read(face, sides) <= sides:
            raise Refusal.of("bad-face", name=roller, sides=sides, face=face)
