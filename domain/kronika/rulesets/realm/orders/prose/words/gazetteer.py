"""The names that one kingdom's post may use, and how they are found in its words."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kronika.core import World
from kronika.core.names import fold
from kronika.rulesets.realm.armies.rules import RESOURCES
from kronika.rulesets.realm.battles.rules import STRATEGIES, TACTICS, WITHDRAW
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms.commands.works import own_work_words
from kronika.rulesets.realm.kingdoms.names import aliases, work_names
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS
from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.prose.words.inflection import is_adjective, is_form_of
from kronika.rulesets.realm.orders.prose.words.tokens import Token, tokens_of
from kronika.rulesets.realm.orders.prose.words.vocabulary import Sense, vocabulary

# "Wilki" is Żelazne Wilki, and "the Guard" the Iron Guard.
_SHORTENED = ("army", "kingdom", "self", "town", "place", "foe")


class _Name(NamedTuple):
    words: tuple[str, ...]
    sense: Sense
    part: bool = False


class Found(NamedTuple):
    length: int
    senses: tuple[Sense, ...]
    part: bool


def known_names(names: NameResolver) -> tuple[tuple[str, Sense], ...]:
    """Only what the kingdom knows, so that a reading can be shown to its player."""
    return tuple(_known_names(names))


def _known_names(names: NameResolver) -> Iterator[tuple[str, Sense]]:
    world, towns = names.world, {town.hex for town in names.kingdom.settlements}
    yield names.name, Sense("self", names.name)
    for what in ("army", "kingdom", "unit"):
        yield from ((name, Sense(what, meant)) for name, meant in names.table(what).items())
    for name, label in names.named_hexes().items():
        yield name, Sense("town" if label in towns else "place", name)
    works = (*world.rule(IMPROVEMENTS), *world.rule(BUILDINGS))
    yield from _rows("work", works, aliases(work_names) | own_work_words(world))
    yield from _rows("resource", world.rule(RESOURCES), {})
    yield from (one for one in names_in_battle(world, names.name) if one[1].kind != "kingdom")


def names_in_battle(world: World, kingdom: str | None) -> Iterator[tuple[str, Sense]]:
    if kingdom:
        seen = world.get(Knowledge, kingdom).armies.values()
        yield from ((one.army, Sense("foe", one.army)) for one in seen)
    yield from ((name, Sense("kingdom", name)) for name in kingdom_names(world))
    tactics, strategies = world.rule(TACTICS), world.rule(STRATEGIES)
    yield from _rows("tactic", tactics.keys() - {WITHDRAW}, TACTICS.aliases(tactics))
    yield from _rows("level", strategies, STRATEGIES.aliases(strategies))


def _rows(
    kind: str, ids: Collection[str], others: Mapping[str, str]
) -> Iterator[tuple[str, Sense]]:
    """A table's rows, by their ids and their other names."""
    yield from ((id.replace("-", " "), Sense(kind, id)) for id in sorted(ids))
    own = set(map(fold, ids))  # a group's own "karczma" is not the rules' tavern
    named = ((name, id) for name, id in others.items() if fold(name) not in own)
    yield from ((name, Sense(kind, id)) for name, id in named if id in ids)


class Gazetteer:
    def __init__(self, known: Sequence[tuple[str, Sense]]) -> None:
        self.known = known
        self._by_letter: dict[str, list[_Name]] = {}
        self._by_start: dict[str, list[_Name]] = {}
        self._by_word: dict[tuple[str, bool, bool], list[_Name]] = {}
        for name, sense in known:
            tokens = tokens_of(name)
            if tokens and not _is_fixed(tokens, sense):
                self._add(_Name(tuple(token.text for token in tokens), sense))
            if len(tokens) > 1 and sense.kind in _SHORTENED:
                for token in tokens:
                    if token.text[0].isupper() and len(token.key) > 3:
                        self._add(_Name((token.text,), sense, part=True))

    def _add(self, name: _Name) -> None:
        self._by_letter.setdefault(fold(name.words[0])[:1], []).append(name)

    def _beginning(self, key: str) -> list[_Name]:
        """A quick look. Only short words change before their third letter: pies, psa."""
        second = key[1:2]
        if (found := self._by_start.get(start := key[:2])) is None:
            found = self._by_start[start] = [
                name
                for name in self._by_letter.get(key[:1], ())
                if len(word := fold(name.words[0])) < 5
                or word[1] == second
                or (word[1] in "aeio" and second in "aeio")
            ]
        return found

    def _begun_by(self, token: Token, polish: bool) -> list[_Name]:
        if (key := (token.key, token.text[0].isupper(), polish)) not in self._by_word:
            self._by_word[key] = [
                name
                for name in self._beginning(token.key)
                if is_form_of(
                    name.words[0], token.key, polish=polish, surely_a_name=_is_sure(name, token)
                )
            ]
        return self._by_word[key]

    def find(self, tokens: Sequence[Token], *, polish: bool, parts: bool) -> Found | None:
        """The longest name that these words begin with. A word that fits exactly comes first."""
        fits: dict[tuple[int, bool, bool], list[Sense]] = {}
        for name in self._begun_by(tokens[0], polish):
            if len(name.words) > len(tokens) or (name.part and not parts):
                continue
            sure = _is_sure(name, tokens[0])
            pairs = list(zip(name.words, tokens, strict=False))
            if all(is_form_of(w, t.key, polish=polish, surely_a_name=sure) for w, t in pairs):
                if name.part and not _can_stand_alone(name, polish):
                    continue
                exact = all(fold(word) == token.key for word, token in pairs)
                fits.setdefault((len(pairs), not name.part, exact), []).append(name.sense)
        if not fits:
            return None
        length, whole, _exact = best = max(fits)
        senses = tuple(dict.fromkeys(fits[best]))
        senses = (
            tuple(one for one in senses if one.kind != "foe") or senses if not whole else senses
        )
        ambiguous = len({sense.kind for sense in senses}) < len(senses)
        if ambiguous or (not whole and len(senses) > 1):
            return None
        others = fits.get((length, whole, False), ())  # the army Łucznicy, and the unit Łucznik
        return Found(length, tuple(dict.fromkeys([*senses, *others])), not whole)


def _is_sure(name: _Name, first: Token) -> bool:
    return len(name.words) > 1 or (first.text[0].isupper() and not name.part)


@lru_cache(maxsize=1 << 12)
def _is_fixed(tokens: Sequence[Token], sense: Sense) -> bool:
    """Whether the vocabulary has it already, with all its forms."""
    keys, spellings = [token.key for token in tokens], [token.text.lower() for token in tokens]
    matches = (vocabulary(language).match(keys, spellings) for language in ("en", "pl"))
    return any(found and found.length == len(keys) and sense in found.senses for found in matches)


def _can_stand_alone(name: _Name, polish: bool) -> bool:
    word = name.words[0]
    return not is_adjective(word) if polish else name.sense.value.endswith(word)
