"""From a draft's words to hexes, by the legend or as common English and Polish."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise

from kronika.core import FileProblem, bad_lines
from kronika.core.i18n import _
from kronika.core.names import fold_id
from kronika.core.own_names import own_words
from kronika.formats.maps.draft import Cell, Draft, too_large
from kronika.formats.maps.legend import MARK_WORDS, WAY_WORDS, Meaning, by_word, legend_needed
from kronika.rulesets.realm.land.commands import (
    MAX_PLACE_LENGTH,
    ImportMap,
    MapHex,
    MapRemark,
    tidy_place,
)
from kronika.rulesets.realm.land.features import LAKE, feature_id
from kronika.rulesets.realm.land.labels import MAX_HEXES_AT_ONCE, Position, has_label, label_at
from kronika.rulesets.realm.land.passages import Passage, revised
from kronika.rulesets.realm.land.rules import TERRAIN_WORDS, Terrain

_BETWEEN_PARTS = re.compile(r"[,;/+&|()\n]|\s(?:and|with|i|z|ze|oraz)\s", re.IGNORECASE)
# Terrain that the table lacks, with the nearest that it has. Each use is reported.
_NEAREST = by_word(
    {
        "plains": "tundra heath moor moors scrub scrubland shrubland bush bushes brush pasture "
        "grazing cultivated beach island soil wrzosowisko wrzosowiska pastwiska plaża wyspa",
        "hills": "cliff cliffs foothills plateau klify płaskowyż",
        "sea": "coast coastal bay reef shoals shallows lagoon rafa płycizna",
        "deep": "sea-deep ocean-deep",
        "desert": "waste wastes wasteland ice snow snowfields glacier pustkowie pustkowia lodowiec",
        "rocky-desert": "rocks rock broken-lands skały",
        "fungus-forest": "forest-fungal forest-mushroom",
        "forest": "tree fir firs fir-forest pines grove gaj",
        "mountains": "volcano volcanoes wulkan wulkany",
    }
)
# These give way to any other word: "Clear Lake" and "Open Sea" are water.
_VAGUE = by_word(
    {
        "plains": "clear open flat flats flatland land farm farms crops cropland lea veldt pampas "
        "moss glade clearing oasis shore ląd równo polana pastwisko uprawy",
        "hills": "hilly rough rugged downs mesa ridge knoll pagórek wzniesienia",
        "sea": "marine aquatic maritime gulf strait channel fjord kelp morski cieśnina",
        "deep": "abyss trench",
        "desert": "arid barren barrens cactus dune arctic frozen",
        "rocky-desert": "rocky canyon lava",
        "forest": "wooded forested thicket copse conifer evergreen deciduous bory zagajnik",
        "marsh": "mire morass quagmire swampland marshland swampy marshy bayou slough mud mangrove "
        "swamp2 trzęsawisko torfowisko mokradło moczar błota",
        "jungle": "tropical tropics",
        "mountains": "mountainous alps alpine peak crag crags szczyt turnie",
        "tunnels": "cavern underdark underground podziemia",
    }
)
# Text Mapper's generators put a town's icon in place of the terrain's, and leave only its colour.
_COLOURS = by_word(
    {
        "plains": "light-green light-soil dark-soil",
        "forest": "green dark-green",
        "marsh": "dark-grey blue-green",
        "hills": "light-grey",
        "mountains": "grey white",
        "desert": "dust",
    }
)
_TRAILS = frozenset({"trail", "track", "path", "szlak", "sciezka"})
_WAYS = frozenset(WAY_WORDS.values())
# Beside other terrain these are places in it, not what the hex is made of.
_LANDMARKS = frozenset(by_word({"": "cave caves jaskinia jaskinie tree lake jezioro rock soil"}))


class Vocabulary:
    def __init__(
        self,
        terrains: Mapping[str, Terrain],
        legend: Mapping[str, Meaning],
        *,
        features: bool = False,
    ) -> None:
        self._marks = MARK_WORDS if features else {}
        self._terrains = terrains
        self._legend = legend
        own = own_words(terrains) | {id: id for id in terrains}
        self._exact = TERRAIN_WORDS | {fold_id(word): id for word, id in own.items()}

    def meaning(self, text: str, caption: str = "") -> Meaning:
        """`caption` is what the file calls `text`, and is read if the legend lacks both."""
        if (listed := self._legend.get(fold_id(text))) is not None:
            return listed
        if caption:
            meant = self.meaning(caption)
            return Meaning(unknown=(text,)) if meant.unknown else meant
        if (known := self._word(fold_id(text))) is not None:
            return known
        parts = [part.strip() for part in _BETWEEN_PARTS.split(text) if part.strip()]
        if parts and parts != [text]:
            return self.together([self.meaning(part) for part in parts])
        found = (list(self._words_within(text)) or list(self._vague(text))) if parts else []
        return self.together(found)._replace(inferred=True) if found else Meaning(unknown=(text,))

    def of_line(self, word: str) -> Meaning:
        """Of a line that is drawn over the hexes, which gives them no terrain."""
        if fold_id(word) in _TRAILS - {*self._legend}:
            return Meaning(ways=frozenset({"road"}), inferred=True)
        return Meaning(ways=self.meaning(word).ways)

    def settled(self, meant: Meaning) -> Meaning:
        """A hex of water has no lake on it."""
        is_lake = meant.terrain and self._terrains[meant.terrain].water
        return meant._replace(ways=meant.ways - {LAKE}) if is_lake else meant

    def together(self, meanings: Sequence[Meaning]) -> Meaning:
        """One hex has one terrain: the hardest to cross, and of equals the first named."""
        named = [(meant.terrain, meant.minor) for meant in meanings if meant.terrain]
        terrain, minor = max(
            named, key=lambda one: (not one[1], self._terrains[one[0]].cost), default=(None, False)
        )
        return Meaning(
            terrain,
            frozenset(way for meant in meanings for way in meant.ways),
            tuple(word for meant in meanings for word in meant.unknown),
            any(meant.inferred for meant in meanings) or len(dict(named)) > 1,
            minor,
        )

    def _word(self, key: str) -> Meaning | None:
        if key in self._exact:
            marks = frozenset([LAKE] * (self._marks.get(key) == LAKE))
            return Meaning(self._exact[key], marks, minor=key in _LANDMARKS)
        if key in self._marks:
            return Meaning(ways=frozenset([self._marks[key]]))
        if key in WAY_WORDS:
            return Meaning(ways=frozenset([WAY_WORDS[key]]))
        if key in _NEAREST:
            return Meaning(_NEAREST[key], inferred=True, minor=key in _LANDMARKS)
        return None

    def _vague(self, phrase: str) -> Iterator[Meaning]:
        """Also the plural of any known word."""
        for word in re.findall(r"[^\W_]+", fold_id(phrase)):
            for one in (word, word.removesuffix("s"), word.removesuffix("es")):
                if terrain := _VAGUE.get(one) or self._exact.get(one) or _NEAREST.get(one):
                    yield from [Meaning(terrain, minor=True)] * (terrain in self._terrains)
                    break

    def _words_within(self, phrase: str) -> Iterator[Meaning]:
        """The known words of a phrase such as "Dark Forest"; pairs such as "deep sea" go first."""
        words = re.findall(r"[^\W_]+", fold_id(phrase))
        pairs = [meant for pair in pairwise(words) if (meant := self._word("-".join(pair)))]
        yield from pairs
        # "Deep Forest" is no water.
        singles = (word for word in words if word != "deep")
        yield from filter(None, (self._legend.get(word) or self._word(word) for word in singles))


class Interpreter:
    def __init__(
        self,
        draft: Draft,
        name: str,
        terrains: Mapping[str, Terrain],
        legend: Mapping[str, Meaning],
        *,
        features: bool = False,
    ) -> None:
        self._legend = legend
        self._draft = draft
        self._cells = self._places()
        self._name = name
        self._terrains = terrains
        self._vocabulary = Vocabulary(terrains, legend, features=features)
        self._meaning = cache(self._read)
        self._read_as: list[str] = []
        self._ignored: list[str] = []

    def command(self) -> ImportMap:
        draft, cells = self._draft, self._cells
        across, down = _shift(list(cells))
        if len(cells) > MAX_HEXES_AT_ONCE or not all(
            has_label((x + across, y + down)) for x, y in cells
        ):
            raise too_large(self._name)
        labels = {(x, y): label_at(x + across, y + down) for x, y in sorted(cells)}
        if unknown := self.unknown():
            raise legend_needed(self._name, unknown, draft.captions, self._terrains)
        land = self._land(cells, labels)
        if not land:
            raise FileProblem.of("no-terrain", path=self._name)
        off_map = self._lay_lines(land)
        self._lay_marks(land)
        names = {place: tidy_place(_merged(cells[place]).name) for place in land}
        draft.remark("read-as", self._read_as)
        draft.remark("ignored-words", sorted(self._ignored))
        counts = Counter(cell.place for cell in draft.cells)
        draft.remark("repeated", (labels[place] for place in labels if counts[place] > 1))
        draft.remark("no-terrain", (labels[place] for place in labels if place not in land))
        found = {feature_id(way) for meant in land.values() for way in meant.ways - _WAYS}
        draft.remark("features", sorted(found))
        draft.remark("ways-off-map", off_map)
        draft.remark("names-cut", (labels[p] for p in land if len(names[p]) > MAX_PLACE_LENGTH))
        if across or down:
            draft.remarks.append(MapRemark("shifted", (str(across), str(down))))
        hexes = (_hex(labels[place], meant, names[place]) for place, meant in land.items())
        layers = ((labels[at], layer) for at, layer in draft.map_layers.items() if at in land)
        passages = (
            Passage.between(labels[here], label_at(x + across, y + down), hidden=hidden)
            for here, (x, y), hidden in draft.passages
        )
        parts = tuple(draft.remarks), tuple(layers), revised(passages)
        return ImportMap(tuple(hexes), draft.layout, *parts)

    def _read(self, words: tuple[str, ...]) -> Meaning:
        draft, vocabulary = self._draft, self._vocabulary
        meanings = [vocabulary.meaning(word, draft.captions.get(word, "")) for word in words]
        meant = vocabulary.together(meanings)
        if draft.layered:
            top = next((one.terrain for one in reversed(meanings) if one.terrain), None)
            inferred = any(one.inferred for one in meanings)
            meant = meant._replace(terrain=top, inferred=inferred)
        if draft.decorated and not meant.terrain:
            colours = [word for word in meant.unknown if _COLOURS.get(word) in self._terrains]
            if colours:
                rest = tuple(word for word in meant.unknown if word != colours[0])
                meant = meant._replace(terrain=_COLOURS[colours[0]], unknown=rest, inferred=True)
        if not meant.terrain and meant.ways - _WAYS:  # what the river runs through is still unknown
            unlisted = (word for word in words if fold_id(word) not in self._legend)
            meant = meant._replace(unknown=tuple(unlisted))
        if draft.decorated and meant.terrain:
            self._ignored += meant.unknown
            words = tuple(word for word in words if word not in meant.unknown)
            meant = meant._replace(unknown=())
        if meant.inferred and not meant.unknown:
            text = " ".join(draft.captions.get(word, word) for word in words)
            self._read_as.append(f"{text} = {meant}")
        return meant

    def unknown(self) -> dict[str, list[int]]:
        """Each word that needs a legend, with the line of each hex that has it."""
        unknown: dict[str, list[int]] = defaultdict(list)
        spellings: dict[str, str] = {}
        for cell in (cell for same in self._cells.values() for cell in same):
            for word in dict.fromkeys(self._meaning(cell.words).unknown):
                unknown[spellings.setdefault(fold_id(word), word)].append(cell.line)
        return unknown

    def _places(self) -> dict[Position, list[Cell]]:
        cells: dict[Position, list[Cell]] = defaultdict(list)
        for cell in self._draft.cells:
            cells[cell.place].append(cell)
        if self._draft.decorated:
            # Each line about a hex adds its icons to those already there.
            return {place: [_merged(same)] for place, same in cells.items()}
        return cells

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
            meanings = {word: self._vocabulary.of_line(word) for word in cell.words}
            ways = frozenset(way for meant in meanings.values() for way in meant.ways)
            if trails := [word for word, meant in meanings.items() if meant.inferred]:
                ways = meanings[trails[0]].ways
                self._read_as.append(f"{trails[0]} = road")
            if not ways:
                self._ignored += cell.words
            elif cell.place in land:
                land[cell.place] = land[cell.place]._replace(ways=land[cell.place].ways | ways)
                joined.append(cell.line)
            else:
                off_map.append(cell.line)
        self._draft.remark("ways-joined", joined)
        return off_map

    def _lay_marks(self, land: dict[Position, Meaning]) -> None:
        found = {place: set(features) for place, features in self._draft.features.items()}
        for cell in self._draft.marks:
            for word in cell.words:
                marks = self._vocabulary.meaning(word).ways - _WAYS
                found.setdefault(cell.place, set()).update(marks)
                self._ignored += [word] * (not marks)
        for place, meant in land.items():
            ways = self._vocabulary.settled(meant).ways | found.get(place, set())
            land[place] = meant._replace(ways=ways)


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
        tuple(sorted(meant.ways - _WAYS)),
    )
