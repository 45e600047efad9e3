"""A scene as one picture with its title and legend: SVG, or PNG for forums that take no SVG."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kronika.core.i18n import _
from kronika.rulesets.realm.land.features import RIVER, feature_id
from kronika.rulesets.realm.land.labels import Position
from kronika.rulesets.realm.land.rules import terrain_name
from kronika.rulesets.realm.land.state import improvement_name
from kronika_projections.maps import geometry, symbols
from kronika_projections.maps.captions import tell_army
from kronika_projections.maps.drawing import LINES, WAYS, march_arrow
from kronika_projections.maps.panels import Panels
from kronika_projections.maps.scene import Scene
from kronika_projections.maps.symbols import INK, LOOK, PAPER, escaped, placed, tag, text

_MARGIN = 24
_HEADING = 60
_NARROWEST = 560
_ROW = 30
_TEXT = 14

_Key = tuple[str, str]  # a symbol's markup, drawn around the origin, and its words


class Legend(NamedTuple):
    terrain: list[_Key]
    marks: list[_Key]
    kingdoms: list[_Key]
    armies: list[_Key]


def draw_svg(scene: Scene, title: str | None = None) -> str:
    """Hexes carry `data-hex`, armies and marches `data-army`, and borders `data-kingdom`.

    It holds no ids, styles or scripts, so a page can embed any number of them.
    """
    panels, title = Panels(scene), scene.title() if title is None else title
    (left, top), (right, bottom) = panels.extent()
    groups = legend_groups(scene)
    widest = max((_key_width(key) for group in groups for key in group), default=0)
    inner = max(right - left, _NARROWEST, symbols.text_width(title, 24), widest)
    # The words around a large map grow with it, to stay legible when it is seen whole.
    zoom = max(1, inner / 1400)
    legend, legend_height = _legend(groups, inner / zoom)
    margin, heading = _MARGIN * zoom, _HEADING * zoom
    legend_top = heading + bottom - top + 10 * zoom
    width = round(inner + 2 * margin)
    height = round(legend_top + legend_height * zoom + margin / 2)
    return tag(
        "svg",
        tag("title", escaped(title)),
        tag("rect", width=width, height=height, fill=PAPER),
        text(title, (width / 2, 40 * zoom), 24 * zoom, text_anchor="middle", font_weight="bold"),
        placed(((width - right - left) / 2, heading - top), "\n".join(panels.drawn())),
        placed((margin, legend_top), *legend, scale=zoom),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        **LOOK,
    )


def draw_land(scene: Scene, room: Sequence[Position] = ()) -> str:
    """The map alone, for a page that sets the title and the legend itself."""
    panels = Panels(scene, room)
    (left, top), (right, bottom) = panels.extent()
    box = f"{left - 8:.0f} {top - 8:.0f} {right - left + 16:.0f} {bottom - top + 16:.0f}"
    return tag("svg", *panels.drawn(), viewBox=box, aria_label=scene.title(), **LOOK)


def legend_groups(scene: Scene) -> Legend:
    return Legend(*(list(group(scene)) for group in (_terrain, _marks, _kingdoms, _armies)))


def _key_width(key: _Key) -> float:
    return 44 + symbols.text_width(key[1], _TEXT)


def _legend(groups: Legend, width: float) -> tuple[list[str], float]:
    """Each group in columns under a rule, and the height of it all."""
    parts, y = [], 0.0
    for group in filter(None, groups):
        columns = max(1, int(width // max(130, *map(_key_width, group))))
        parts.append(tag("path", d=f"M0 {y:g}L{width:.0f} {y:g}", stroke=INK, stroke_opacity="0.2"))
        for index, (symbol, words) in enumerate(group):
            row, column = divmod(index, columns)
            at = 16 + column * width / columns, y + 20 + row * _ROW
            parts.append(placed(at, symbol, text(words, (22, 4.5), _TEXT)))
        y += 10 + _ROW * -(-len(group) // columns)
    return parts, y


def _terrain(scene: Scene) -> Iterator[_Key]:
    for id, terrain in scene.terrain.items():
        colour = symbols.terrain_colour(id, terrain)
        tile = tag("path", d=geometry.outline(scene.layout, 31), fill=colour)
        yield placed((0, 0), tile, symbols.terrain_symbol(id), scale=0.48), terrain_name(id)


def _marks(scene: Scene) -> Iterator[_Key]:
    built = {feature_id(feature) for hex in scene.hexes for feature in hex.features}
    if RIVER in built:
        yield symbols.river_line("M-12 3q6-9 12-3t12-3"), improvement_name(RIVER)
    for way in (way for way in WAYS if way in built):
        lines = symbols.way_lines("M-12 0h24", highway=way == "highway")
        yield "".join(lines), improvement_name(way)
    if any(hex.settlement for hex in scene.hexes):
        yield placed((0, 2), symbols.town_symbol(symbols.NO_KINGDOM), scale=0.85), _("settlement")
    for feature in sorted(built.difference(LINES)):
        yield symbols.feature_symbol(feature), improvement_name(feature)
    for hidden in sorted({passage.hidden for hex in scene.hexes for passage in hex.passages}):
        yield symbols.passage_symbol(hidden=hidden), _("hidden passage") if hidden else _("passage")
    for planned in sorted({march.planned for march in scene.marches}):
        arrow = march_arrow([(-14, 0), (15, 0)], symbols.NO_KINGDOM, planned=planned)
        yield arrow, _("planned march") if planned else _("last turn's march")


def _kingdoms(scene: Scene) -> Iterator[_Key]:
    for kingdom, colour in scene.colours.items():
        look = {"fill": colour, "fill_opacity": "0.2", "stroke": colour, "stroke_width": 3}
        yield tag("path", d=geometry.outline(scene.layout, 12), **look), kingdom


def _armies(scene: Scene) -> Iterator[_Key]:
    for number, army in enumerate(scene.armies, 1):
        colour = scene.colours.get(army.kingdom or "", symbols.NO_KINGDOM)
        yield symbols.army_symbol(army, number, colour), tell_army(army)


def draw_png(scene: Scene, title: str | None = None) -> bytes:
    from kronika_projections.maps.raster import png_of

    return png_of(draw_svg(scene, title))
