"""Lines over the turns and bars about a middle, as SVG with no style sheet, id or script.

The ink is `currentColor`, so that a chart suits a light page and a dark one.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from kronika.core.i18n import _
from kronika_projections.maps.symbols import FONTS
from kronika_projections.rendering.layout import one_line

NEUTRAL = "#85796a"
_FAINT = f"{NEUTRAL}66"
_WIDTH, _PLOT_HEIGHT, _MARGIN, _ROW, _LETTER = 600, 230, 16, 26, 9
_BAR_ROW = 48
_LONGEST_LABEL, _LONGEST_LINE = 30, 56
_MOST_DOTS = 40
_MOST_BANDS = 30

# The address of what happened in the turns from one to another.
TurnsAddress = Callable[[int, int], str]


class Curve(NamedTuple):
    name: str
    colour: str
    by_turn: Mapping[int, int]


class Bar(NamedTuple):
    label: str
    colour: str
    length: float
    remark: str


def line_plot(title: str, curves: Sequence[Curve], address: TurnsAddress | None = None) -> str:
    turns = sorted({turn for curve in curves for turn in curve.by_turn})
    values = [value for curve in curves for value in curve.by_turn.values()]
    levels = _ticks(min(0, *values), max(1, *values), 5)
    left, foot = _MARGIN + _LETTER * max(len(str(n)) for n in levels), _MARGIN + _PLOT_HEIGHT
    x = _scale(turns[0], turns[-1], left, _WIDTH - _MARGIN)
    y = _scale(levels[0], levels[-1], foot, _MARGIN)
    parts = []
    for level in levels:
        parts.append(_rule(left, y(level), _WIDTH - _MARGIN, y(level)))
        parts.append(_text(left - 8, y(level) + 5, level, "end"))
    marked = (turn for turn in _ticks(turns[0], turns[-1], 10) if turns[0] <= turn <= turns[-1])
    parts += [_text(x(turn), foot + 22, turn, "middle") for turn in marked]
    parts.append(_text((left + _WIDTH) / 2, foot + 42, _("Turn"), "middle"))
    for number, curve in enumerate(curves):
        points = [(x(turn), y(value)) for turn, value in curve.by_turn.items()]
        # Earlier curves have larger dots, which show from behind where curves run together.
        dot = max(4.4 - 0.8 * number, 2) if len(turns) < _MOST_DOTS or len(points) == 1 else 0
        parts += _curve(points, curve.colour, dot)
    parts += _bands(turns, curves, x, address)
    columns = max(min(_WIDTH // (_LETTER * max(len(curve.name) for curve in curves) + 45), 4), 2)
    for number, curve in enumerate(curves):
        row, column = divmod(number, columns)
        at, line = _MARGIN + column * (_WIDTH - _MARGIN) / columns, foot + 68 + _ROW * row
        parts.append(_tag("rect", x=at, y=line - 12, width=14, height=14, fill=curve.colour))
        parts.append(_text(at + 20, line, curve.name))
    return _svg(title, foot + 54 + _ROW * math.ceil(len(curves) / columns), parts)


def bar_plot(title: str, bars: Sequence[Bar], reach: float, marks: Mapping[float, str]) -> str:
    """The bars start from 0, each under its label. `marks` are the scale's words."""
    x, foot = _scale(-reach, reach, _MARGIN, _WIDTH - _MARGIN), _BAR_ROW * len(bars)
    parts = [_text(x(value), foot + 20, words, "middle") for value, words in marks.items()]
    for row, bar in enumerate(bars):
        (start, end), middle = sorted((x(0), x(bar.length))), _BAR_ROW * row + 36
        parts.append(_text(_MARGIN, middle - 16, bar.label, longest=_LONGEST_LINE))
        parts.append(_rule(x(-reach), middle, x(reach), middle))
        parts += [_rule(x(value), middle - 9, x(value), middle + 9) for value in marks]
        shape = {"x": start, "y": middle - 5, "width": end - start, "height": 10}
        parts.append(_tag("rect", _tooltip(bar.remark), fill=bar.colour, stroke=_FAINT, **shape))
        # A bar of no length would look like a missing one.
        dot = {"cx": x(bar.length), "cy": middle, "r": 7}
        parts.append(_tag("circle", _tooltip(bar.remark), fill=bar.colour, stroke=_FAINT, **dot))
    return _svg(title, foot + 30, parts, font_size=17)


def _curve(points: Sequence[tuple[float, float]], colour: str, dot: float) -> Iterator[str]:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    # A pale edge keeps a dark line visible on a dark page.
    for ink, width in (("#ffffff66", 4), (colour, 2.5)):
        yield _tag("polyline", points=path, fill="none", stroke=ink, stroke_width=width)
    yield from (_tag("circle", cx=x, cy=y, r=dot, fill=colour) for x, y in points if dot)


def _bands(
    turns: Sequence[int],
    curves: Sequence[Curve],
    x: Callable[[float], float],
    address: TurnsAddress | None,
) -> Iterator[str]:
    """Unseen strips, each of which tells its last turn's figures when it is pointed at."""
    size = math.ceil(len(turns) / _MOST_BANDS)
    for start in range(0, len(turns), size):
        first, last = turns[start], turns[start : start + size][-1]
        figures = [f"{one.name}: {one.by_turn[last]}" for one in curves if last in one.by_turn]
        tip = _tooltip(f"{_('Turn {turn}', turn=last)}. {', '.join(figures)}")
        begin, end = x(max(first - 0.5, turns[0])), x(min(last + 0.5, turns[-1]))
        shape = {"x": begin, "y": _MARGIN, "width": end - begin, "height": _PLOT_HEIGHT}
        band = _tag("rect", tip, fill="transparent", **shape)
        yield _tag("a", band, href=address(first, last), tabindex=-1) if address else band


def _ticks(low: int, high: int, most: int) -> list[int]:
    """Round whole numbers that span the range."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * most)
    return list(range(low // step * step, high + step, step))


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: start + (value - low) * (end - start) / (high - low)


def _rule(x1: float, y1: float, x2: float, y2: float) -> str:
    return _tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=_FAINT)


def _text(
    x: float, y: float, words: object, anchor: str = "start", longest: int = _LONGEST_LABEL
) -> str:
    line = one_line(str(words))
    line = line if len(line) <= longest else f"{line[: longest - 1]}…"
    return _tag("text", escape(line), x=x, y=y, text_anchor=anchor, fill="currentColor")


def _tooltip(words: str) -> str:
    return _tag("title", escape(one_line(words)))


def _tag(name: str, markup: str = "", **attributes: object) -> str:
    values = (f"{v:.1f}" if isinstance(v, float) else escape(str(v)) for v in attributes.values())
    pairs = zip(attributes, values, strict=True)
    listed = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in pairs)
    return f"<{name}{listed}>{markup}</{name}>"


def _svg(title: str, height: int, parts: Sequence[str], font_size: int = 14) -> str:
    return _tag(
        "svg",
        _tooltip(title) + "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_WIDTH} {height}",
        role="img",
        font_family=FONTS,
        font_size=font_size,
        stroke_linejoin="round",
        **{"class": "chart"},
    )
