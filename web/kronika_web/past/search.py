"""Finding operations by the words in which they are told, in the reader's language."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kronika.core import AnyEvent, World
from kronika.core.i18n import current_language
from kronika.core.names import fold
from kronika.history.names import present_names
from kronika.journal.records import Operation
from kronika.journal.timeline import Timeline
from kronika.rulesets.realm.land.state import Hex, hexes_named
from kronika.rulesets.realm.orders.events import OrdersSubmitted
from kronika_projections.narration.sentences import narrate
from kronika_projections.views.entries import events_of, highlights, operation_title
from kronika_web.cache import BoundedCache

# Telling an operation costs a thousand times more than looking through what was told.
_TOLD = BoundedCache[str](40_000)
_POLISH_ENDING = re.compile(
    r"(?<=[a-z]{4})(?:i?ego|i?emu|i?ej|[aiy]ch|[aiy]mi|[eioy]m|owi|ow)$"
    r"|(?<=[a-z]{3})(?:ie|[aeiouy])$"
)
_PREPOSITIONS = frozenset("at in of on the na nad o pod przy w we z ze".split())  # noqa: SIM905
# The beginnings of words that tell of one fate.
_ALIKE = (("rozbi", "rozsyp"), ("zniszcz", "rozgrom"))

Words = list[tuple[str, ...]]  # each with all that it may be found as


class WordSearch:
    """All the words must begin words of one sentence. A place is also found by its hex, and a
    renamed thing by any of its names."""

    def __init__(self, timeline: Timeline, world: World, text: str) -> None:
        self._timeline = timeline
        renamed = present_names(world.source).items()
        now = {new for (_kind, old), new in renamed if fold(text) in (fold(old), fold(new))}
        former = (old for (_kind, old), new in renamed if new in now)
        phrases = [text, *now, *former, *hexes_named(world, text)]
        places = _places(world)
        self._phrases = [words for phrase in phrases if (words := _sought(phrase, places))]

    def finds(self, operation: Operation) -> bool:
        timeline = self._timeline
        move = timeline.liveness.current(operation)
        key = (timeline.log.path, operation.salt, move and move.id, current_language())
        if (told := _TOLD.get(key)) is None:
            own = [operation_title(timeline, operation), operation.label, operation.why]
            own += [operation.author, move.line if move else ""]
            lines = [*own, *sentences(events_of(timeline, operation))]
            told = _TOLD.put(key, "\n".join(map(_words, lines)))
        return any(_holds(told, words) for words in self._phrases)

    def among(self, lines: Sequence[str]) -> list[str]:
        return [line for line in lines if any(_holds(_words(line), one) for one in self._phrases)]


def sentences(events: Sequence[AnyEvent]) -> list[str]:
    """With the players' own words."""
    told = [*highlights(events), *(line.plain() for line in narrate(events))]
    posts = (event.text for event in events if isinstance(event, OrdersSubmitted))
    told += (line.strip() for text in posts for line in text.splitlines())
    return list(dict.fromkeys(filter(None, told)))


def _words(text: str) -> str:
    """Each with a space before it, so that its beginning can be looked for."""
    plain = text.lower() if text.isascii() else " ".join(map(fold, text.split()))
    return " " + " ".join(re.findall(r"\w+", plain))


def _places(world: World) -> dict[str, list[str]]:
    """Hexes, by the stem of a one-word name."""
    places = defaultdict(list)
    for hex in world.every(Hex):
        for name in filter(None, (hex.settlement, hex.place)):
            places[_stem(_words(name).strip())].append(hex.name)
    return places


def _sought(text: str, places: Mapping[str, list[str]]) -> Words:
    words = _words(text).split()
    meant = [word for word in words if word not in _PREPOSITIONS] or words
    return [tuple(f" {one}" for one in _forms(word, places)) for word in meant]


def _forms(word: str, places: Mapping[str, list[str]]) -> Iterator[str]:
    yield (stem := _stem(word))  # so that "zaraza" finds "zarazy"
    if stem != word and stem.endswith(("k", "c")):
        yield from (stem[:-1] + last for last in "kc")  # Zagończyków, Zagończycy
    yield from (one for group in _ALIKE if word.startswith(group) for one in group)
    yield from places.get(stem, ())


def _stem(word: str) -> str:
    return _POLISH_ENDING.sub("", word) if current_language() == "pl" else word


def _holds(told: str, words: Words) -> bool:
    def has_all(text: str) -> bool:
        return all(any(form in text for form in word) for word in words)

    return has_all(told) and any(map(has_all, told.splitlines()))
