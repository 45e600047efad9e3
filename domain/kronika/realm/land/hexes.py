"""One hex of the map, and the facts that change it."""

from msgspec.structs import replace

from kronika.core.errors import NotKnown, Refusal
from kronika.core.model import Aggregate, Event
from kronika.core.text import N_, _
from kronika.core.world import World
from kronika.realm.land.labels import neighbours, parse_label
from kronika.realm.land.terrain import terrain_row

_IMPROVEMENT_NAMES = {
    "road": N_("road"),
    "highway": N_("highway"),
    "waterfront": N_("waterfront"),
    "farm": N_("farm"),
    "fort": N_("fort"),
    "mine": N_("mine"),
    "quarry": N_("quarry"),
    "sawmill": N_("sawmill"),
}


class Hex(Aggregate, frozen=True):
    """Named by its label. Look one up with `hex_at`, which takes any spelling."""

    kind = "hex"
    unknown = N_("Hex {name} is not on the map.")

    terrain: str
    road: bool = False  # true of a highway too
    highway: bool = False
    waterfront: bool = False
    place: str = ""
    owner: str | None = None
    improvements: tuple[str, ...] = ()  # sorted ids, such as farm and fort
    settlement: str | None = None


class HexEvent(Event[Hex], frozen=True):
    aggregate = Hex

    hex: str

    def subject(self) -> str:
        return self.hex


class HexSet(HexEvent, frozen=True):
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
        return replace(
            self.begin(),
            owner=state.owner,
            improvements=state.improvements,
            settlement=state.settlement,
        )


class HexNamed(HexEvent, frozen=True):
    topic = "hex.named.1"

    place: str

    def evolve(self, state: Hex, /) -> Hex:
        return replace(state, place=self.place)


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
        return replace(state, settlement=self.settlement)


def hex_at(world: World, label: str) -> Hex:
    """The hex that a user named, or a refusal."""
    name = parse_label(label)
    if (found := world.find(Hex, name)) is not None:
        return found
    if world.viewer is not None:
        raise NotKnown(
            _("{kingdom} knows nothing of hex {name}.", kingdom=world.viewer, name=name),
            _("Explore it first."),
        )
    raise Refusal(
        _(Hex.unknown, name=name), _("Add it with `map set {name} --terrain plains`.", name=name)
    )


def hexes_around(world: World, label: str) -> list[Hex]:
    """The neighbours that are on the map, lowest label first."""
    found = (world.find(Hex, name) for name in neighbours(world, label))
    return [neighbour for neighbour in found if neighbour is not None]


def is_water(world: World, hex: Hex) -> bool:
    return terrain_row(world, hex.terrain).water


def features(hex: Hex) -> tuple[str, ...]:
    """The ids of all that is built on a hex, its road included."""
    way = ["highway"] if hex.highway else ["road"] * hex.road
    return (*way, *["waterfront"] * hex.waterfront, *hex.improvements)


def improvement_name(improvement: str) -> str:
    return _(_IMPROVEMENT_NAMES[improvement]) if improvement in _IMPROVEMENT_NAMES else improvement
