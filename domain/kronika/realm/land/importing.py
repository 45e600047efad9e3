"""Taking in a whole map that another tool drew. `kronika.files.maps` reads the files."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.rules import RuleChanged
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.land.editing import lay, place_name
from kronika.realm.land.hexes import Hex, HexSet
from kronika.realm.land.labels import (
    LAYOUT,
    MAX_HEXES_AT_ONCE,
    Layout,
    label_at,
    parse_label,
    position,
)
from kronika.realm.land.terrain import pick_terrain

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
]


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


class MapImported(Value, frozen=True):
    hexes: int
    replaced: int  # of those, how many were on the map already, and differed
    first: str  # the corners of the rectangle that holds them
    last: str
    terrain: dict[str, int]
    remarks: tuple[MapRemark, ...]


class ImportMap(Command[MapImported], frozen=True):
    """Set many hexes at once. Those that it does not name stay as they are."""

    topic = "map.import.1"

    hexes: tuple[MapHex, ...]
    layout: Layout | None = None  # the one that the labels are in; None for the campaign's
    remarks: tuple[MapRemark, ...] = ()  # the reader's

    def decide(self, world: World) -> MapImported:
        if not 1 <= len(self.hexes) <= MAX_HEXES_AT_ONCE:
            raise Refusal(_("An import takes 1 to {most} hexes.", most=MAX_HEXES_AT_ONCE))
        hexes, remarks = _fitted(world, self.hexes, self.layout)
        ids = {word: pick_terrain(world, word) for word in dict.fromkeys(h.terrain for h in hexes)}
        terrain_of: dict[str, str] = {}
        replaced = 0
        for hex in hexes:
            label, terrain = parse_label(hex.hex), ids[hex.terrain]
            if label in terrain_of:
                raise Refusal(_("Hex {hex} is given twice.", hex=label))
            terrain_of[label] = terrain
            road, place = hex.road or hex.highway, place_name(hex.place)
            known = world.find(Hex, label) is not None
            changed = lay(world, HexSet(label, terrain, road, hex.highway, hex.waterfront, place))
            replaced += known and changed
        columns, rows = zip(*map(position, terrain_of), strict=True)
        return MapImported(
            len(terrain_of),
            replaced,
            label_at(min(columns), min(rows)),
            label_at(max(columns), max(rows)),
            dict(Counter(terrain_of.values()).most_common()),
            (*self.remarks, *remarks),
        )


def _fitted(
    world: World, hexes: Sequence[MapHex], theirs: Layout | None
) -> tuple[Sequence[MapHex], list[MapRemark]]:
    """A first map brings its layout and keeps its labels. A later one is relabelled to fit."""
    ours = world.rule(LAYOUT)
    if theirs is None or theirs == ours:
        return hexes, []
    if not world.every(Hex):
        world.emit(
            RuleChanged(LAYOUT.id, None if theirs == LAYOUT.default else theirs, {"": theirs})
        )
        return hexes, [MapRemark("layout-adopted", (theirs,))]
    (their_parity, their_axis), (our_parity, our_axis) = theirs.split("-"), ours.split("-")
    mirrored, shift = their_axis != our_axis, int(their_parity != our_parity)
    across, down = (shift, 0) if our_axis == "columns" else (0, shift)

    def relabelled(hex: MapHex) -> MapHex:
        column, row = position(hex.hex)[::-1] if mirrored else position(hex.hex)
        return replace(hex, hex=label_at(column + across, row + down))

    remarks = [MapRemark("mirrored")] * mirrored + [
        MapRemark("shifted", (str(across), str(down)))
    ] * shift
    return [relabelled(hex) for hex in hexes], remarks
