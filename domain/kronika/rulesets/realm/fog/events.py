"""What a kingdom learns of the map and of others' armies."""

from typing import Literal

from msgspec.structs import replace

from kronika.core import Event, owned_by
from kronika.rulesets.realm.fog.state import Encounter, Knowledge, KnownHex, Sighting
from kronika.rulesets.realm.land.passages import Passage, revised

NewsSource = Literal["watch", "exploration", "game-master", "shared"]


class KnowledgeEvent(Event[Knowledge], frozen=True):
    aggregate = Knowledge
    known_to = owned_by("kingdom")
    subject_field = "kingdom"

    kingdom: str
    turn: int
    cause: NewsSource
    giver: str | None  # the kingdom that shared it


class HexesCharted(KnowledgeEvent, frozen=True):
    topic = "fog.charted.2"
    formerly = (("fog.charted.1", dict),)

    hexes: tuple[KnownHex, ...]  # only those of which something new was learnt

    def evolve(self, state: Knowledge, /) -> Knowledge:
        return state.with_hexes(self.hexes)


class PassagesCharted(KnowledgeEvent, frozen=True):
    topic = "fog.passages-charted.1"

    found: tuple[Passage, ...]
    gone: tuple[Passage, ...] = ()

    def evolve(self, state: Knowledge, /) -> Knowledge:
        return replace(state, passages=revised(state.passages, self.found, self.gone))


class ArmiesSighted(KnowledgeEvent, frozen=True):
    topic = "fog.sighted.1"

    sightings: tuple[Sighting, ...]

    def evolve(self, state: Knowledge, /) -> Knowledge:
        return state.with_sightings(self.sightings)


class ArmyNameLearnt(KnowledgeEvent, frozen=True):
    topic = "fog.army-name-learnt.1"

    old: str
    new: str

    def evolve(self, state: Knowledge, /) -> Knowledge:
        return state.with_army_renamed(self.old, self.new)


class SettlementNameLearnt(KnowledgeEvent, frozen=True):
    topic = "fog.settlement-name-learnt.1"

    old: str
    new: str
    hex: str


class EncounterEvent(Event[Encounter], frozen=True):
    aggregate = Encounter
    known_to = owned_by("kingdom")
    subject_field = "army"

    army: str
    kingdom: str


class ArmiesEncountered(EncounterEvent, frozen=True):
    topic = "fog.encountered.1"

    sightings: tuple[Sighting, ...]

    def evolve(self, state: Encounter, /) -> Encounter:
        return Encounter(self.army, self.kingdom, state.sightings + self.sightings)


class EncounterReported(EncounterEvent, frozen=True):
    topic = "fog.encounter-reported.1"

    def evolve(self, state: Encounter, /) -> Encounter:
        return Encounter(self.army)
