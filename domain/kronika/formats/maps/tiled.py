"""Tiled's hexagonal maps, as TMX or JSON. TMX is first put in the shape of the JSON."""

import base64
import json
import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, repeat
from typing import Any, Literal
from xml.etree.ElementTree import Element

import msgspec

from kronika.core import FileProblem, bad_lines
from kronika.core.i18n import _
from kronika.core.reasons import shape_reason
from kronika.formats.maps.archives import Damaged, lines_of, unpack
from kronika.formats.maps.draft import Cell, Draft, too_large
from kronika.rulesets.realm.land.labels import MAX_COORDINATE, Layout, Position

_WITHOUT_FLIP_FLAGS = 0x0FFF_FFFF
_MOST_TILES = 4 * MAX_COORDINATE**2  # in all layers, empty ones included
# Tiled counts from 0 and labels from 1, so its odd lines are our even ones.
_LAYOUTS: dict[tuple[str, str], Layout] = {
    ("x", "odd"): "even-columns",
    ("x", "even"): "odd-columns",
    ("y", "odd"): "even-rows",
    ("y", "even"): "odd-rows",
}
_LAYER_TYPES = {"layer": "tilelayer"} | {t: t for t in ("group", "objectgroup", "imagelayer")}


class _Chunk(msgspec.Struct):
    width: int = 0
    height: int = 0
    data: list[int] | str = ""
    x: int = 0
    y: int = 0


class _Layer(_Chunk):
    type: str = "tilelayer"
    name: str = ""
    visible: bool = True
    encoding: str = ""
    compression: str = ""
    chunks: list[_Chunk] | None = None
    layers: list["_Layer"] = []


class _Property(msgspec.Struct):
    name: str = ""
    value: Any = ""


class _Tile(msgspec.Struct):
    id: int
    type: str = ""
    class_: str = msgspec.field(name="class", default="")
    properties: list[_Property] = []


class _Tileset(msgspec.Struct):
    firstgid: int = 1
    tiles: list[_Tile] | dict[str, Any] = []  # a table in the oldest files, which name nothing


class _Map(msgspec.Struct):
    orientation: str
    layers: list[_Layer]
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    tilesets: list[_Tileset] = []


def read_tiled_json(text: str, name: str) -> Draft:
    try:
        return _read(json.loads(text), lines_of(r'"data"\s*:', text), name)
    except json.JSONDecodeError as error:
        raise bad_lines(name, [(error.lineno, _("The JSON is damaged or cut short."))]) from error
    except (RecursionError, ValueError) as error:
        raise _not_tiled(name, error) from error


def read_tmx(root: Element, text: str, name: str) -> Draft:
    tilesets = [
        tileset.attrib | {"tiles": [_plain_tile(tile) for tile in tileset.findall("tile")]}
        for tileset in root.findall("tileset")
    ]
    lines = lines_of(r"<chunk\b" if root.find(".//chunk") is not None else r"<data\b", text)
    try:
        return _read(root.attrib | {"tilesets": tilesets, "layers": _plain(root)}, lines, name)
    except RecursionError as error:
        raise _not_tiled(name, error) from error


def _plain_tile(tile: Element) -> dict[str, Any]:
    return tile.attrib | {"properties": [one.attrib for one in tile.iter("property")]}


def _plain(parent: Element) -> list[dict[str, Any]]:
    layers = []
    for element in (child for child in parent if child.tag in _LAYER_TYPES):
        layer: dict[str, Any] = element.attrib | {"type": _LAYER_TYPES[element.tag]}
        if (data := element.find("data")) is not None:
            chunks = [chunk.attrib | {"data": _content(chunk)} for chunk in data.findall("chunk")]
            layer |= data.attrib | ({"chunks": chunks} if chunks else {"data": _content(data)})
        layers.append(layer | {"layers": _plain(element)})
    return layers


def _content(data: Element) -> list[str] | str:
    return [tile.get("gid", "0") for tile in data.findall("tile")] or data.text or ""


