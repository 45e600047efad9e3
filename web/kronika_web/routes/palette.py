"""The brushes with which the map is painted, and the blank hexes into which it can grow."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from kronika.core import World
from kronika.core.i18n import _
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.land.features import FEATURES, RIVER, feature_name
from kronika.rulesets.realm.land.labels import Position, has_label, position
from kronika.rulesets.realm.land.layers import layer_name, layers
from kronika.rulesets.realm.land.rules import TERRAIN, kingdom_colours, terrain_name
from kronika.rulesets.realm.land.state import Hex, improvement_name
from kronika_projections.maps import geometry, symbols
from kronika_projections.maps.scene import Scene, SceneTerrain
from kronika_projections.maps.symbols import placed, tag

_FIRST_SHEET = (12, 8)  # columns and rows
_MARGIN = 2
_STRUCK_OUT = tag("path", d="M-11-11 11 11M11-11-11 11", stroke="#a31d15", stroke_width=2.5)


class Brush(NamedTuple):
    """`forms/land.py` says what each value does."""

    value: str
    name: str
    symbol: str  # markup, around the origin


def palette(world: World, scene: Scene) -> dict[str, list[Brush]]:
    marks = list(_marks(world))
    return {
        "terrain": list(_terrain(world, scene)),
        "marks": marks,
        "erasers": [_eraser(one) for one in marks if one.value != "way:highway"],
        "holders": list(_holders(world, scene)),
        "layers": [
            Brush(
                f"layer:{name or 'surface'}", layer_name(name), symbols.passage_symbol(hidden=False)
            )
            for name in ("", *layers(world).names())
        ],
    }


def room_around(world: World, scene: Scene) -> list[Position]:
    """A label can be in only one layer, so those of the others are left out."""
    places = [position(hex.hex) for hex in scene.hexes]
    columns, rows = (
        range(min(axis) - _MARGIN, max(max(axis) + _MARGIN + 1, min(axis) + least))
        if axis
        else range(1, least + 1)
        for least, axis in zip(
            _FIRST_SHEET, ([x for x, _y in places], [y for _x, y in places]), strict=True
        )
    )
    taken = {position(hex.name) for hex in world.every(Hex)}
    if len(columns) * len(rows) > 4 * len(places) + 1000:  # scattered islands
        reach = range(-_MARGIN, _MARGIN + 1)
        wanted = {(x + dx, y + dy) for x, y in places for dx, dy in product(reach, reach)}
    else:
        wanted = set(product(columns, rows))
    return sorted(filter(has_label, wanted - taken))


def _terrain(world: World, scene: Scene) -> Iterator[Brush]:
    for id, row in world.rule(TERRAIN).items():
        own = "#" + row.colour.removeprefix("#") if row.colour else ""
        colour = symbols.terrain_colour(id, SceneTerrain(row.water, own))
        tile = tag("path", d=geometry.outline(scene.layout), fill=colour)
        symbol = placed((0, 0), tile, symbols.terrain_symbol(id), scale=0.36)
        yield Brush(f"terrain:{id}", terrain_name(id), symbol)


def _marks(world: World) -> Iterator[Brush]:
    for id in ("road", "highway"):
        lines = "".join(symbols.way_lines("M-12 0h24", highway=id == "highway"))
        yield Brush(f"way:{id}", improvement_name(id), lines)
    yield Brush(
        "waterfront:on", improvement_name("waterfront"), symbols.feature_symbol("waterfront")
    )
    for id in world.rule(FEATURES):
        river = symbols.river_line("M-12 3q6-9 12-3t12-3")
        yield Brush(
            f"feature:{id}", feature_name(id), river if id == RIVER else symbols.feature_symbol(id)
        )


def _eraser(brush: Brush) -> Brush:
    kind, _colon, id = brush.value.partition(":")
    value = f"without:{id}" if kind == "feature" else f"{kind}:"
    return Brush(value, _("remove: {what}", what=brush.name), brush.symbol + _STRUCK_OUT)


def _holders(world: World, scene: Scene) -> Iterator[Brush]:
    for name, colour in kingdom_colours(world, kingdom_names(world)).items():
        look = {"fill": colour, "fill_opacity": "0.3", "stroke": colour, "stroke_width": 3}
        yield Brush(
            f"holder:{name}", name, tag("path", d=geometry.outline(scene.layout, 12), **look)
        )
    yield Brush("holder:", _("nobody's"), _STRUCK_OUT)
