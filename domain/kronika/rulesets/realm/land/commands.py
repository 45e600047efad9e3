"""The game master's changes to the map: hex by hex, or a whole map that another tool drew."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec.structs import replace

from kronika.core import BadInput, Command, Refusal, RuleChanged, Value, World
from kronika.core.i18n import _
from kronika.core.names import new_name, pick_id
from kronika.core.own_names import own_words
from kronika.rulesets.common.sheet_remarks import SheetRemarkKind
from kronika.rulesets.realm.kingdoms.buildings import building_names
from kronika.rulesets.realm.kingdoms.names import aliases
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS
from kronika.rulesets.realm.land.events import HexFeatureSet, HexNamed, HexSet
from kronika.rulesets.realm.land.features import BUILDING, FREE_CITY, RUIN, among, pick_feature
from kronika.rulesets.realm.land.labels import (
    LAYOUT,
    MAX_COORDINATE,
    MAX_HEXES_AT_ONCE,
    Layout,
    Position,
    expand_labels,
    has_label,
    label_at,
    parse_label,
    position,
)
from kronika.rulesets.realm.land.layers import layers, old_or_new_layer
from kronika.rulesets.realm.land.passages import Passage
from kronika.rulesets.realm.land.rules import pick_terrain
from kronika.rulesets.realm.land.state import Hex, hex_at, hexes_in
from kronika.rulesets.realm.land.underground import open_passage, put_in_layer

MAX_PLACE_LENGTH = 80

RemarkKind = Literal[
    "read-as",
    "ignored-words",
    "ignored-columns",
    "ignored-lines",
    "ignored-layers",
    "ignored-levels",
    "ignored-shapes",
    "not-included",
    "no-terrain",
    "repeated",
    "ways-joined",
    "ways-off-map",
    "names-cut",
    "numbered",
    "shifted",
    "mirrored",
    "layout-adopted",
    "features",
    "ignored-names",
    SheetRemarkKind,
]


class HexesSet(Value, frozen=True):
    hexes: int
    changed: int
    terrain: str


class PlaceNamed(Value, frozen=True):
    hex: str
    place: str


class SetHexes(Command[HexesSet], frozen=True):
    """Put hexes on the map, or replace their terrain, roads and waterfront.

    A hex whose terrain stays keeps its name too, unless `place` gives another.
    """

    topic = "map.set.1"

    hexes: tuple[str, ...]  # labels, or ranges such as 0101..0305
    terrain: str
    road: bool = False
    highway: bool = False
    waterfront: bool = False
    place: str = ""

    def decide(self, world: World) -> HexesSet:
        labels, terrain = expand_labels(self.hexes), pick_terrain(world, self.terrain)
        road, place = self.road or self.highway, _place_name(self.place)
        changed = sum(
            _lay(world, HexSet(label, terrain, road, self.highway, self.waterfront, place))
            for label in labels
        )
        return HexesSet(len(labels), changed, terrain)


class HexesPainted(Value, frozen=True):
    hexes: int
    changed: int


class PaintHexes(Command[HexesPainted], frozen=True):
    """Change only what is given. A hex that is not on the map yet needs a terrain."""

    topic = "map.paint.1"

    hexes: tuple[str, ...]  # labels, or ranges
    terrain: str | None = None
    road: bool | None = None  # False takes a highway away too
    highway: bool | None = None
    waterfront: bool | None = None

    def decide(self, world: World) -> HexesPainted:
        if all(one is None for one in (self.terrain, self.road, self.highway, self.waterfront)):
            raise BadInput.of("nothing-to-paint")
        if self.terrain is None:
            hexes = list({hex.name: hex for hex in hexes_in(world, self.hexes)}.values())
        else:
            terrain, labels = pick_terrain(world, self.terrain), expand_labels(self.hexes)
            found = (world.find(Hex, label) or Hex(label, terrain) for label in labels)
            hexes = [replace(hex, terrain=terrain) for hex in found]
        return HexesPainted(len(hexes), sum(_lay(world, self._over(hex)) for hex in hexes))

    def _over(self, hex: Hex) -> HexSet:
        road = hex.road if self.road is None else self.road
        highway = hex.highway and road if self.highway is None else self.highway
        waterfront = hex.waterfront if self.waterfront is None else self.waterfront
        return HexSet(hex.name, hex.terrain, road or highway, highway, waterfront, hex.place)


class NamePlace(Command[PlaceNamed], frozen=True):
    """Give a hex a name for the map, or with an empty one take it away."""

    topic = "map.name.1"

    hex: str
    place: str

    def decide(self, world: World) -> PlaceNamed:
        named = HexNamed(hex_at(world, self.hex).name, _place_name(self.place))
        world.emit(named)
        return PlaceNamed(named.hex, named.place)


class FeaturesSet(Value, frozen=True):
    feature: str
    hexes: int
    changed: int
    present: bool


class SetFeature(Command[FeaturesSet], frozen=True):
    """Place a river, a resource or another feature on hexes, or `remove` it.

    `detail` is the building that a ruin or an abandoned building is, or a free city's name.
    """

    topic = "map.feature.1"

    feature: str
    hexes: tuple[str, ...]
    detail: str = ""
    remove: bool = False

    def decide(self, world: World) -> FeaturesSet:
        id = pick_feature(world, self.feature)
        hexes = list({hex.name: hex for hex in hexes_in(world, self.hexes)}.values())
        if not self.remove:
            changed = sum(_place(world, hex, id, self.detail) for hex in hexes)
            if id == BUILDING and not self.detail:
                world.note(_("No building was named, so none will join a settlement there."))
            return FeaturesSet(id, len(hexes), changed, True)
        found = [(hex.name, one) for hex in hexes for one in among(hex.features, [id])]
        for label, feature in found:
            world.emit(HexFeatureSet(label, feature, False))
        return FeaturesSet(id, len(hexes), len(found), False)


def _place(world: World, hex: Hex, id: str, detail: str) -> bool:
    if id == FREE_CITY and hex.owner and not hex.has(id):
        raise Refusal.of("city-not-free", hex=hex.name, kingdom=hex.owner)
    if detail and id in (RUIN, BUILDING):
        rows = world.rule(BUILDINGS)
        detail = pick_id(
            detail, rows, aliases(building_names) | own_words(rows), "unknown-building"
        )
    elif detail and id != FREE_CITY:
        raise Refusal.of("needless-detail", feature=id)
    feature = f"{id}:{new_name(detail)}" if detail else id
    if changes := feature not in hex.features:
        world.emit(HexFeatureSet(hex.name, feature, True))
    return changes


class MapRemark(Value, frozen=True):
    """Something that an import interpreted, moved or left out."""

    kind: RemarkKind
    about: tuple[str, ...] = ()  # words, labels or numbers; never prose


class MapHex(Value, frozen=True, omit_defaults=True):
    hex: str
    terrain: str
    road: bool = False
    highway: bool = False
    waterfront: bool = False
    place: str = ""
    features: tuple[str, ...] = ()  # added to any that it has


class MapImported(Value, frozen=True):
    hexes: int
    replaced: int  # of those, how many were on the map already, and differed
    first: str  # the corners of the rectangle that holds them
    last: str
    terrain: dict[str, int]
    remarks: tuple[MapRemark, ...]


class ImportMap(Command[MapImported], frozen=True):
    """Set many hexes at once. Those that it does not name stay as they are."""

    topic = "map.import.2"
    formerly = (
        (
            "map.import.1",
            lambda old: old | {"layers": [], "passages": [], "layer": None, "shift": 0},
        ),
    )

    hexes: tuple[MapHex, ...]
    layout: Layout | None = None  # the one that the labels are in; None for the campaign's
    remarks: tuple[MapRemark, ...] = ()  # the reader's
    layers: tuple[tuple[str, str], ...] = ()  # (hex, layer), where the file names one
    passages: tuple[Passage, ...] = ()
    layer: str | None = None  # for all of its hexes, which may then replace no other layer's
    shift: int = 0  # columns added to every label, to keep it clear of the rest of the map

    def decide(self, world: World) -> MapImported:
        if not 1 <= len(self.hexes) <= MAX_HEXES_AT_ONCE:
            raise Refusal.of("map-size", most=MAX_HEXES_AT_ONCE)
        fitted, remarks = _fitted(world, self.layout)
        if self.shift % 2 and world.rule(LAYOUT).endswith("columns"):
            raise Refusal.of("odd-shift", shift=self.shift)

        def relabelled(label: str) -> str:
            column, row = fitted(position(label))
            if not has_label(place := (column + self.shift, row)):
                raise Refusal.of("shift-off-map", hex=label, most=MAX_COORDINATE)
            return label_at(*place)

        hexes = [replace(hex, hex=relabelled(hex.hex)) for hex in self.hexes]
        self._lay_layers(world, relabelled)
        ids = {word: pick_terrain(world, word) for word in dict.fromkeys(h.terrain for h in hexes)}
        terrain_of: dict[str, str] = {}
        replaced = 0
        for hex in hexes:
            label, terrain = parse_label(hex.hex), ids[hex.terrain]
            if label in terrain_of:
                raise Refusal.of("hex-twice", hex=label)
            terrain_of[label] = terrain
            road, place = hex.road or hex.highway, _place_name(hex.place)
            known = world.find(Hex, label) is not None
            changed = _lay(world, HexSet(label, terrain, road, hex.highway, hex.waterfront, place))
            replaced += known and changed
            for feature in hex.features:
                id, _colon, detail = feature.partition(":")
                _place(world, world.get(Hex, label), pick_feature(world, id), detail)
        for passage in self.passages:
            ends = (hex_at(world, relabelled(end)).name for end in passage.ends)
            open_passage(world, Passage.between(*ends, hidden=passage.hidden))
        columns, rows = zip(*map(position, terrain_of), strict=True)
        return MapImported(
            len(terrain_of),
            replaced,
            label_at(min(columns), min(rows)),
            label_at(max(columns), max(rows)),
            dict(Counter(terrain_of.values()).most_common()),
            (*self.remarks, *remarks),
        )

    def _lay_layers(self, world: World, relabelled: Callable[[str], str]) -> None:
        named: dict[str, list[str]] = defaultdict(list)
        for label, word in self.layers if self.layer is None else ():
            named[word].append(relabelled(label))
        if self.layer is not None:
            named[self.layer] = [relabelled(hex.hex) for hex in self.hexes]
            _check_clear(world, old_or_new_layer(world, self.layer), named[self.layer], self.shift)
        for word, labels in named.items():
            put_in_layer(world, old_or_new_layer(world, word), labels)


def _check_clear(world: World, layer: str, labels: Sequence[str], shift: int) -> None:
    layer_of = layers(world).of
    for label in labels:
        if world.find(Hex, label) and layer_of(label) != layer:
            last = max(position(hex.name)[0] for hex in world.every(Hex))
            clear = -(-(last + 1 + shift - min(position(one)[0] for one in labels)) // 10) * 10
            raise Refusal.of("layers-overlap", hex=label, shift=clear)


def _fitted(
    world: World, theirs: Layout | None
) -> tuple[Callable[[Position], Position], list[MapRemark]]:
    """A first map brings its layout and keeps its labels. A later one is relabelled to fit."""
    ours = world.rule(LAYOUT)
    if theirs is None or theirs == ours:
        return lambda place: place, []
    if not world.every(Hex):
        value = None if theirs == LAYOUT.default else theirs
        world.emit(RuleChanged(LAYOUT.id, value, {"": theirs}))
        return lambda place: place, [MapRemark("layout-adopted", (theirs,))]
    (their_parity, their_axis), (our_parity, our_axis) = theirs.split("-"), ours.split("-")
    mirrored, shift = their_axis != our_axis, int(their_parity != our_parity)
    across, down = (shift, 0) if our_axis == "columns" else (0, shift)

    def moved(place: Position) -> Position:
        column, row = place[::-1] if mirrored else place
        return column + across, row + down

    remarks = [MapRemark("mirrored")] * mirrored
    remarks += [MapRemark("shifted", (str(across), str(down)))] * shift
    return moved, remarks


def _lay(world: World, event: HexSet) -> bool:
    """Emit the event if it changes its hex, and say whether it did."""
    before = world.find(Hex, event.hex)
    if before and before.terrain == event.terrain and not event.place:
        event = replace(event, place=before.place)  # the same place, with another road
    if changes := event.fold_into(before) != before:
        world.emit(event)
    return changes


def tidy_place(text: str) -> str:
    visible = "".join(c for c in " ".join(text.split()) if unicodedata.category(c)[0] != "C")
    return unicodedata.normalize("NFC", visible)


def _place_name(text: str) -> str:
    if len(place := tidy_place(text)) > MAX_PLACE_LENGTH:
        raise Refusal.of("long-place", most=MAX_PLACE_LENGTH)
    return place
