"""A legend says what a map's words or tile numbers mean: `word = terrain`, a line each."""

import csv
import re
from collections.abc import Iterator, Mapping

import msgspec

from kronika.core.errors import FileProblem
from kronika.core.names import find_id, fold_id, suggestion
from kronika.core.text import _, ngettext
from kronika.files.maps.words import WAY_WORDS, Meaning
from kronika.files.tables import bad_lines
from kronika.realm.land.terrain import TERRAIN_WORDS, Terrain

_IGNORE = {"ignore", "ignored", "skip", "none", "-", "pomin", "ignoruj", "brak"}
_HEADINGS = {"terrain", "teren"}
_QUOTES = "\"'„“”"
_HEADER_WITHIN_ROWS = 4
_MOST_WORDS_LISTED = 200
_ASSIGNMENT = re.compile(r'("[^"]*"\s*|[^=]*)=([^#]*)(?:#.*)?')


def read_legend(text: str, name: str, terrains: Mapping[str, Terrain]) -> dict[str, Meaning]:
    """By folded word. Reads plain lines, flat TOML or JSON, and CSV of two columns."""
    legend: dict[str, Meaning] = {}
    mistakes = []
    for number, word, value in _entries(_unbraced(text)):
        if value is None:
            mistakes.append((number, _("Write the line as: word = terrain")))
        elif value:
            meant = _meaning(value, terrains)
            if meant.unknown:
                unknown = _("There is no terrain “{name}”.", name=meant.unknown[0])
                mistakes.append((number, f"{unknown} {suggestion(meant.unknown[0], terrains)}"))
            elif legend.setdefault(_key(word), meant) != meant:
                mistakes.append((number, _("“{text}” is given two meanings.", text=word)))
    if mistakes:
        raise bad_lines(name, mistakes)
    return legend


def legend_needed(
    name: str,
    unknown: Mapping[str, list[int]],
    captions: Mapping[str, str],
    terrains: Mapping[str, Terrain],
) -> FileProblem:
    """`unknown` holds, for each word, the line of each hex that has it."""
    words = sorted(unknown, key=lambda word: (len(word) if word.isdigit() else 99, fold_id(word)))
    lines = []
    for word in words[:_MOST_WORDS_LISTED]:
        where = ngettext(
            "{n} hex, line {line}",
            "{n} hexes, from line {line}",
            len(unknown[word]),
            line=min(unknown[word]),
        )
        caption = f"{captions[word]}; " if word.isdigit() and word in captions else ""
        key = f'"{word}"' if re.search(r"[=#\[]", word) else word
        lines.append(f"{' '.join(key.split())} =   # {caption}{where}")
    if len(words) > len(lines):
        lines.append("# " + _("… and {count} more.", count=len(words) - len(lines)))
    return FileProblem(
        _("{path} has terrain that is not known, so nothing was imported:", path=name)
        + "\n\n"
        + "\n".join(lines)
        + "\n",
        _(
            "Save those lines as legend.txt, write a terrain after each =, and add "
            "--legend legend.txt. Choose from: {choices}; or road, highway, waterfront, ignore.",
            choices=", ".join(terrains),
        ),
    )


def _unbraced(text: str) -> str:
    """A JSON object as plain lines; any other text as it is."""
    try:
        pairs = msgspec.json.decode(text, type=dict[str, str])
    except msgspec.DecodeError:
        return text
    return "\n".join(f'"{word}" = {value}' for word, value in pairs.items())


def _entries(text: str) -> Iterator[tuple[int, str, str | None]]:
    """Each line's number, word and meaning. A header row says which column holds the terrain."""
    rows = [
        (number, _cells(line))
        for number, line in enumerate(map(str.strip, text.split("\n")), 1)
        if line.strip(",;") and not re.match(r"#|```|\[.*\]\s*(#|$)|sep=.$", line)
    ]
    headers = [
        (index, column)
        for index, (_number, cells) in enumerate(rows[:_HEADER_WITHIN_ROWS])
        for column, cell in enumerate(cells)
        if fold_id(cell) in _HEADINGS and sum(map(bool, cells)) > 1
    ]
    header, column = headers[0] if headers else (-1, None)
    for number, cells in rows[header + 1 :]:
        if len(cells) <= max(1, column or 0):
            yield number, cells[0], None
        elif column is None:
            yield number, cells[0], ",".join(filter(None, cells[1:]))
        else:
            yield number, cells[column == 0], cells[column]


def _cells(line: str) -> list[str]:
    if assignment := _ASSIGNMENT.fullmatch(line):
        return [part.strip().strip(_QUOTES) for part in assignment.groups()]
    delimiter = next((mark for mark in "\t;,|:" if mark in line), ",")
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return [line]
    return [cell.strip() for cell in cells]


def _key(word: str) -> str:
    return re.sub(r"^(?:tile|kafel|kafelek)-(?=[0-9]+$)", "", fold_id(word))


def _meaning(value: str, terrains: Mapping[str, Terrain]) -> Meaning:
    """Exact words only: the legend is where the game master settles what was in doubt."""
    if fold_id(value) in _IGNORE:
        return Meaning()
    parts = [part.strip() for part in re.split(r"[,+]", value) if part.strip()]
    if len(parts) == 1 and not find_id(value, terrains, TERRAIN_WORDS):
        parts = value.split() if fold_id(value.split()[-1]) in WAY_WORDS else parts
    ways = frozenset(WAY_WORDS[fold_id(part)] for part in parts if fold_id(part) in WAY_WORDS)
    if not (rest := " ".join(part for part in parts if fold_id(part) not in WAY_WORDS)):
        return Meaning(None, ways)
    terrain = find_id(rest, terrains, TERRAIN_WORDS)
    return Meaning(terrain, ways, () if terrain else (rest,))
