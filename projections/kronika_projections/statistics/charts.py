"""Charts of the kingdoms' fortunes and of luck, as SVG. With nothing to draw, a chart is empty."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from math import copysign
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NamedTuple
from xml.etree import ElementTree

from kronika.core import Value, World
from kronika.core.i18n import _
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.land.rules import kingdom_colours
from kronika_projections.document import decimal
from kronika_projections.maps.symbols import FONTS
from kronika_projections.rendering.layout import one_line
from kronika_projections.statistics.display_luck import tell_dice
from kronika_projections.statistics.luck import UNUSUAL, Luck
from kronika_projections.statistics.queries import EVERY_TURN, Turns

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History


NEUTRAL = "#85796a"
_FAINT = f"{NEUTRAL}66"
_WIDTH = 760
_TEXT = 13
_LONGEST_LABEL = 34
_MOST_DOTS = 40
_SVG = "http://www.w3.org/2000/svg"
# A pale glow keeps a dark line or bar visible on a dark page.
_GLOW = "inline:.series { filter: drop-shadow(0 0 1px #fff) }"
_PAINT = re.compile("fill|filter|font|opacity|stroke|text-anchor")
_FOR_SCRIPTS = "defs, desc, .background, .tooltip-overlay, .text-overlay"
_REACH = 3.5


class Curve(NamedTuple):
    name: str
    colour: str
    points: Sequence[tuple[int, int]]


class Bar(NamedTuple):
    name: str
    colour: str
    value: float
    remark: str  # shown to a pointer that rests on it


def line_chart(title: str, curves: Sequence[Curve], x_title: str) -> str:
    xs, ys = zip(*(point for curve in curves for point in curve.points), strict=True)
    heights = _ticks(min(0, *ys), max(1, *ys), 6)
    columns = 4 if max(len(curve.name) for curve in curves) <= 18 else 2
    plot = _plot(
        "XY",
        [curve.colour for curve in curves],
        height=320 + 22 * math.ceil(len(curves) / columns),
        x_title=x_title,
        x_labels=[x for x in _ticks(min(xs), max(xs), 24) if min(xs) <= x <= max(xs)],
        y_labels=heights,
        show_dots=max(xs) - min(xs) < _MOST_DOTS,
        legend_at_bottom=True,
        legend_at_bottom_columns=columns,
    )
    for number, (name, _colour, points) in enumerate(curves):
        values = [
            {"value": (x, y), "tooltip": one_line(f"{name}, {x_title} {x}: {y}")} for x, y in points
        ]
        # Earlier curves have larger dots, which show from behind where curves run together.
        plot.add(one_line(name), values, dots_size=max(4.4 - 0.8 * number, 2))
    return _svg(plot, title)


def bar_chart(title: str, bars: Sequence[Bar], marks: dict[float, str]) -> str:
    """Bars from zero, the first on top. `marks` names places on the scale, its ends among them."""
    plot = _plot(
        "HorizontalBar",
        [NEUTRAL],
        height=56 + 24 * len(bars),
        x_labels=[one_line(bar.name) for bar in reversed(bars)],
        y_labels=[{"value": value, "label": label} for value, label in marks.items()],
        range=(min(marks), max(marks)),
        show_legend=False,
    )
    plot.add(
        "",
        [
            {"value": bar.value, "tooltip": one_line(bar.remark), "node": {"fill": bar.colour}}
            for bar in reversed(bars)
        ],
    )
    return _svg(plot, title)


def _ticks(low: int, high: int, most: int) -> list[int]:
    """Round whole numbers that span the range."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * most)
    return list(range(low // step * step, high + step, step))


def _plot(kind: str, colours: Sequence[str], **settings: object) -> Any:
    import pygal

    inks = ("foreground", "foreground_strong", "foreground_subtle")
    sizes = ("label_font_size", "major_label_font_size", "legend_font_size", "title_font_size")
    style = pygal.style.Style(
        colors=colours,
        font_family=FONTS,
        opacity=1,
        stroke_opacity=1,
        stroke_width=2.5 if kind == "XY" else 0,
        guide_stroke_color=_FAINT,
        major_guide_stroke_color=_FAINT,
        **dict.fromkeys(inks, "currentColor"),  # so that it suits a light page and a dark one
        **dict.fromkeys(sizes, _TEXT),
    )
    return getattr(pygal, kind)(
        style=style,
        css=[..., _GLOW],
        width=_WIDTH,
        margin=12,
        truncate_label=_LONGEST_LABEL,
        truncate_legend=_LONGEST_LABEL,
        value_formatter=lambda value: f"{value:.0f}",
        **settings,
    )


def _svg(plot: Any, title: str) -> str:
    """Pygal's picture, with its style sheet as attributes: the page's policy forbids <style>."""
    import cssselect2
    import tinycss2

    root = ElementTree.fromstring(plot.render())
    styles = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(root.findtext(".//{*}style"), True, True):
        pairs = tinycss2.parse_blocks_contents(rule.content, True, True)
        look = {p.name: tinycss2.serialize(p.value).strip() for p in pairs if _PAINT.match(p.name)}
        for selector in cssselect2.compile_selector_list(rule.prelude):
            styles.add_selector(selector, look)
    for node in list(cssselect2.ElementWrapper.from_xml_root(root).query_all(_FOR_SCRIPTS)):
        node.parent.etree_element.remove(node.etree_element)
    for node in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        for *_precedence, look in styles.match(node):
            node.etree_element.attrib.update(look)
    for element in root.iter():
        # Ids and classes could clash with the page's own.
        element.attrib = {k: v for k, v in element.items() if k not in ("id", "class")}
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    root[0].text = title
    root.attrib |= {"xmlns": _SVG, "class": "chart", "role": "img"}
    return ElementTree.tostring(root, "unicode")


class Fortune(Value, frozen=True):
    """A kingdom as one turn left it."""

    kingdom: str
    turn: int
    treasury: int
    hp: int  # of its armies in service
    hexes: int


def fortunes(history: "History", turns: Turns = EVERY_TURN) -> tuple[Fortune, ...]:
    query = f"""
        SELECT kingdom, turn, treasury, hp, coalesce(hexes, 0) FROM kingdom_turns
        WHERE turn BETWEEN {turns.first:d} AND {turns.last:d} ORDER BY kingdom, turn"""
    return tuple(Fortune(*row) for row in history.rows(query))


def map_colours(world: World) -> dict[str, str]:
    """Each kingdom's colour, as on the map."""
    return kingdom_colours(world, kingdom_names(world))


def treasury_chart(fortunes: Sequence[Fortune], colours: Mapping[str, str]) -> str:
    return _chart(_("Treasuries, in BP"), fortunes, colours, lambda one: one.treasury)


def strength_chart(fortunes: Sequence[Fortune], colours: Mapping[str, str]) -> str:
    return _chart(_("Armies' strength, in HP"), fortunes, colours, lambda one: one.hp)


def land_chart(fortunes: Sequence[Fortune], colours: Mapping[str, str]) -> str:
    return _chart(_("Land, in hexes"), fortunes, colours, lambda one: one.hexes)


def _chart(
    title: str,
    fortunes: Sequence[Fortune],
    colours: Mapping[str, str],
    figure: Callable[[Fortune], int],
) -> str:
    if len({one.turn for one in fortunes}) < 2 or not any(map(figure, fortunes)):
        return ""
    points: dict[str, list[tuple[int, int]]] = {}
    for one in fortunes:
        points.setdefault(one.kingdom, []).append((one.turn, figure(one)))
    curves = [Curve(name, colours.get(name, NEUTRAL), line) for name, line in points.items()]
    return line_chart(title, curves, _("Turn"))


def luck_chart(luck: Sequence[Luck], colours: Mapping[str, str]) -> str:
    """A bar for each line, as long as its result is rare. `colours` are by roller.

    Loose rolls are left out, since nobody knows whether high is good in them.
    """
    bars = [_bar(one, colours.get(one.roller, NEUTRAL)) for one in luck if one.kind != "loose"]
    edge = _rarity(UNUSUAL)
    marks = {-_REACH: " ", -edge: _("bad luck"), 0: _("as expected"), edge: _("good luck")}
    return bar_chart(_("Luck"), bars, marks | {_REACH: " "}) if bars else ""


def _bar(one: Luck, colour: str) -> Bar:
    remark = _(
        "{roller}: {actual}, against {expected} expected",
        roller=one.roller,
        actual=one.actual,
        expected=decimal(one.expected),
    )
    length = copysign(_rarity(one.chance), one.actual - one.expected)
    return Bar(f"{one.roller}, {tell_dice(one)}", colour, length, remark)


def _rarity(chance: float) -> float:
    """In standard deviations. A tail that holds half of all results is no luck at all."""
    return min(-NormalDist().inv_cdf(min(max(chance, 1e-9), 0.5)), _REACH)
