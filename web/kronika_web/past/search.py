"""Finding operations by the words in which they are told, in the reader's language."""

import re
from collections.abc import Sequence

from kronika.core import AnyEvent, World
from kronika.core.i18n import current_language
from kronika.core.names import fold
from kronika.history.names import present_names
from kronika.journal.records import Operation
from kronika.journal.timeline import Timeline
from kronika.rulesets.realm.land.state import hexes_named
from kronika.rulesets.realm.orders.events import OrdersSubmitted
from kronika_projections.narration.sentences import narrate
from kronika_projections.views.entries import events_of, highlights, operation_title
from kronika_web.cache import BoundedCache

# Telling an operation costs a thousand times more than looking through what was told.
_TOLD = BoundedCache[str](40_000)
_POLISH_ENDING = re.compile(
    r"(?<=[a-z]{4})(?:i?ego|i?emu|i?ej|[aiy]ch|[aiy]mi|[eioy]m|owi)$"
    r"|(?<=[a-z]{3})(?:ie|[aeiouy])$"
)


class WordSearch:
    """All the words must begin words of one sentence. A place is also found by its hex, and a
    renamed thing by any of its names."""

    def __init__(self, timeline: Timeline, world: World, text: str) -> None:
        self._timeline = timeline
        renamed = present_names(world.source).items()
        now = {new for (_kind, old), new in renamed if fold(text) in (fold(old), fold(new))}
        former = (old for (_kind, old), new in renamed if new in now)
        phrases = [text, *now, *former, *hexes_named(world, text)]
        self._phrases = [words for phrase in phrases if (words := _stems(phrase))]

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


def _stems(text: str) -> list[str]:
    words = _words(text).split()
    if current_language() == "pl":  # so that "zaraza" finds "zarazy"
        words = [_POLISH_ENDING.sub("", word) for word in words]
    return [f" {word}" for word in words]


def _holds(told: str, words: Sequence[str]) -> bool:
    if not all(word in told for word in words):
        return False
    return any(all(word in line for word in words) for line in told.splitlines())
