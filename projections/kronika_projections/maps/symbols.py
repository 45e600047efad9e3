"""The map's colours and small drawings, as SVG in which users' text stays text."""

import html
import zlib
from functools import lru_cache

from kronika.rulesets.realm.land.features import feature_id
from kronika_projections.maps.scene import SceneArmy, SceneTerrain
from kronika_projections.rendering.layout import printable

Point = tuple[float, float]

INK = "#33291c"
PAPER = "#f7f1e1"
FONTS = "'Source Sans Pro', 'Segoe UI', Helvetica, Arial, sans-serif"
# The attributes of a whole picture.
LOOK = {
    "role": "img",
    "font_family": FONTS,
    "fill": INK,
    "stroke_linecap": "round",
    "stroke_linejoin": "round",
}

NO_KINGDOM = "#3a3a3a"
_SPARE_LAND = ("#dcdcd2", "#d9c2c2", "#c9c3dd", "#bfd6cb", "#e2c9a4", "#c8cf9a")

_TUFT = "l-2.5-4m2.5 4v-5.5m0 5.5l2.5-4"
_WAVE = "q3-4 6 0t6 0t6 0"
_FIR = "l6 10h-3l5 8h-6.8v3.5h-2.4v-3.5h-6.8l5-8h-3z"
_PALM = "q2-7 0-15m0 0q-5-4-9 1m9-1q5-4 9 1m-9-1q-5 1-6 7m6-7q5 1 6 7m-6-7q0-4 4-6"
_CAP = "a8 7 0 0 1 16 0h-6v8h-4v-8z"
_TOWN = "M-13 8v-13l3.5-5 3.5 5v4h2v-7l4-6 4 6v7h2v-4l3.5-5 3.5 5v13z"
_SHIELD = "M-9-10h18v10q0 8-9 11.5q-9-3.5-9-11.5z"


# A map has thousands of tags, and few of them differ from one drawing of it to the next.
_remembered = lru_cache(maxsize=1 << 13, typed=True)


@_remembered
def escaped(text: object) -> str:
    return html.escape(printable(str(text)))


