"""Charts of the kingdoms' fortunes and of luck, as SVG. With nothing to draw, a chart is empty."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import copysign
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NamedTuple

from kronika.core import Value, World
from kronika.core.i18n import _
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.land.rules import kingdom_colours
from kronika_projections.document import decimal
from kronika_projections.maps.symbols import escaped, tag
from kronika_projections.rendering.layout import one_line
from kronika_projections.statistics.display_luck import tell_dice
from kronika_projections.statistics.luck import UNUSUAL, Luck
from kronika_projections.statistics.queries import EVERY_TURN, Turns

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History


NEUTRAL = "#85796a"
_WIDTH = 760
_TEXT = 13
_LONGEST_LABEL = 34
_MOST_DOTS = 40
_GEOMETRY = ("d", "x", "y", "cx", "cy", "width", "height", "transform")
_UNWANTED = {"background", "tooltip-overlay", "text-overlay"}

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
        height=320 + 22 * math.ceil(len(curves) / columns),
        x_title=x_title,
        x_labels=[x for x in _ticks(min(xs), max(xs), 24) if min(xs) <= x <= max(xs)],
        y_labels=heights,
        show_dots=max(xs) - min(xs) < _MOST_DOTS,
        legend_at_bottom=True,
        legend_at_bottom_columns=columns,
    )
    for curve in curves:
        values = [
            {"value": point, "label": one_line(f"{curve.name}, {x_title} {point[0]}: {point[1]}")}
            for point in curve.points
        ]
        plot.add(one_line(curve.name), values)
    return _drawn(plot, title, [curve.colour for curve in curves])


def bar_chart(title: str, bars: Sequence[Bar], marks: dict[float, str]) -> str:
    """Bars from zero, the first on top. `marks` names places on the scale, its ends among them."""
    plot = _plot(
        "HorizontalBar",
        height=56 + 24 * len(bars),
        x_labels=[one_line(bar.name) for bar in reversed(bars)],
        y_labels=[{"value": value, "label": label} for value, label in marks.items()],
        range=(min(marks), max(marks)),
        show_legend=False,
    )
    plot.add(
        "",
        [
            {"value": bar.value, "label": one_line(bar.remark), "node": {"fill": bar.colour}}
            for bar in reversed(bars)
        ],
    )
    return _drawn(plot, title, [NEUTRAL])


def _ticks(low: int, high: int, most: int) -> list[int]:
    """Round whole numbers that span the range."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * most)
    return list(range(low // step * step, high + step, step))


def _plot(kind: str, **settings: object) -> Any:
    import pygal
    from pygal.style import Style

    sizes = ("label", "major_label", "legend", "title")
    return getattr(pygal, kind)(
        style=Style(**{f"{name}_font_size": _TEXT for name in sizes}),
        width=_WIDTH,
        margin=12,
        js=[],
        css=[],
        truncate_label=_LONGEST_LABEL,
        truncate_legend=_LONGEST_LABEL,
        value_formatter=lambda value: f"{value:.0f}",
        **settings,
    )


def _drawn(plot: Any, title: str, colours: Sequence[str]) -> str:
    tree = plot.render_tree()
    return tag(
        "svg",
        tag("title", escaped(title)),
        *_redrawn(tree, frozenset(), colours, NEUTRAL),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=tree.get("viewBox"),
        role="img",
        fill="currentColor",
        font_family="'Source Sans Pro', 'Segoe UI', Helvetica, Arial, sans-serif",
        font_size=_TEXT,
        stroke_linejoin="round",
        **{"class": "chart"},
    )


def _redrawn(
    parent: Any, around: frozenset[str], colours: Sequence[str], colour: str
) -> Iterator[str]:
    """`around` holds the classes of the parent and its ancestors."""
    remarks = [desc.text for desc in parent.findall("desc") if desc.get("class") == "label"]
    tips = [tag("title", escaped(remark)) for remark in remarks]
    for node in parent:
        classes = around.union(node.get("class", "").split())
        if classes & _UNWANTED:
            continue
        numbers = (int(name[6:]) for name in classes if name.startswith("color-"))
        own = colours[number] if (number := next(numbers, None)) is not None else colour
        shape = {key: _rounded(node.get(key)) for key in _GEOMETRY if node.get(key)}
        if node.tag == "g" and (inner := "".join(_redrawn(node, classes, colours, own))):
            yield tag("g", inner, **shape) if shape else inner
        elif node.tag == "text" and node.text:
            yield tag("text", escaped(node.text), text_anchor=_anchor(classes), **shape)
        elif node.tag == "path":
            yield from _strokes(shape, classes, own)
        elif node.tag in ("rect", "circle"):
            paint = {"fill": node.get("fill", own), "stroke": "#ffffff", "stroke_opacity": "0.7"}
            radius = _radius(classes) if node.tag == "circle" else None
            yield tag(node.tag, *tips, r=radius, **shape, **paint)


def _radius(classes: frozenset[str]) -> float:
    """Earlier curves have larger dots, which show from behind where curves run together."""
    return next((4.8 - 0.8 * n for n in range(3) if f"serie-{n}" in classes), 2.4)


def _anchor(classes: frozenset[str]) -> str | None:
    return None if "legend" in classes else "end" if "y" in classes else "middle"


def _strokes(shape: dict[str, str], classes: frozenset[str], colour: str) -> Iterator[str]:
    if "series" in classes:
        # A pale casing keeps a dark line visible on a dark page.
        yield tag("path", **shape, fill="none", stroke="#ffffff", stroke_width=4.5, opacity="0.6")
        yield tag("path", **shape, fill="none", stroke=colour, stroke_width=2.5)
    elif "guides" in classes:
        opacity = "0.15" if "guide" in classes else "0.6"
        yield tag("path", **shape, stroke="currentColor", opacity=opacity)


def _rounded(geometry: str) -> str:
    return re.sub(r"(\.[0-9])[0-9]+(?![0-9]*e)", r"\1", geometry)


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
