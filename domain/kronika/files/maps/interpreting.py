"""From a draft's words to hexes, with a remark on all that was not plain."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

from kronika.core.errors import FileProblem
from kronika.core.names import fold_id
from kronika.core.text import _
from kronika.files.maps.draft import Cell, Draft, too_large
from kronika.files.maps.legend import legend_needed
from kronika.files.maps.words import Meaning, Vocabulary
from kronika.files.tables import bad_lines
from kronika.realm.land.editing import MAX_PLACE_LENGTH, tidy_place
from kronika.realm.land.importing import ImportMap, MapHex, MapRemark
from kronika.realm.land.labels import MAX_HEXES_AT_ONCE, Position, has_label, label_at
from kronika.realm.land.terrain import Terrain


class Interpreter:
    def __init__(
        self,
        draft: Draft,
        name: str,
        terrains: Mapping[str, Terrain],
        legend: Mapping[str, Meaning],
    ) -> None:
        self._draft = draft
        self._name = name
        self._terrains = terrains
        self._vocabulary = Vocabulary(terrains, legend)
        self._meaning = cache(self._read)
        self._read_as: list[str] = []
        self._ignored: list[str] = []

    def command(self) -> ImportMap:
        draft = self._draft
        cells: dict[Position, list[Cell]] = defaultdict(list)
        for cell in draft.cells:
            cells[cell.place].append(cell)
        across, down = _shift(list(cells))
        if len(cells) > MAX_HEXES_AT_ONCE or not all(
            has_label((x + across, y + down)) for x, y in cells
        ):
            raise too_large(self._name)
        labels = {(x, y): label_at(x + across, y + down) for x, y in sorted(cells)}
        if draft.decorated:
            # Each line about a hex adds its icons to those already there.
            cells = {place: [_merged(same)] for place, same in cells.items()}
        self._check_words(cells)
        land = self._land(cells, labels)
        if not land:
            raise FileProblem(
                _("{path} holds no hex with a terrain.", path=self._name),
                _("Check that it is the right file."),
            )
        off_map = self._lay_lines(land)
        names = {place: tidy_place(_merged(cells[place]).name) for place in land}
        draft.remark("read-as", self._read_as)
        draft.remark("ignored-words", sorted(self._ignored))
        counts = Counter(cell.place for cell in draft.cells)
        draft.remark("repeated", (labels[place] for place in labels if counts[place] > 1))
        draft.remark("no-terrain", (labels[place] for place in labels if place not in land))
        draft.remark("ways-off-map", off_map)
        draft.remark("names-cut", (labels[p] for p in land if len(names[p]) > MAX_PLACE_LENGTH))
        if across or down:
            draft.remarks.append(MapRemark("shifted", (str(across), str(down))))
        hexes = (_hex(labels[place], meant, names[place]) for place, meant in land.items())
        return ImportMap(tuple(hexes), draft.layout, tuple(draft.remarks))

    def _read(self, words: tuple[str, ...]) -> Meaning:
        draft, vocabulary = self._draft, self._vocabulary
        meanings = [vocabulary.meaning(word, draft.captions.get(word, "")) for word in words]
        meant = vocabulary.together(meanings)
        if draft.layered:
            top = next((one.terrain for one in reversed(meanings) if one.terrain), None)
            inferred = any(one.inferred for one in meanings)
            meant = meant._replace(terrain=top, inferred=inferred)
        if draft.decorated and meant.terrain:
            self._ignored += meant.unknown
            words = tuple(word for word in words if word not in meant.unknown)
            meant = meant._replace(unknown=())
        if meant.inferred and not meant.unknown:
            text = " ".join(draft.captions.get(word, word) for word in words)
            self._read_as.append(f"{text} = {meant}")
        return meant

    def _check_words(self, cells: Mapping[Position, list[Cell]]) -> None:
        unknown: dict[str, list[int]] = defaultdict(list)
        spellings: dict[str, str] = {}
        for cell in (cell for same in cells.values() for cell in same):
            for word in dict.fromkeys(self._meaning(cell.words).unknown):
                unknown[spellings.setdefault(fold_id(word), word)].append(cell.line)
        if unknown:
            raise legend_needed(self._name, unknown, self._draft.captions, self._terrains)

    def _land(
        self, cells: Mapping[Position, list[Cell]], labels: Mapping[Position, str]
    ) -> dict[Position, Meaning]:
        """The hexes that have a terrain. Rows about one hex must agree on it."""
        land, mistakes = {}, []
        for place, label in labels.items():
            rows = [(cell.line, self._meaning(cell.words)) for cell in cells[place]]
            named = [(line, meant.terrain) for line, meant in rows if meant.terrain]
            for line, terrain in named[1:]:
                if terrain != named[0][1]:
                    cause = _(
                        "Hex {hex} is {terrain} here, but {other} on line {line}.",
                        hex=label,
                        terrain=terrain,
                        other=named[0][1],
                        line=named[0][0],
                    )
                    mistakes.append((line, cause))
            if named:
                land[place] = self._vocabulary.together([meant for _line, meant in rows])
        if mistakes:
            raise bad_lines(self._name, sorted(mistakes))
        return land

    def _lay_lines(self, land: dict[Position, Meaning]) -> list[int]:
        """Add the roads, and return the file's lines of those that leave the map."""
        joined, off_map = [], []
        for cell in self._draft.lines:
            ways = frozenset(
                way for word in cell.words for way in self._vocabulary.meaning(word).ways
            )
            if not ways:
                self._ignored += cell.words
            elif cell.place in land:
                land[cell.place] = land[cell.place]._replace(ways=land[cell.place].ways | ways)
                joined.append(cell.line)
            else:
                off_map.append(cell.line)
        self._draft.remark("ways-joined", joined)
        return off_map


def _merged(cells: list[Cell]) -> Cell:
    words = tuple(word for cell in cells for word in cell.words)
    return cells[0]._replace(words=words, name=next((c.name for c in cells if c.name), ""))


def _shift(places: list[Position]) -> Position:
    """What brings negative positions onto the labels. It is even, which keeps the stagger."""
    left, top = (min((place[axis] for place in places), default=0) for axis in (0, 1))
    return max(0, -(left // 2) * 2), max(0, -(top // 2) * 2)


def _hex(label: str, meant: Meaning, name: str) -> MapHex:
    highway = "highway" in meant.ways
    return MapHex(
        label,
        str(meant.terrain),
        highway or "road" in meant.ways,
        highway,
        "waterfront" in meant.ways,
        name if len(name) <= MAX_PLACE_LENGTH else name[: MAX_PLACE_LENGTH - 1] + "…",
    )