def number(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"


def pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


@_remembered
def _value(value: object) -> str:
    return number(value) if isinstance(value, float) else escaped(value)


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """`children` are markup. `stroke_width` becomes stroke-width; None leaves an attribute out."""
    written = "".join(
        f' {key.replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


@_remembered
def text(words: object, at: Point, size: float, **attributes: object) -> str:
    return tag("text", escaped(words), x=at[0], y=at[1], font_size=size, **attributes)


@_remembered
def placed(at: Point, *children: str, scale: float = 1, **attributes: object) -> str:
    scaled = f" scale({scale:.2f})" if scale != 1 else ""
    return tag("g", *children, transform=f"translate({pair(at)}){scaled}", **attributes)


def text_width(words: str, size: float) -> float:
    """A generous estimate, since the reader's browser chooses the font."""
    return size * sum(0.75 if c.isupper() or c in "mw" or ord(c) > 0x2E00 else 0.5 for c in words)


def _line(path: str, colour: str, width: float = 1.4) -> str:
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=width)


def _shape(path: str, fill: str, stroke: str = INK, width: float = 1.0) -> str:
    return tag("path", d=path, fill=fill, stroke=stroke, stroke_width=width)


def _at(outline: str, *starts: str) -> str:
    return "".join(f"M{start}{outline}" for start in starts)


# The colour of each terrain, and its drawing.
_TERRAIN = {
    "plains": ("#d5e0a3", _line(_at(_TUFT, "-15 2", "12-5", "2 16"), "#9db069", 1.2)),
    "hills": (
        "#d9cc91",
        _shape("M-6 1q12-22 25 0", "#cbba78", "#94803f", 1.4)
        + _shape("M-21 12q13-24 27 0", "#d2c283", "#94803f", 1.4),
    ),
    "sea": ("#a6cfe3", _line(_at(_WAVE, "-18-3", "0 11"), "#74aac8")),
    "deep": ("#78abcf", _line(_at(_WAVE, "-12-8", "-6 3", "-12 14"), "#5189b3")),
    "desert": (
        "#f1dfa2",
        _line("M-20 3q9-11 20-2M-3 14q10-12 23-2M5-7h.1M13-3h.1M-12 13h.1", "#c9a857", 1.6),
    ),
    "forest": ("#9cc282", _shape(_at(_FIR, "0-17", "-13-5", "13-3"), "#5f9457", "#44733f", 0.8)),
    "rocky-desert": (
        "#ddbf94",
        _shape("M-19 8l3-11 9-3 6 7v7zM4 14l3-8h8l4 8zM6-4l2-5h5l2 5z", "#bf9c6d", "#8f6f45"),
    ),
    "fungus-forest": ("#c3aed0", _shape(_at(_CAP, "-20 5", "-7-8", "4 8"), "#9d7fb3", "#705589")),
    "marsh": (
        "#aec7ad",
        _line(_at(_TUFT + "m-2.5 4m-7 1h14m-10 3h7", "-14 2", "11-6", "5 13"), "#587f6c", 1.2),
    ),
    "jungle": ("#76b283", _line(_at(_PALM, "-11 9", "10 16"), "#2f6e46", 1.7)),
    "mountains": (
        "#c2b6a6",
        _shape("M0 13l12-21 12 21z", "#a09281", "#6b5e4f")
        + _shape("M-23 15l17-32 17 32z", "#ab9e8d", "#6b5e4f")
        + _shape("M-6-17l-6 11.5 4-2 2.5 3.5 2-4 3.5 2.5z", "#fbf9f4", "#6b5e4f", 0.7),
    ),
    "tunnels": (
        "#a39c9c",
        _shape("M-19 13q2-26 19-26t19 26z", "#8a8282", "#5a5353")
        + _shape("M-8 13q0-15 8-15t8 15z", "#463f40", "none"),
    ),
}

_FEATURES = {
    "farm": _line("M0 5v-10m0 4l-3-3m3 3l3-3m-3 6l-3-3m3 3l3-3m-3 6l-3-3m3 3l3-3", "#96690a", 1.2),
    "fort": _shape("M-4 4.5v-9h2v2h1v-2h2v2h1v-2h2v9h-2.8v-3h-2.4v3z", INK, "none"),
    "mine": _line("M-4 4l6.5-6.5M-2-4.5q6 .5 6.5 6.5", INK),
    "quarry": _shape(
        "M-4.5 3.5v-3.5h4.5v3.5zm4.5 0v-3.5h4.5v3.5zm-2.2-3.5v-3.5h4.4v3.5z", "#b8b2a8", INK, 0.8
    ),
    "sawmill": _shape("M-5-2.5h10v5l-2-2v2l-2-2v2l-2-2v2l-2-2v2l-2-2z", "#7a4a1e", "none"),
    "fishery": _shape("M-5 0q3.5-5 7.5-1l2.5-2.5v7l-2.5-2.5q-4 4-7.5-1z", "#2d6f9e", "none"),
    "aqueduct": _line(
        "M-5-3h10M-5 4v-2a2.5 2.5 0 0 1 5 0v2v-2a2.5 2.5 0 0 1 5 0v2", "#2d6f9e", 1.3
    ),
    "canal": _line("M-5-3h10M-5 3h10", INK, 1) + _line("M-5 0h10", "#3f8fc4", 2.6),
    "watchtower": _shape("M-2.5 5l.8-7h-1.3l3-3.5 3 3.5h-1.3l.8 7z", INK, "none"),
    "resource": _shape("M-5-1l2.5-3h5l2.5 3-5 6z", "#e2b21c", INK, 0.7),
    "landmark": _shape(
        "M0-6l1.6 4.4h4.4l-3.5 2.7 1.3 4.4-3.8-2.7-3.8 2.7 1.3-4.4-3.5-2.7h4.4z", "#8e44ad", "none"
    ),
    "lair": _line("M-4 3l3-7M-1 4l3-8M2 4l2.5-6", "#a32020", 1.3),
    "ruin": _shape(
        "M-4.5 4.5v-8l2.5 2v6zm3.2 0v-4l2.5-1.5v5.5zm3.3 0v-9l2.5 2.5v6.5z", "#7d7468", "none"
    ),
    "building": _line("M-4 4v-5l4-3.5 4 3.5v5z", "#7d7468", 1.3),
    "free-city": _shape(
        "M-5 4v-5l2-2.5 2 2.5v-2l1.5-2.5 1.5 2.5v2l1.5-2 1.5 2v5z", "#455a8a", "none"
    ),
    "lake": _shape("M-5 0q1-4 5-3t5 3q-1 4-5 3t-5-3z", "#5aa5d6", "#2d6f9e", 0.7),
    "old-bridge": _line("M-5 3q5-8 10 0M-5-2.5h10", "#6b5e4f", 1.4),
    "waterfront": _line("M0-5v9.5M-2.5-2.5h5M-4.5 1q1 3.5 4.5 3.5t4.5-3.5", "#174a73", 1.3),
}


def terrain_colour(id: str, terrain: SceneTerrain) -> str:
    if terrain.colour:
        return terrain.colour
    if id in _TERRAIN:
        return _TERRAIN[id][0]
    return "#b9dbe0" if terrain.water else _SPARE_LAND[zlib.crc32(id.encode()) % len(_SPARE_LAND)]


def terrain_symbol(id: str) -> str:
    """Terrain added by a house rule shows the start of its name."""
    if id in _TERRAIN:
        return _TERRAIN[id][1]
    return text(id[:3], (0, 7), 17, text_anchor="middle", fill=INK, fill_opacity="0.35")


def feature_symbol(id: str) -> str:
    drawing = _FEATURES.get(feature_id(id)) or text(
        id[:1].upper(), (0, 3.5), 10, text_anchor="middle"
    )
    return tag("circle", r=7.5, fill=PAPER, stroke=INK, stroke_width=0.7) + drawing


def passage_symbol(*, hidden: bool) -> str:
    """The mouth of a cave, which is hollow if it is hidden."""
    mouth = "M-6 5v-4a6 6.5 0 0 1 12 0v4z"
    return _shape(mouth, PAPER, PAPER, 4) + _shape(mouth, PAPER if hidden else INK, INK, 1.4)


def town_symbol(colour: str) -> str:
    return (
        _shape(_TOWN, PAPER, PAPER, 4)
        + _shape(_TOWN, "#fffdf6", INK, 1.2)
        + _shape(_at("l3.5-5 3.5 5z", "-13-5", "6-5") + "M-4-8l4-6 4 6z", colour)
        + _shape("M-2.5 8v-4a2.5 2.5 0 0 1 5 0v4z", INK, "none")
    )


def army_symbol(army: SceneArmy, number: int, colour: str) -> str:
    """A shield: full for an army that is ready, hollow otherwise, dashed if only remembered."""
    full = army.status == "ready" and army.seen is None
    shield = tag(
        "path",
        d=_SHIELD,
        fill=colour if full else "#ffffff",
        stroke=INK if full else colour,
        stroke_width=0.8 if full else 1.8,
        stroke_dasharray=None if army.seen is None else "2.5 3",
    )
    size, ink = 13 if number < 100 else 10, "#ffffff" if full else colour
    figure = text(number, (0, 4), size, text_anchor="middle", font_weight="bold", fill=ink)
    return _shape(_SHIELD, "#ffffff", "#ffffff", 3.5) + shield + figure


def river_line(path: str) -> str:
    return _line(path, "#e3f1f8", 6) + _line(path, "#3f8fc4", 3.6)


def way_lines(path: str, *, highway: bool) -> tuple[str, str]:
    """A road's casing and its surface. All casings go first, so that junctions are clean."""
    if highway:
        return _line(path, "#5c3d1c", 6.5), _line(path, "#fbe9b0", 3.5)
    return _line(path, "#f4ead0", 4.5), _line(path, "#8a5a2b", 2.4)
