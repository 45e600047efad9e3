"""Charts of the kingdoms' fortunes and of luck, as SVG, for the page and the chronicle."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NamedTuple
from xml.etree import ElementTree

from kronika.core import Value, World
from kronika.core.i18n import N_, _
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.land.rules import kingdom_colours
from kronika_projections.document import Block, Heading, Line, Table, decimal
from kronika_projections.maps.symbols import FONTS
from kronika_projections.rendering.layout import one_line
from kronika_projections.statistics.display_luck import show_luck, tell_dice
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
_REACH = 3.5  # of the luck scale, in standard deviations
_ROLLERS = 12  # of each kind of dice
_ROWS = 25
_FORTUNES = {
    "treasury": N_("Treasuries, in BP"),
    "hp": N_("Armies' strength, in HP"),
    "hexes": N_("Land, in hexes"),
}


class Chart(NamedTuple):
    title: str
    svg: str
    figures: Sequence[Block]  # the same in words and numbers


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


def fortune_charts(fortunes: Sequence[Fortune], colours: Mapping[str, str]) -> Iterator[Chart]:
    """One for each figure that was ever more than nothing, once there are two turns to compare."""
    turns = sorted({one.turn for one in fortunes})
    for figure, title in _FORTUNES.items():
        points: dict[str, dict[int, int]] = defaultdict(dict)
        for one in fortunes:
            points[one.kingdom][one.turn] = getattr(one, figure)
        if len(turns) > 1 and any(getattr(one, figure) for one in fortunes):
            rows = [[n, *(own.get(n) for own in points.values())] for n in spread(turns, _ROWS)]
            svg = _line_chart(_(title), points, colours)
            yield Chart(_(title), svg, [Table([_("Turn"), *points], rows)])


def spread(turns: Sequence[int], most: int) -> list[int]:
    """At most so many, evenly spaced, with the first and the last."""
    if len(turns) <= most:
        return list(turns)
    return [turns[round(step * (len(turns) - 1) / (most - 1))] for step in range(most)]


def luck_charts(luck: Iterable[Luck], colours: Mapping[str, str]) -> Iterator[Chart]:
    """One for each kind of dice. `colours` are by roller.

    Loose rolls are left out, since nobody knows whether high is good in them.
    """
    for kind, group in groupby(luck, lambda one: one.kind):
        if kind != "loose":
            heading, *table = show_luck(lines := list(group)[:_ROLLERS])
            title = heading.text if isinstance(heading, Heading) else ""
            figures = [block for block in table if block != Line()]
            yield Chart(title, _bar_chart(lines, colours), figures)


def _line_chart(title: str, points: dict[str, dict[int, int]], colours: Mapping[str, str]) -> str:
    """`points` holds each kingdom's figure by turn."""
    xs, ys = zip(*(point for own in points.values() for point in own.items()), strict=True)
    columns = 4 if max(map(len, points)) <= 18 else 2
    plot = _plot(
        "XY",
        [colours.get(kingdom, NEUTRAL) for kingdom in points],
        height=320 + 22 * math.ceil(len(points) / columns),
        x_title=_("Turn"),
        x_labels=[x for x in _ticks(min(xs), max(xs), 24) if min(xs) <= x <= max(xs)],
        y_labels=_ticks(min(0, *ys), max(1, *ys), 6),
        show_dots=max(xs) - min(xs) < _MOST_DOTS,
        legend_at_bottom=True,
        legend_at_bottom_columns=columns,
    )
    for number, (kingdom, own) in enumerate(points.items()):
        name, turn = one_line(kingdom), _("Turn")
        values = [{"value": (x, y), "tooltip": f"{name}, {turn} {x}: {y}"} for x, y in own.items()]
        # Earlier curves have larger dots, which show from behind where curves run together.
        plot.add(name, values, dots_size=max(4.4 - 0.8 * number, 2))
    return _svg(plot, title)


def _bar_chart(luck: Sequence[Luck], colours: Mapping[str, str]) -> str:
    """A bar for each line, the first on top, as long as its result is rare."""
    edge = _rarity(UNUSUAL)
    marks = {-edge: _("bad luck"), 0: _("as expected"), edge: _("good luck")}
    scale = {-_REACH: " ", **marks, _REACH: " "}
    plot = _plot(
        "HorizontalBar",
        [NEUTRAL],
        height=56 + 24 * len(luck),
        x_labels=[one_line(f"{one.roller}, {tell_dice(one)}") for one in reversed(luck)],
        y_labels=[{"value": value, "label": label} for value, label in scale.items()],
        range=(-_REACH, _REACH),
        show_legend=False,
    )
    plot.add("", [_bar(one, colours.get(one.roller, NEUTRAL)) for one in reversed(luck)])
    return _svg(plot, _("Luck"))


def _bar(one: Luck, colour: str) -> dict[str, object]:
    remark = _(
        "{roller}: {actual}, against {expected} expected",
        roller=one.roller,
        actual=one.actual,
        expected=decimal(one.expected),
    )
    length = math.copysign(_rarity(one.chance), one.actual - one.expected)
    return {"value": length, "tooltip": one_line(remark), "node": {"fill": colour}}


def _rarity(chance: float) -> float:
    """In standard deviations. A tail that holds half of all results is no luck at all."""
    return min(-NormalDist().inv_cdf(min(max(chance, 1e-9), 0.5)), _REACH)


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
