"""Telling a map's format by its content, and reading it."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from kronika.core import FileProblem
from kronika.core.names import fold_id
from kronika.formats.maps.archives import Damaged, parse_xml, unpack
from kronika.formats.maps.draft import Draft
from kronika.formats.maps.hex_key import read_hex_key
from kronika.formats.maps.interpreter import Interpreter, Vocabulary
from kronika.formats.maps.legend import Meaning
from kronika.formats.maps.text_mapper import looks_like_text_mapper, read_text_mapper
from kronika.formats.maps.tiled import read_tiled_json, read_tmx
from kronika.formats.maps.worldographer import read_worldographer
from kronika.formats.text import MAX_FILE_BYTES, decode_text
from kronika.rulesets.realm.land.commands import ImportMap
from kronika.rulesets.realm.land.rules import TERRAIN, Terrain

BETWEEN_WORDS = " · "  # in the name of a sketch's hex
_GZIP = b"\x1f\x8b"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_map(
    data: bytes,
    name: str,
    terrains: Mapping[str, Terrain] = TERRAIN.default,
    legend: Mapping[str, Meaning] | None = None,
    *,
    features: bool = False,
) -> ImportMap:
    """The command that imports a Text Mapper, Tiled, Worldographer, CSV or xlsx file.

    `name` is for messages, `terrains` is the campaign's table, and `read_legend` makes a legend.
    Without `features`, only the legend brings in rivers, ruins and the like.
    """
    draft = _draft(data, name, features=features)
    return Interpreter(draft, name, terrains, legend or {}, features=features).command()


class MapWord(NamedTuple):
    word: str
    caption: str  # what the file calls it, as it may a numbered tile
    hexes: int
    meaning: Meaning  # by the legend, or as common English and Polish
    needed: bool  # the map cannot be imported until a legend gives its meaning


def map_words(
    data: bytes,
    name: str,
    terrains: Mapping[str, Terrain],
    legend: Mapping[str, Meaning],
    *,
    features: bool = False,
) -> list[MapWord]:
    """The words that a legend could explain, the commonest first."""
    draft = _draft(data, name, features=features)
    vocabulary = Vocabulary(terrains, legend, features=features)
    unknown = Interpreter(draft, name, terrains, legend, features=features).unknown()
    counts = Counter(word for cell in (*draft.cells, *draft.lines) for word in set(cell.words))
    found = {
        fold_id(word): MapWord(word, draft.captions.get(word, ""), len(lines), Meaning(), True)
        for word, lines in unknown.items()
    }
    on_hexes = {word for cell in draft.cells for word in cell.words}
    beside_others = {word for cell in draft.cells if cell.words[1:] for word in cell.words}
    for word, hexes in counts.items():
        caption = draft.captions.get(word, "")
        meant = vocabulary.meaning(word, caption) if word in on_hexes else vocabulary.of_line(word)
        meant = vocabulary.settled(meant._replace(minor=meant.minor and word in beside_others))
        # Of "Hills/Glarg", only the part that is unknown is asked about.
        if not any(fold_id(part) in found for part in meant.unknown if part != word):
            found.setdefault(fold_id(word), MapWord(word, caption, hexes, meant, False))
    return sorted(found.values(), key=lambda one: (-one.hexes, one.word))


def sketch_map(
    data: bytes,
    name: str,
    terrains: Mapping[str, Terrain],
    legend: Mapping[str, Meaning],
    *,
    features: bool = False,
) -> ImportMap:
    """To be drawn while words lack a meaning: their hexes are bare land that is named by them."""
    draft = _draft(data, name, features=features)
    unknown = set(
        map(fold_id, Interpreter(draft, name, terrains, legend, features=features).unknown())
    )
    for index, cell in enumerate(draft.cells):
        if words := [word for word in cell.words if fold_id(word) in unknown]:
            draft.cells[index] = cell._replace(name=BETWEEN_WORDS.join(words))
    bare = dict.fromkeys(unknown, Meaning(next(iter(terrains)), minor=True))
    return Interpreter(draft, name, terrains, {**legend, **bare}, features=features).command()


def _draft(data: bytes, name: str, *, features: bool) -> Draft:
    if data.startswith(_WORKBOOKS):
        return read_hex_key(data, name, features=features)
    text = decode_text(_unpacked(data, name) if data.startswith(_GZIP) else data, name)
    opening = text.lstrip()[:400]
    if not opening:
        raise FileProblem.of("empty-file", path=name)
    if re.match(r"<(\?xml|!DOCTYPE|!--|map\b)", opening):
        root = parse_xml(text, name)
        if root.find("terrainmap") is None:
            return read_tmx(root, text, name)
        return read_worldographer(root, text, name, features=features)
    if opening.startswith("{") or name.lower().endswith((".json", ".tmj")):
        return read_tiled_json(text, name)
    if bare := re.match(r'"?[0-9]{3,4}"?([,;\t]) *"?[^\W\d]', opening):
        return read_hex_key(f"hex{bare[1]}terrain\n{text}".encode(), name, added_lines=1)
    if looks_like_text_mapper(text) and not name.lower().endswith((".csv", ".tsv")):
        return read_text_mapper(text, name)
    return read_hex_key(text.encode(), name, features=features)


def _unpacked(data: bytes, name: str) -> bytes:
    try:
        unpacked = unpack(data, "gzip", MAX_FILE_BYTES)
    except Damaged as error:
        raise FileProblem.of("damaged-map", path=name, detail=str(error)) from error
    if len(unpacked) > MAX_FILE_BYTES:
        raise FileProblem.of("large-archive", path=name, most=MAX_FILE_BYTES // 2**20)
    return unpacked
