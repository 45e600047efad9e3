"""What a rule set's vocabularies are made of: the campaign's names, and ids in both languages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from kronika.core import World
from kronika.core.i18n import current_language, speaking
from kronika.core.names import fold
from kronika.journal.codec import aggregate_of


class Word(NamedTuple):
    text: str
    hint: str = ""
    foreign: bool = False  # of the other language, so offered only once it is begun


Vocabulary = Callable[[World], Iterable[Word]]


def fixed(*words: str) -> Vocabulary:
    return lambda _world: map(Word, words)


def together(*vocabularies: Vocabulary) -> Vocabulary:
    return lambda world: (word for vocabulary in vocabularies for word in vocabulary(world))


def bilingual(polish: Mapping[str, str]) -> Iterator[Word]:
    """Each id, and its Polish name as one word."""
    in_polish = current_language() == "pl"
    for id, name in polish.items():
        yield Word(id, name, foreign=in_polish and bool(name))
        if name:
            yield Word(name.lower().replace(" ", "-"), id, foreign=not in_polish)


def told(ids: Iterable[Any], tell: Callable[[Any], str]) -> Iterator[Word]:
    with speaking("pl"):
        polish = {str(id): tell(id) for id in ids}
    return bilingual(polish)


def first_aliases(ids: Iterable[str], aliases: Mapping[str, str]) -> Vocabulary:
    polish = {id: alias for alias, id in reversed(list(aliases.items()))}
    return lambda _world: bilingual({str(id): polish.get(id, "") for id in ids})


def names(kind: str) -> Vocabulary:
    """Of the aggregates of one kind, as they were entered."""

    def found(world: World) -> Iterator[Word]:
        aggregate = aggregate_of(kind)
        things = world.every(aggregate) if aggregate else ()
        return (Word(thing.name) for thing in things if not thing.is_empty())

    return found


def keys(kind: str) -> Vocabulary:
    """As `names`, where things are too many to load and are named by their streams anyway."""
    return lambda world: (Word(key.partition("/")[2]) for key in world.source.streams(kind))


class Parts(NamedTuple):
    """For an argument that is written in parts, each beginning with `NAME:`."""

    speakers: Vocabulary
    within: Vocabulary = fixed()
    after: Mapping[str, Vocabulary] = {}  # keywords, with what alone can follow any of them

    def following(self, before: Sequence[str]) -> Vocabulary:
        def speakers(world: World) -> list[Word]:
            return [word._replace(text=f"{word.text}:") for word in self.speakers(world)]

        if not before:
            return speakers
        keyed = (found for words, found in self.after.items() if fold(before[-1]) in words.split())
        return next(keyed, together(self.within, speakers))
