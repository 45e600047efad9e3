"""What a map's words mean: by the legend, or else as common English and Polish."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from kronika.core.names import fold_id
from kronika.realm.land.terrain import TERRAIN_WORDS, Terrain


def _by_word(meanings: Mapping[str, str]) -> dict[str, str]:
    return {fold_id(word): id for id, words in meanings.items() for word in words.split()}


WAY_WORDS = _by_word(
    {
        "road": "road roads droga drogi drogą",
        "highway": "highway highways trakt trakty traktem gościniec gościńcem",
        "waterfront": "waterfront harbour harbor port nabrzeże nabrzeżem przystań",
    }
)
# Terrain that the table lacks, with the nearest that it has. Each use is reported.
_NEAREST = _by_word(
    {
        "plains": "tundra heath moor moors scrub scrubland shrubland bush bushes brush pasture "
        "grazing cultivated beach island soil wrzosowisko wrzosowiska pastwiska plaża wyspa",
        "hills": "cliff cliffs foothills plateau klify płaskowyż",
        "sea": "coast coastal bay reef shoals shallows lagoon rafa płycizna",
        "deep": "sea-deep ocean-deep",
        "desert": "waste wastes wasteland ice snow snowfields glacier pustkowie pustkowia lodowiec",
        "rocky-desert": "rocks rock broken-lands skały",
        "forest": "tree fir firs fir-forest pines grove gaj",
        "mountains": "volcano volcanoes wulkan wulkany",
    }
)
# Beside other terrain these are places in it, not what the hex is made of.
_LANDMARKS = frozenset(_by_word({"": "cave caves jaskinia jaskinie tree lake jezioro rock soil"}))
_BETWEEN_PARTS = re.compile(r"[,;/+&|()\n]|\s(?:and|with|i|z|ze|oraz)\s", re.IGNORECASE)


class Meaning(NamedTuple):
    terrain: str | None = None
    ways: frozenset[str] = frozenset()  # road, highway, waterfront
    unknown: tuple[str, ...] = ()
    inferred: bool = False  # it took more than looking the word up
    minor: bool = False  # its terrain gives way to any other in the same hex

    def __str__(self) -> str:
        return " + ".join([self.terrain or "", *sorted(self.ways)]).removeprefix(" + ")


class Vocabulary:
    def __init__(self, terrains: Mapping[str, Terrain], legend: Mapping[str, Meaning]) -> None:
        self._terrains = terrains
        self._legend = legend
        self._exact = TERRAIN_WORDS | {fold_id(id): id for id in terrains}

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
        if len(parts) > 1 or parts == [] or parts[0] != text:
            return (
                self.together([self.meaning(part) for part in parts])
                if parts
                else Meaning(unknown=(text,))
            )
        found = list(self._words_within(text))
        return self.together(found)._replace(inferred=True) if found else Meaning(unknown=(text,))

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
            return Meaning(self._exact[key], minor=key in _LANDMARKS)
        if key in WAY_WORDS:
            return Meaning(ways=frozenset([WAY_WORDS[key]]))
        if key in _NEAREST:
            return Meaning(_NEAREST[key], inferred=True, minor=key in _LANDMARKS)
        return None

    def _words_within(self, phrase: str) -> Iterator[Meaning]:
        """The known words of a phrase such as "Dark Forest"; pairs such as "deep sea" go first."""
        words = re.findall(r"[^\W_]+", fold_id(phrase))
        pairs = [meant for pair in pairwise(words) if (meant := self._word("-".join(pair)))]
        yield from pairs
        # "Deep Forest" is no water.
        singles = (word for word in words if word != "deep")
        yield from filter(None, (self._legend.get(word) or self._word(word) for word in singles))
