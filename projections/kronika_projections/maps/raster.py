"""A map's SVG as a PNG.

A map is thousands of copies of a few shapes, and resvg takes seconds to draw them all. So it draws
each shape once, on a sheet, and Pillow stamps the picture from that. Only as much of SVG is read
here as `symbols.py` writes.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import pairwise
from math import ceil, dist, floor
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

import resvg_py
from PIL import Image

from kronika_projections.maps.geometry import between
from kronika_projections.maps.symbols import PAPER, TYPEFACE, Point, escaped, pair, tag, text_width

_SHARPEST = 1.5
_USUAL_PIXELS = 3_000_000  # a larger picture is drawn at its own size
_LONGEST_SIDE = 6000
_SHEET_WIDTH = 1024
_SYMBOL_REACH = 26  # from its origin, for a shape whose corners are not spelt out
_STRETCH = 96  # the longest straight one, and a whole number of a march's dashes
_FONTS = ("Regular", "Bold", "It")
_NOT_LOOKS = ("data-", "pointer-events", "transform", "role")
_PLACEMENT = re.compile(r"translate\((\S+) (\S+)\)(?: scale\((\S+)\))?")
_SPELT_OUT = re.compile(r"[MLQz\d. -]+")
_NUMBER = re.compile(r"-?[\d.]+")

_Look = tuple[tuple[str, str], ...]
_Box = tuple[float, float, float, float]


class _Shape(NamedTuple):
    markup: str
    box: _Box  # left, top, right, bottom
    joins: bool = False  # it meets others edge to edge, so it is placed to half a pixel


class _Stamp(NamedTuple):
    shape: _Shape
    scale: float
    shift: Point  # within a pixel


def png_of(svg: str) -> bytes:
    """It uses a packaged typeface alone, so every machine draws the same picture."""
    root = fromstring(svg)
    width, height = (int(root.attrib.pop(side)) for side in ("width", "height"))
    del root.attrib["viewBox"]
    sharp = min(_SHARPEST, max(1, (_USUAL_PIXELS / (width * height)) ** 0.5))
    zoom = min(sharp, _LONGEST_SIDE / max(width, height))
    places: list[tuple[int, int, int]] = []
    stamps: dict[tuple[_Shape, float, int, int], int] = {}
    for shape, scale, x, y in _shapes(root, (), zoom, 0, 0):
        left, half_x = divmod(round(2 * x), 2) if shape.joins else (round(x), 0)
        top, half_y = divmod(round(2 * y), 2) if shape.joins else (round(y), 0)
        places.append((stamps.setdefault((shape, scale, half_x, half_y), len(stamps)), left, top))
    cut = _drawn([_Stamp(shape, scale, (x / 2, y / 2)) for shape, scale, x, y in stamps])
    picture = Image.new("RGB", (round(width * zoom), round(height * zoom)), PAPER)
    for number, left, top in places:
        image, dx, dy = cut[number]
        picture.paste(image, (left + dx, top + dy), image)
    # With a palette it is written sooner, and is a third of the size.
    sample = picture.resize([side // 3 for side in picture.size], Image.Resampling.NEAREST)
    palette = sample.quantize(method=Image.Quantize.FASTOCTREE)
    picture = picture.quantize(palette=palette, dither=Image.Dither.NONE)
    picture.save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _shapes(
    group: Element, look: _Look, scale: float, x: float, y: float
) -> Iterator[tuple[_Shape, float, float, float]]:
    """From the ground up, each with its scale and the pixel that its origin falls on."""
    look += tuple(item for item in group.items() if not item[0].startswith(_NOT_LOOKS))
    if placement := _PLACEMENT.match(group.get("transform", "")):
        x, y = x + float(placement[1]) * scale, y + float(placement[2]) * scale
        scale *= float(placement[3] or 1)
    for element in group:
        kind = element.tag.rpartition("}")[2]
        if kind == "g":
            yield from _shapes(element, look, scale, x, y)
        elif kind == "text":
            dx, dy = (float(element.attrib.pop(axis)) * scale for axis in "xy")
            for shape in _lettering(element.text or "", (*look, *element.items())):
                yield shape, scale, x + dx, y + dy
        elif kind in ("path", "circle"):
            for shape, (dx, dy) in _figures(kind, (*look, *element.items())):
                yield shape, scale, x + dx * scale, y + dy * scale


@lru_cache(maxsize=1 << 12)
def _lettering(words: str, look: _Look) -> Sequence[_Shape]:
    style = dict(look)
    middle = style.get("text-anchor") == "middle"
    if middle and "stroke" not in style and len(words) == 4 and words.isdigit():
        # All digits are equally wide, and a map has far fewer columns and rows than labels.
        return (
            *_lettering(words[:2], (*look, ("text-anchor", "end"))),
            *_lettering(words[2:], (*look, ("text-anchor", "start"))),
        )
    size = float(style["font-size"])
    width = text_width(words, size) * 1.1 + size / 3
    left = -width / 2 if middle else -width if style.get("text-anchor") == "end" else 0
    box = left - 3, -size - 3, left + width + 3, size / 3 + 3
    return (_Shape(tag("text", escaped(words), **style), box),)


@lru_cache(maxsize=1 << 8)
def _figures(kind: str, look: _Look) -> Sequence[tuple[_Shape, Point]]:
    """A line is cut into its stretches, which recur from hex to hex. Each has its own origin."""
    style = dict(look)
    if not _SPELT_OUT.fullmatch(path := style.get("d", "")):
        box = -_SYMBOL_REACH, -_SYMBOL_REACH, _SYMBOL_REACH, _SYMBOL_REACH
        return [(_Shape(tag(kind, **style), box), (0, 0))]
    if "stroke-opacity" in style:  # round ends would overlap, and show
        style["stroke-linecap"] = "butt"
    del style["d"]
    pen, found = tuple(style.items()), []
    for steps, points in _stretches(path):
        x, y = points[0]
        moved = tuple((round(2 * (px - x)) / 2, round(2 * (py - y)) / 2) for px, py in points)
        found.append((_stretch(steps, moved, pen), points[0]))
    return found


def _stretches(path: str) -> Iterator[tuple[str, Sequence[Point]]]:
    """Each as a path with `{}` for its points, and those points."""
    if "z" in path:
        for polygon in map(_points, path.split("z")[:-1]):
            yield "M{}" + "L{}" * (len(polygon) - 1) + "z", polygon
        return
    pen: Point = (0, 0)
    for step in re.findall(r"[MLQ][^MLQ]+", path):
        points = [pen, *_points(step)]
        if step[0] == "Q":
            yield "M{}Q{} {}", points
        elif step[0] == "L":
            length = dist(*points)
            cuts = (between(pen, points[1], at / length) for at in range(0, ceil(length), _STRETCH))
            yield from (("M{}L{}", ends) for ends in pairwise([*cuts, points[1]]))
        pen = points[-1]


def _points(path: str) -> list[Point]:
    numbers = list(map(float, _NUMBER.findall(path)))
    return list(zip(numbers[::2], numbers[1::2], strict=True))


@lru_cache(maxsize=1 << 12)
def _stretch(steps: str, points: Sequence[Point], look: _Look) -> _Shape:
    style, (xs, ys) = dict(look), zip(*points, strict=True)
    edge = float(style.get("stroke-width", 1)) / 2 + 1
    return _Shape(
        tag("path", d=steps.format(*map(pair, points)), **style),
        (min(xs) - edge, min(ys) - edge, max(xs) + edge, max(ys) + edge),
        joins=steps.endswith("z") and "fill-opacity" not in style,
    )


def _drawn(stamps: Sequence[_Stamp]) -> list[tuple[Image.Image, int, int]]:
    """Each as an image, with where its corner lies from its origin."""
    boxes = [
        (floor(left * scale), floor(top * scale), ceil(right * scale) + 1, ceil(bottom * scale) + 1)
        for (_markup, (left, top, right, bottom), _joins), scale, _shift in stamps
    ]
    width = max(_SHEET_WIDTH, *(right - left for left, _top, right, _bottom in boxes))
    cells, parts, x, y, height = {}, [], 0, 0, 0
    for number in sorted(range(len(stamps)), key=lambda n: boxes[n][3] - boxes[n][1]):
        (left, top, right, bottom), (shape, scale, shift) = boxes[number], stamps[number]
        if x + right - left > width:
            x, y = 0, height
        origin = pair((x - left + shift[0], y - top + shift[1]))
        parts.append(tag("g", shape.markup, transform=f"translate({origin}) scale({scale})"))
        cells[number] = x, y, x + right - left, y + bottom - top
        x, height = cells[number][2:]
    folder = Path(str(files("font_source_sans_pro"))) / "files"
    drawn = resvg_py.svg_to_bytes(
        tag("svg", *parts, xmlns="http://www.w3.org/2000/svg", width=width, height=height),
        skip_system_fonts=True,
        font_files=[str(folder / f"SourceSansPro-{style}.ttf") for style in _FONTS],
        sans_serif_family=TYPEFACE,
    )
    sheet = Image.open(BytesIO(drawn), formats=["PNG"])
    return [_trimmed(sheet.crop(cells[number]), *box[:2]) for number, box in enumerate(boxes)]


def _trimmed(image: Image.Image, left: int, top: int) -> tuple[Image.Image, int, int]:
    ink = image.getbbox() or (0, 0, 1, 1)
    return image.crop(ink), left + ink[0], top + ink[1]
