"""The game master's changes to the map."""

import unicodedata

from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.land.hexes import Hex, HexNamed, HexSet, hex_at
from kronika.realm.land.labels import expand_labels
from kronika.realm.land.terrain import pick_terrain

MAX_PLACE_LENGTH = 80


class HexesSet(Value, frozen=True):
    hexes: int
    changed: int
    terrain: str


class PlaceNamed(Value, frozen=True):
    hex: str
    place: str


class SetHexes(Command[HexesSet], frozen=True):
    """Put hexes on the map, or replace their terrain, roads, waterfront and place name."""

    topic = "map.set.1"

    hexes: tuple[str, ...]  # labels, or ranges such as 0101..0305
    terrain: str
    road: bool = False
    highway: bool = False
    waterfront: bool = False
    place: str = ""

    def decide(self, world: World) -> HexesSet:
        labels, terrain = expand_labels(self.hexes), pick_terrain(world, self.terrain)
        road, place = self.road or self.highway, place_name(self.place)
        changed = sum(
            lay(world, HexSet(label, terrain, road, self.highway, self.waterfront, place))
            for label in labels
        )
        return HexesSet(len(labels), changed, terrain)


class NamePlace(Command[PlaceNamed], frozen=True):
    """Give a hex a name for the map, or with an empty one take it away."""

    topic = "map.name.1"

    hex: str
    place: str

    def decide(self, world: World) -> PlaceNamed:
        named = HexNamed(hex_at(world, self.hex).name, place_name(self.place))
        world.emit(named)
        return PlaceNamed(named.hex, named.place)


def lay(world: World, event: HexSet) -> bool:
    """Emit the event if it changes its hex, and say whether it did."""
    before = world.find(Hex, event.hex)
    if changes := event.fold_into(before) != before:
        world.emit(event)
    return changes


def tidy_place(text: str) -> str:
    visible = "".join(c for c in " ".join(text.split()) if unicodedata.category(c)[0] != "C")
    return unicodedata.normalize("NFC", visible)


def place_name(text: str) -> str:
    if len(place := tidy_place(text)) > MAX_PLACE_LENGTH:
        raise Refusal(
            _("A place's name can have at most {most} characters.", most=MAX_PLACE_LENGTH),
            _("Choose another name."),
        )
    return place
