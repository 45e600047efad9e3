"""The game: its state, events, commands and queries."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from kronika.core import (
    EVERYONE,
    Aggregate,
    Command,
    Event,
    HouseRule,
    Origin,
    Query,
    Refusal,
    Roll,
    Slot,
    Throw,
    Value,
    World,
    check_faces,
    check_range,
)
from kronika.core.model import RoundPlay
from kronika.core.names import new_name
from kronika.core.open_bouts import Closed, Opened
from kronika.rulesets.characters.sheets import Sheet, character_for_sheet

POINTS = HouseRule("joust.points", Origin.RULING, "points that win", Annotated[int, Meta(ge=1)], 2)


class Knight(Sheet, frozen=True):
    kind = "joust-knight"
    noun = "knight"
    unknown = "not-a-knight"
    labels = (("lance", "Lance"),)
    counters = ("jousts",)

    lance: int
    jousts: int = 0  # how many he has entered; it addresses his dice


class Joust(Aggregate, frozen=True):
    kind = "joust"
    labels = (("points", "points"), ("winner", "winner"))

    riders: tuple[str, str]
    points: tuple[int, int] = (0, 0)
    passes: int = 0
    winner: str = ""


class KnightEvent(Event[Knight], frozen=True):
    aggregate = Knight
    subject_field = "name"

    name: str


class Knighted(KnightEvent, frozen=True):
    topic = "joust.knighted.1"

    lance: int

    def begin(self) -> Knight:
        return Knight(self.name, self.lance)

    def evolve(self, state: Knight, /) -> Knight:
        return replace(state, lance=self.lance)


class Entered(KnightEvent, frozen=True):
    topic = "joust.entered.1"

    def evolve(self, state: Knight, /) -> Knight:
        return replace(state, jousts=state.jousts + 1)


class Started(Event[Joust], frozen=True):
    topic = "joust.started.1"
    aggregate = Joust
    subject_field = bout_fields = "bout"
    known_to = EVERYONE

    bout: str
    riders: tuple[str, str]

    def begin(self) -> Joust:
        return Joust(self.bout, self.riders)


class PassEvent(RoundPlay[Joust], frozen=True):
    aggregate = Joust
    known_to = EVERYONE

    bout: str
    round: int


class Rode(PassEvent, Roll[Joust], frozen=True):
    topic = "joust.rode.1"

    knight: str
    total: int
    throw: Throw


class PassSettled(PassEvent, frozen=True):
    topic = "joust.pass-settled.1"

    points: tuple[int, int]
    winner: str

    def evolve(self, state: Joust, /) -> Joust:
        return replace(state, points=self.points, passes=self.round, winner=self.winner)


class DubKnight(Command[None], frozen=True):
    topic = "joust.dub.1"

    name: str
    lance: int

    def decide(self, world: World) -> None:
        lance = check_range("Lance", self.lance, 0, 9)
        world.emit(Knighted(character_for_sheet(world, self.name).name, lance))


class StartJoust(Command[None], frozen=True):
    topic = "joust.start.1"

    name: str
    first: str
    second: str

    def decide(self, world: World) -> None:
        name = new_name(self.name)
        riders = world.get(Knight, self.first).name, world.get(Knight, self.second).name
        if riders[0] == riders[1]:
            raise Refusal.of("one-rider", name=riders[0])
        if world.find(Joust, name):
            raise Refusal.of("joust-exists", name=name)
        for rider in riders:
            world.emit(Entered(rider))
        world.emit(Started(name, riders))
        world.emit(Opened(Joust.kind, name))


class RidePass(Command[None], frozen=True):
    """`faces` are the two knights' dice, where they were thrown at the table."""

    topic = "joust.pass.1"

    joust: str
    faces: tuple[int, ...] = ()

    def decide(self, world: World) -> None:
        joust = world.get(Joust, self.joust)
        if joust.winner:
            raise Refusal.of("joust-over", name=joust.name)
        check_faces(joust.name, self.faces, 6, 2 if self.faces else None)
        number, totals = joust.passes + 1, []
        for side, name in enumerate(joust.riders):
            knight = world.get(Knight, name)
            slot = Slot(Knight.stream(name), knight.jousts, number, "lance")
            throw = world.throw(name, slot, 6, typed=self.faces[side : side + 1] or None)
            totals.append(throw.total + knight.lance)
            world.emit(Rode(joust.name, number, name, totals[side], throw))
        points = (
            joust.points[0] + (totals[0] > totals[1]),
            joust.points[1] + (totals[1] > totals[0]),
        )
        won = max(points) >= world.rule(POINTS)
        world.emit(
            PassSettled(joust.name, number, points, joust.riders[points[1] > points[0]] * won)
        )
        if won:
            world.emit(Closed(Joust.kind, joust.name))


class JoustList(Value, frozen=True):
    jousts: tuple[Joust, ...]


class ShowJousts(Query[JoustList], frozen=True):
    def answer(self, world: World) -> JoustList:
        return JoustList(tuple(world.under_way(Joust)))
