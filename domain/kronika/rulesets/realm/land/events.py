"""The facts that change a hex."""

from msgspec.structs import replace

from kronika.core import GAME_MASTER, Event, Incidental
from kronika.core.aliases import names_after
from kronika.rulesets.realm.land.features import feature_id, with_features
from kronika.rulesets.realm.land.layers import THE_MAP, MapLayers
from kronika.rulesets.realm.land.passages import Passage, Passages, revised
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.structs import built_from


class HexEvent(Event[Hex], frozen=True):
    aggregate = Hex
    known_to = GAME_MASTER  # a kingdom learns of the map by its own events, and the fog's
    subject_field = "hex"

    hex: str


class HexSet(HexEvent, Incidental[Hex], frozen=True):
    """The lie of the land, replaced whole. What a kingdom holds there stays."""

    topic = "hex.set.1"

    terrain: str
    road: bool = False
    highway: bool = False
    waterfront: bool = False
    place: str = ""

    def begin(self) -> Hex:
        return Hex(self.hex, self.terrain, self.road, self.highway, self.waterfront, self.place)

    def evolve(self, state: Hex, /) -> Hex:
        return built_from(Hex, state, self)


class HexNamed(HexEvent, Incidental[Hex], frozen=True):
    topic = "hex.named.1"

    place: str

    def evolve(self, state: Hex, /) -> Hex:
        return replace(state, place=self.place)


class HexFeatureSet(HexEvent, Incidental[Hex], frozen=True):
    topic = "hex.feature-set.1"

    feature: str
    present: bool

    def evolve(self, state: Hex, /) -> Hex:
        others = tuple(one for one in state.features if feature_id(one) != feature_id(self.feature))
        return replace(state, features=with_features(others, [self.feature] * self.present))


class HexOwnerChanged(HexEvent, frozen=True):
    topic = "hex.owner-changed.1"

    owner: str | None
    previous: str | None = None

    def evolve(self, state: Hex, /) -> Hex:
        return replace(state, owner=self.owner)


class HexImproved(HexEvent, frozen=True):
    """A road, a highway, a waterfront, or any other improvement."""

    topic = "hex.improved.1"

    improvement: str
    kingdom: str | None = None

    def evolve(self, state: Hex, /) -> Hex:
        if self.improvement in ("road", "highway"):
            return replace(state, road=True, highway=state.highway or self.improvement == "highway")
        if self.improvement == "waterfront":
            return replace(state, waterfront=True)
        return replace(state, improvements=tuple(sorted({*state.improvements, self.improvement})))


class HexImprovementRemoved(HexEvent, frozen=True):
    """A highway that is removed leaves its road; a road takes its highway along."""

    topic = "hex.improvement-removed.1"

    improvement: str
    kingdom: str | None = None

    def evolve(self, state: Hex, /) -> Hex:
        return replace(
            state,
            road=state.road and self.improvement != "road",
            highway=state.highway and self.improvement not in ("road", "highway"),
            waterfront=state.waterfront and self.improvement != "waterfront",
            improvements=tuple(kept for kept in state.improvements if kept != self.improvement),
        )


class HexSettled(HexEvent, frozen=True):
    """A settlement stands here from now on; with None, it no longer does."""

    topic = "hex.settled.1"

    settlement: str | None
    kingdom: str | None = None

    def evolve(self, state: Hex, /) -> Hex:
        return replace(state, settlement=self.settlement, former_names=())


class HexSettlementRenamed(HexEvent, frozen=True):
    topic = "hex.settlement-renamed.1"

    old: str
    new: str

    def evolve(self, state: Hex, /) -> Hex:
        former = names_after(state.former_names, self.old, self.new)
        return replace(state, settlement=self.new, former_names=former)


class LayerSet(Incidental[MapLayers], frozen=True):
    topic = "hex.layer-set.1"
    aggregate = MapLayers
    known_to = GAME_MASTER

    layer: str  # empty for the surface
    hexes: tuple[str, ...]

    def subject(self) -> str:
        return THE_MAP

    def evolve(self, state: MapLayers, /) -> MapLayers:
        merged = state.hexes | dict.fromkeys(self.hexes, self.layer)
        return replace(state, hexes={hex: merged[hex] for hex in sorted(merged) if merged[hex]})


class PassageSet(Incidental[Passages], frozen=True):
    topic = "hex.passage-set.1"
    aggregate = Passages
    known_to = GAME_MASTER

    passage: Passage
    open: bool

    def subject(self) -> str:
        return THE_MAP

    def evolve(self, state: Passages, /) -> Passages:
        gone = () if self.open else [self.passage]
        return replace(state, passages=revised(state.passages, [self.passage], gone))
