"""What a battle showed of the other armies in it.

It waits in a stream of the witnessing army until the turn ends, so that a battle depends neither
on the calendar nor on the kingdom's other battles.
"""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from kronika.core.model import Aggregate, Event
from kronika.core.world import World
from kronika.realm.armies.army import Army
from kronika.realm.armies.statistics import statistics
from kronika.realm.fog.knowledge import Sighting, sighting_of

_UNDATED = 0


class Encounter(Aggregate, frozen=True):
    """Named after the witnessing army."""

    kind = "encounter"

    kingdom: str = ""
    sightings: tuple[Sighting, ...] = ()

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(name)

    def dated(self, turn: int) -> list[Sighting]:
        return [replace(sighting, turn=turn, fought=turn) for sighting in self.sightings]


class EncounterEvent(Event[Encounter], frozen=True):
    aggregate = Encounter

    army: str
    kingdom: str

    def subject(self) -> str:
        return self.army


class ArmiesEncountered(EncounterEvent, frozen=True):
    topic = "fog.encountered.1"

    sightings: tuple[Sighting, ...]

    def evolve(self, state: Encounter, /) -> Encounter:
        return Encounter(self.army, self.kingdom, state.sightings + self.sightings)


class EncounterReported(EncounterEvent, frozen=True):
    topic = "fog.encounter-reported.1"

    def evolve(self, state: Encounter, /) -> Encounter:
        return Encounter(self.army)


def witness_battle(world: World, names: Iterable[str], hex: str | None) -> None:
    """As a battle ends, each kingdom in it learns how the other armies came out of it."""
    armies = [world.get(Army, name) for name in names]
    seen = [
        replace(
            sighting_of(world, army, hex, _UNDATED),
            destroyed=army.status == "destroyed",
            acr=statistics(world, army).acr,
            hp=army.hp,
        )
        for army in armies
    ]
    witnesses = {army.kingdom: army.name for army in reversed(armies) if army.kingdom}
    for kingdom, witness in sorted(witnesses.items()):
        if foreign := tuple(sighting for sighting in seen if sighting.kingdom != kingdom):
            world.emit(ArmiesEncountered(witness, kingdom, foreign))


def encountered(encounters: Iterable[Encounter], kingdom: str, turn: int) -> list[Sighting]:
    """A kingdom's undelivered sightings. Of several of one army, the worst hurt comes last."""
    seen = (s for one in encounters if one.kingdom == kingdom for s in one.dated(turn))
    return sorted(seen, key=lambda sighting: -(sighting.hp or 0))
