"""War, peace and alliance. Each pair of kingdoms has a stream, so a march reads no treasury."""

from typing import Literal, Self

from msgspec.structs import replace

from kronika.core.model import Aggregate, Event, Part
from kronika.core.names import fold
from kronika.core.world import World

Stance = Literal["war", "peace", "alliance"]


class Offer(Part, frozen=True):
    """Peace or an alliance, which waits for the other kingdom's word."""

    by: str
    stance: Stance
    turn: int


class Relation(Aggregate, frozen=True):
    kind = "relation"

    stance: Stance = "peace"
    offer: Offer | None = None

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(name)


def pair(first: str, second: str) -> str:
    """The name of two kingdoms' relation. No kingdom's own name can hold a plus."""
    return "+".join(sorted((fold(first), fold(second))))


class StanceChanged(Event[Relation], frozen=True):
    topic = "kingdom.stance-changed.1"
    aggregate = Relation

    kingdom: str
    other: str
    stance: Stance
    before: Stance

    def subject(self) -> str:
        return pair(self.kingdom, self.other)

    def evolve(self, state: Relation, /) -> Relation:
        return Relation(state.name, self.stance)


class StanceOffered(Event[Relation], frozen=True):
    topic = "kingdom.stance-offered.1"
    aggregate = Relation

    kingdom: str
    other: str
    stance: Stance
    turn: int

    def subject(self) -> str:
        return pair(self.kingdom, self.other)

    def evolve(self, state: Relation, /) -> Relation:
        return replace(state, offer=Offer(self.kingdom, self.stance, self.turn))


def stance_between(world: World, first: str, second: str) -> Stance:
    return world.get(Relation, pair(first, second)).stance


def hostile(world: World, first: str | None, second: str | None) -> bool:
    """Whether armies of these kingdoms fight when they meet. One with no kingdom fights all."""
    if not first or not second:
        return True
    return fold(first) != fold(second) and stance_between(world, first, second) == "war"


def friendly(world: World, first: str | None, second: str | None) -> bool:
    """Whether these are one kingdom, or allies."""
    if not first or not second:
        return False
    return fold(first) == fold(second) or stance_between(world, first, second) == "alliance"