def _read(plain: object, lines: list[int], name: str) -> Draft:
    try:
        tiled = msgspec.convert(plain, _Map, strict=False)
    except msgspec.ValidationError as error:
        raise _not_tiled(name, error) from error
    if tiled.orientation != "hexagonal":
        raise FileProblem.of("not-hex-map", path=name, kind=tiled.orientation)
    draft = Draft(_LAYOUTS[tiled.staggeraxis, tiled.staggerindex], layered=True)
    layers = list(_flattened(tiled.layers, visible=True))
    chunks = [
        (layer, shown, chunk)
        for layer, shown in layers
        if layer.type == "tilelayer"
        for chunk in ([layer] if layer.chunks is None else layer.chunks)
    ]
    if sum(abs(chunk.width * chunk.height) for _layer, _shown, chunk in chunks) > _MOST_TILES:
        raise too_large(name)
    stacks: dict[Position, list[str]] = defaultdict(list)
    first_lines: dict[Position, int] = {}
    for (layer, shown, chunk), line in zip(chunks, chain(lines, repeat(1)), strict=False):
        try:
            for place, tile in _tiles(layer, chunk) if shown else ():
                stacks[place].append(str(tile))
                first_lines.setdefault(place, line)
        except Damaged as error:
            cause = _("Layer “{name}”: {cause}", name=layer.name, cause=error)
            raise bad_lines(name, [(line, cause)]) from error
    draft.cells = [Cell(place, first_lines[place], tuple(stacks[place])) for place in stacks]
    draft.captions = dict(_captions(tiled.tilesets))
    draft.remark("numbered", ["0101"])
    draft.remark(
        "ignored-layers",
        (
            layer.name or layer.type
            for layer, shown in layers
            if not shown or layer.type != "tilelayer"
        ),
    )
    return draft


def _flattened(layers: list[_Layer], *, visible: bool) -> Iterator[tuple[_Layer, bool]]:
    for layer in layers:
        if layer.type == "group":
            yield from _flattened(layer.layers, visible=visible and layer.visible)
        else:
            yield layer, visible and layer.visible


def _tiles(layer: _Layer, chunk: _Chunk) -> Iterator[tuple[Position, int]]:
    count = max(chunk.width, 0) * max(chunk.height, 0)
    ids = chunk.data if isinstance(chunk.data, list) else _decoded(layer, chunk.data, count)
    if len(ids) != count:
        raise Damaged(
            _(
                "Its tiles do not fill {width} × {height} hexes exactly.",
                width=chunk.width,
                height=chunk.height,
            )
        )
    for index, id in enumerate(ids):
        if tile := id & _WITHOUT_FLIP_FLAGS:
            row, column = divmod(index, chunk.width)
            yield (chunk.x + column + 1, chunk.y + row + 1), tile


def _decoded(layer: _Layer, data: str, count: int) -> list[int]:
    try:
        if layer.encoding != "base64":
            return [int(id) for id in re.findall(r"[^\s,]+", data)]
        raw = base64.b64decode("".join(data.split()), validate=True)
        raw = unpack(raw, layer.compression, 4 * count + 3) if layer.compression else raw
        return [id for (id,) in struct.iter_unpack("<I", raw)]
    except (ValueError, struct.error) as error:
        raise Damaged(_("Its tile numbers are damaged or cut short.")) from error


def _captions(tilesets: list[_Tileset]) -> Iterator[tuple[str, str]]:
    for tileset in tilesets:
        for tile in tileset.tiles if isinstance(tileset.tiles, list) else ():
            named = [p.value for p in tile.properties if p.name.lower() in ("terrain", "teren")]
            if caption := next(filter(None, [*named, tile.type, tile.class_]), ""):
                yield str(tileset.firstgid + tile.id), str(caption)


def _not_tiled(name: str, problem: Exception) -> FileProblem:
    return FileProblem.of("not-tiled", path=name, problem=shape_reason(problem))
