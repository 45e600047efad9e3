"""The game master's commands for passages and layers."""

from collections.abc import Iterable

from kronika.core import Command, Refusal, Value, World
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.rulesets.realm.land.events import LayerSet, PassageSet
from kronika.rulesets.realm.land.labels import neighbours, parse_label
from kronika.rulesets.realm.land.layers import layers, old_or_new_layer
from kronika.rulesets.realm.land.passages import Passage, passages
from kronika.rulesets.realm.land.state import hex_at, hexes_in


class LinkHexes(Command[Passage], frozen=True):
    """Join two hexes that do not touch. Only explorers and its holder find a `hidden` passage."""

    topic = "map.link.1"

    first: str
    second: str
    hidden: bool = False

    def decide(self, world: World) -> Passage:
        first, second = (hex_at(world, label).name for label in (self.first, self.second))
        if first == second or second in neighbours(world, first):
            raise Refusal.of("hexes-touch", first=first, second=second)
        if not open_passage(world, passage := Passage.between(first, second, hidden=self.hidden)):
            world.note(_("This passage is there already."))
        return passage


class UnlinkHexes(Command[Passage], frozen=True):
    """Close a passage. A kingdom that knew it learns of this when it is next at either end."""

    topic = "map.unlink.1"

    first: str
    second: str

    def decide(self, world: World) -> Passage:
        ends = Passage.between(parse_label(self.first), parse_label(self.second)).ends
        if (passage := next((one for one in passages(world) if one.ends == ends), None)) is None:
            raise Refusal.of("no-passage", first=ends[0], second=ends[1])
        world.emit(PassageSet(passage, False))
        return passage


class LayerHexes(Value, frozen=True):
    layer: str  # empty for the surface
    hexes: int  # that were moved into it


class SetLayer(Command[LayerHexes], frozen=True):
    """Move hexes of the map into a named layer, or with "surface" back out of any."""

    topic = "map.layer.1"

    layer: str
    hexes: tuple[str, ...]  # labels, or ranges

    def decide(self, world: World) -> LayerHexes:
        with at_fault("layer"):
            layer = old_or_new_layer(world, self.layer)
        moved = put_in_layer(world, layer, (hex.name for hex in hexes_in(world, self.hexes)))
        if not moved:
            world.note(_("These hexes are in that layer already."))
        return LayerHexes(layer, moved)


def open_passage(world: World, passage: Passage) -> bool:
    """Says whether that changed anything."""
    if is_new := passage not in passages(world):
        world.emit(PassageSet(passage, True))
    return is_new


def put_in_layer(world: World, layer: str, labels: Iterable[str]) -> int:
    layer_of = layers(world).of
    if moved := tuple(sorted({label for label in labels if layer_of(label) != layer})):
        world.emit(LayerSet(layer, moved))
    return len(moved)
