"""One hex of the map."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from kronika.core import CASE_BY_CASE, Aggregate, NotKnown, Refusal, World
from kronika.core.i18n import N_
from kronika.core.names import fold
from kronika.core.own_names import own_name
from kronika.rulesets.realm.land.features import feature_id, feature_name, feature_names
from kronika.rulesets.realm.land.labels import expand_labels, neighbours, parse_label, read_position
from kronika.rulesets.realm.land.rules import improvement_names, terrain_row


class Hex(Aggregate, frozen=True):
    """Named by its label. Look one up with `hex_at`, which takes any spelling."""

    kind = "hex"
    unknown = "unknown-hex"
    noun = N_("hex")
    known_to = CASE_BY_CASE  # by each kingdom's charts
    holds_names = (("kingdom", "owner"),)

    terrain: str
    road: bool = False  # true of a highway too
    highway: bool = False
    waterfront: bool = False
    place: str = ""
    owner: str | None = None
    improvements: tuple[str, ...] = ()  # sorted ids, such as farm and fort
    settlement: str | None = None
    former_names: tuple[str, ...] = ()  # of its settlement
    features: tuple[str, ...] = ()  # sorted; see features.py

    def has(self, feature: str) -> bool:
        return any(feature_id(one) == feature for one in self.features)

    def names_before(self, settlement: str | None) -> tuple[str, ...]:
        """What its settlement was called before it had this name."""
        names = (*self.former_names, self.settlement)
        return self.former_names[: names.index(settlement)] if settlement in names else ()

    def renamings(self) -> dict[tuple[str, str], str]:
        kind = f"settlement of {self.owner}"
        return {(kind, old): self.settlement or old for old in self.former_names}

    def fit_for_play(self, published: Self) -> Self:
        return self if self.owner == published.owner else self.held_as(published)

    def held_as(self, other: Self) -> Self:
        """The same land, with the other's owner and all that stands there."""
        return replace(other, terrain=self.terrain, place=self.place)


def has_map(world: World) -> bool:
    """Nothing is read, so no outcome may follow from it."""
    return any(map(world.peek, world.source.streams(Hex.kind)))


def hex_at(world: World, label: str) -> Hex:
    """The hex that a user named, or a refusal."""
    name = parse_label(label)
    if (found := world.find(Hex, name)) is not None:
        return found
    if world.viewer is not None:
        raise NotKnown.of("hex-not-known", kingdom=world.viewer, name=name)
    raise Refusal.of(Hex.unknown, name=name)


def hexes_named(world: World, name: str) -> list[str]:
    """Those whose settlement or place is called so, as far as the viewer knows."""
    key = fold(name)
    if read_position(key):
        return []
    return [
        hex.name for hex in world.every(Hex) if key in (fold(hex.settlement or ""), fold(hex.place))
    ]


def label_for(world: World, text: str) -> str:
    """The label of the one hex that is called so. Any other text comes back as it is."""
    found = hexes_named(world, text) if text else []
    return found[0] if len(found) == 1 else text


def hexes_in(world: World, area: Iterable[str]) -> list[Hex]:
    """A range may reach past the map's edge, so long as some of it is on the map."""
    hexes = []
    for word in area:
        labels = expand_labels([word])
        found = [hex for label in labels if (hex := world.find(Hex, label))]
        hexes += found or [hex_at(world, labels[0])]
    return hexes


def hexes_around(world: World, label: str) -> list[Hex]:
    """The neighbours that are on the map, lowest label first."""
    return [hex for name in neighbours(world, label) if (hex := world.find(Hex, name))]


def is_water(world: World, hex: Hex) -> bool:
    return terrain_row(world, hex.terrain).water


def built_on(hex: Hex) -> tuple[str, ...]:
    """The ids of all that is built on a hex, its road included."""
    way = ["highway"] if hex.highway else ["road"] * hex.road
    return (*way, *["waterfront"] * hex.waterfront, *hex.improvements)


def improvement_name(improvement: str) -> str:
    """Or that of a feature, as they are listed together."""
    if feature_id(improvement) in feature_names():
        return feature_name(improvement)
    return improvement_names().get(improvement) or own_name(improvement, "realm.improvements")
