"""A map's SVG as a PNG.

A map is thousands of copies of a few shapes, and resvg takes seconds to draw them all. So it draws
each shape once, and Pillow stamps the picture with them, and sets its words. Only as
much of SVG is read here as `symbols.py` writes.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import pairwise
from math import ceil, dist, floor
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

import resvg_py
from PIL import Image, ImageDraw, ImageFont

from kronika_projections.maps.geometry import between
from kronika_projections.maps.symbols import PAPER, Point, pair, tag

_ZOOMS = (1.5, 1.25)  # the first that keeps within the usual size; or else it has its own
_USUAL_PIXELS = 3_000_000
_LONGEST_SIDE = 6000
_SYMBOL_REACH = 26  # from its origin, for a shape whose corners are not spelt out
_STRETCH = 96  # the longest straight one, and a whole number of a march's dashes
_NOT_LOOKS = ("data-", "pointer-events", "transform", "role", "font-family")
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
_PLACEMENT = re.compile(r"translate\((\S+) (\S+)\)(?: scale\((\S+)\))?")
_SPELT_OUT = re.compile(r"[MLQz\d. -]+")
_NUMBER = re.compile(r"-?[\d.]+")

_Look = tuple[tuple[str, str], ...]
_Print = tuple[object, tuple[int, int, int, int]]  # pixels, and their box around the origin


class _Shape(NamedTuple):
    markup: str
    box: tuple[float, float, float, float]  # left, top, right, bottom
    joins: bool = False  # it meets others edge to edge, so it is placed to half a pixel


class _Words(NamedTuple):
    text: str
    look: _Look


def png_of(svg: str) -> bytes:
    """It uses a packaged typeface alone, so every machine draws the same picture."""
    root = fromstring(svg)
    width, height = (int(root.attrib.pop(side)) for side in ("width", "height"))
    del root.attrib["viewBox"]
    sharp = next((zoom for zoom in _ZOOMS if width * height * zoom**2 <= _USUAL_PIXELS), 1)
    zoom = min(sharp, _LONGEST_SIDE / max(width, height))
    picture = Image.new("RGB", (round(width * zoom), round(height * zoom)), PAPER)
    paste = picture.im.paste  # the checks of `Image.paste` cost as much as a small stamp does
    for thing, scale, x, y in _things(root, (), zoom, 0, 0):
        if isinstance(thing, _Words):
            left, top, stamp = round(x), round(y), _set(thing, scale)
        elif thing.joins:
            (left, half_x), (top, half_y) = divmod(round(2 * x), 2), divmod(round(2 * y), 2)
            stamp = _drawn(thing, scale, half_x, half_y)
        else:
            left, top, stamp = round(x), round(y), _drawn(thing, scale, 0, 0)
        pixels, (x0, y0, x1, y1) = stamp
        paste(pixels, (left + x0, top + y0, left + x1, top + y1), pixels)
    # With a palette it is written sooner, and is a third of the size.
    sample = picture.resize([side // 3 for side in picture.size], Image.Resampling.NEAREST)
    palette = sample.quantize(method=Image.Quantize.FASTOCTREE)
    picture = picture.quantize(palette=palette, dither=Image.Dither.NONE)
    picture.save(file := BytesIO(), "PNG", compress_level=2)
    return file.getvalue()


def _things(
    group: Element, look: _Look, scale: float, x: float, y: float
) -> Iterator[tuple[_Shape | _Words, float, float, float]]:
    """From the ground up, each with its scale and the pixel that its origin falls on."""
    look += tuple(item for item in group.items() if not item[0].startswith(_NOT_LOOKS))
    if placement := _PLACEMENT.match(group.get("transform", "")):
        x, y = x + float(placement[1]) * scale, y + float(placement[2]) * scale
        scale *= float(placement[3] or 1)
    for element in group:
        kind = element.tag.rpartition("}")[2]
        if kind == "g":
            yield from _things(element, look, scale, x, y)
        elif kind == "text":
            dx, dy = float(element.attrib.pop("x")), float(element.attrib.pop("y"))
            for words in _lettering(element.text or "", (*look, *element.items())):
                yield words, scale, x + dx * scale, y + dy * scale
        elif kind in ("path", "circle"):
            for shape, (dx, dy) in _figures(kind, (*look, *element.items())):
                yield shape, scale, x + dx * scale, y + dy * scale


@lru_cache(maxsize=1 << 12)
def _lettering(text: str, look: _Look) -> Sequence[_Words]:
    is_label = len(text) == 4 and text.isdigit() and ("text-anchor", "middle") in look
    if not is_label or ("paint-order", "stroke") in look:
        return (_Words(text, look),)
    # All digits are equally wide, and a map has far fewer columns and rows than labels.
    return (
        _Words(text[:2], (*look, ("text-anchor", "end"))),
        _Words(text[2:], (*look, ("text-anchor", "start"))),
    )


@lru_cache(maxsize=1 << 9)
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


@lru_cache(maxsize=1 << 10)
def _set(words: _Words, scale: float) -> _Print:
    style = dict(words.look)
    face = "Bold" if "font-weight" in style else "It" if "font-style" in style else "Regular"
    font = _font(face, max(1, float(style["font-size"]) * scale))
    anchor = _ANCHORS[style.get("text-anchor", "start")]
    halo = float(style["stroke-width"]) * scale / 2 if "paint-order" in style else 0
    left, top, right, bottom = map(round, font.getbbox(words.text, anchor=anchor))
    edge = ceil(halo) + 1
    image = Image.new("RGBA", (right - left + 2 * edge, bottom - top + 2 * edge))
    ink = style["fill"] + f"{round(255 * float(style.get('fill-opacity', 1))):02x}"
    at, outline = (edge - left, edge - top), style.get("stroke")
    ImageDraw.Draw(image).text(
        at, words.text, ink, font, anchor, stroke_width=halo, stroke_fill=outline
    )
    return _print(image, left - edge, top - edge)


@lru_cache(maxsize=64)
def _font(face: str, size: float) -> ImageFont.FreeTypeFont:
    file = files("font_source_sans_pro") / "files" / f"SourceSansPro-{face}.ttf"
    return ImageFont.truetype(
        BytesIO(file.read_bytes()), size, layout_engine=ImageFont.Layout.BASIC
    )


@lru_cache(maxsize=1 << 11)
def _drawn(shape: _Shape, scale: float, half_x: int, half_y: int) -> _Print:
    """`half_x` and `half_y` shift it by half a pixel."""
    left, top = (floor(side * scale) for side in shape.box[:2])
    right, bottom = (ceil(side * scale) + 1 for side in shape.box[2:])
    origin = pair((half_x / 2 - left, half_y / 2 - top))
    placed = tag("g", shape.markup, transform=f"translate({origin}) scale({scale})")
    size = {"width": right - left, "height": bottom - top}
    svg = tag("svg", placed, xmlns="http://www.w3.org/2000/svg", **size)
    image = Image.open(BytesIO(resvg_py.svg_to_bytes(svg, skip_system_fonts=True)), formats=["PNG"])
    return _print(image, left, top)


def _print(image: Image.Image, left: int, top: int) -> _Print:
    x0, y0, x1, y1 = ink = image.getbbox() or (0, 0, 1, 1)
    return image.crop(ink).im, (left + x0, top + y0, left + x1, top + y1)
