"""A legend says what a map's words or tile numbers mean: `word = terrain`, a line each."""

import csv
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec

from kronika.core import FileProblem, bad_lines
from kronika.core.i18n import _, ngettext
from kronika.core.names import find_id, fold_id, suggestion
from kronika.core.own_names import own_words
from kronika.rulesets.realm.land.features import FEATURE_WORDS
from kronika.rulesets.realm.land.rules import TERRAIN_WORDS, Terrain

_IGNORE = {"ignore", "ignored", "skip", "none", "-", "pomin", "ignoruj", "brak"}
_HEADINGS = {"terrain", "teren"}
_QUOTES = "\"'„“”"
_HEADER_WITHIN_ROWS = 4
_MOST_WORDS_LISTED = 200
_ASSIGNMENT = re.compile(r'("[^"]*"\s*|[^=]*)=([^#]*)(?:#.*)?')


def by_word(meanings: Mapping[str, str]) -> dict[str, str]:
    return {fold_id(word): id for id, words in meanings.items() for word in words.split()}


WAY_WORDS = by_word(
    {
        "road": "road roads droga drogi drogą",
        "highway": "highway highways trakt trakty traktem gościniec gościńcem",
        "waterfront": "waterfront harbour harbor port nabrzeże nabrzeżem przystań",
    }
)
# A bridge or "most" on a map is seldom an old bridge, and a legend's lake is a hex of water.
MARK_WORDS = {word: id for word, id in FEATURE_WORDS.items() if word not in ("bridge", "most")}
_ON_TERRAIN = WAY_WORDS | {word: id for word, id in MARK_WORDS.items() if word not in TERRAIN_WORDS}


class Meaning(NamedTuple):
    terrain: str | None = None
    ways: frozenset[str] = frozenset()  # road, highway, waterfront, and features
    unknown: tuple[str, ...] = ()
    inferred: bool = False  # it took more than looking the word up
    minor: bool = False  # its terrain gives way to any other in the same hex

    def __str__(self) -> str:
        return " + ".join([self.terrain or "", *sorted(self.ways)]).removeprefix(" + ")


def read_legend(text: str, name: str, terrains: Mapping[str, Terrain]) -> dict[str, Meaning]:
    """By folded word. Reads plain lines, flat TOML or JSON, and CSV of two columns."""
    legend: dict[str, Meaning] = {}
    mistakes = []
    for number, word, value in _assignments(_unbraced(text)):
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
    return FileProblem.of(
        "legend-needed",
        path=name,
        lines="\n".join(lines),
        words=", ".join(words[:_MOST_WORDS_LISTED]),
        choices=", ".join(terrains),
    )


def _unbraced(text: str) -> str:
    """A JSON object as plain lines; any other text as it is."""
    try:
        pairs = msgspec.json.decode(text, type=dict[str, str])
    except msgspec.DecodeError:
        return text
    return "\n".join(f'"{word}" = {value}' for word, value in pairs.items())


def _assignments(text: str) -> Iterator[tuple[int, str, str | None]]:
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
    on = {word: id for word, id in _ON_TERRAIN.items() if not find_id(word, terrains)}
    words = TERRAIN_WORDS | own_words(terrains)
    parts = [part.strip() for part in re.split(r"[,+]", value) if part.strip()]
    if len(parts) == 1 and not find_id(value, terrains, words):
        parts = value.split() if fold_id(value.split()[-1]) in on else parts
    ways = frozenset(on[fold_id(part)] for part in parts if fold_id(part) in on)
    if not (rest := " ".join(part for part in parts if fold_id(part) not in on)):
        return Meaning(None, ways)
    terrain = find_id(rest, terrains, words)
    return Meaning(terrain, ways, () if terrain else (rest,))
