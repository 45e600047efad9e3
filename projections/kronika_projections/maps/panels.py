"""The map's named layers in one picture, each under the last and under its name."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from kronika.rulesets.realm.land.labels import Position, position
from kronika.rulesets.realm.land.layers import SURFACE, layer_name
from kronika_projections.maps import geometry
from kronika_projections.maps.drawing import Drawing
from kronika_projections.maps.scene import Scene
from kronika_projections.maps.symbols import Point, placed, text, text_width

_HEADING = 56
_SIZE = 22


class Panels:
    def __init__(self, scene: Scene, room: Sequence[Position] = ()) -> None:
        self._scene = scene
        self._panels = {layer: Drawing(scene, layer, room) for layer in scene.layers() or [SURFACE]}
        self._offsets: dict[str, Point] = {}
        self._headings: list[str] = []
        (left, top), (right, _bottom) = next(iter(self._panels.values())).extent()
        middle, reach, y = (left + right) / 2, 0.0, top
        for layer, panel in self._panels.items():
            (own_left, own_top), (own_right, own_bottom) = panel.extent()
            if layer != SURFACE:
                y += _HEADING
                look = {"text_anchor": "middle", "font_weight": "bold"}
                self._headings.append(text(layer_name(layer), (middle, y - 12), _SIZE, **look))
                reach = max(reach, text_width(layer, _SIZE) / 2)
            self._offsets[layer] = middle - (own_left + own_right) / 2, y - own_top
            reach, y = max(reach, (own_right - own_left) / 2), y + own_bottom - own_top
        self._extent = (middle - reach, top), (middle + reach, y)

    def extent(self) -> tuple[Point, Point]:
        return self._extent

    def point_of(self, label: str) -> Point | None:
        """None if the hex is not in the picture."""
        for hex in (hex for hex in self._scene.hexes if hex.hex == label):
            x, y = geometry.point_of(position(label), self._scene.layout)
            return x + self._offsets[hex.layer][0], y + self._offsets[hex.layer][1]
        return None

    def drawn(self) -> Iterator[str]:
        for layer, panel in self._panels.items():
            yield from self._moved(layer, panel.drawn())
        yield from self._headings

    def strata(self) -> list[list[str]]:
        """As `Drawing.strata`, with the headings on top."""
        each = (
            [self._moved(layer, stratum) for stratum in panel.strata()]
            for layer, panel in self._panels.items()
        )
        return [*(list(chain(*same)) for same in zip(*each, strict=True)), self._headings]

    def _moved(self, layer: str, pieces: Iterable[str]) -> Iterable[str]:
        offset = self._offsets[layer]
        return pieces if offset == (0, 0) else [placed(offset, piece) for piece in pieces if piece]
