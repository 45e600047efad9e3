"""How names and ids are matched: regardless of case and diacritics."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count

from kronika.core.errors import Refusal
from kronika.core.i18n import _
from kronika.core.lazy_text import LazyText, lazy_text

MAX_NAME_LENGTH = 60
WORDS_OF_THE_LANGUAGE = frozenset({"vs", "on", "with"})
_MOST_CHOICES_LISTED = 16

Namer = Callable[[str], LazyText | str]

# Unicode gives these letters no decomposition.
_UNDECOMPOSED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "\u2019": "'"})


@lru_cache(maxsize=1 << 16)
def fold(name: str) -> str:
    """The key of a name. Streams and dice slots are stored under it, so it must never change."""
    letters = unicodedata.normalize("NFKD", name.casefold()).casefold().translate(_UNDECOMPOSED)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


@lru_cache(maxsize=1 << 14)
def fold_id(word: str) -> str:
    """The key of an id, in which spaces, hyphens and underscores are alike."""
    return fold(word).replace("'", "").replace(" ", "-").replace("_", "-")


def in_counting_order(name: str) -> tuple[str, int, str]:
    """A sort key that puts M2 before M10."""
    stem = name.rstrip("0123456789")
    return fold(stem), len(name) - len(stem), name


def fight_stem(fighter: str) -> str:
    """How the names of a character's fights begin, so that they need no quotes: Old-Tom-3."""
    return "-".join(fighter.replace('"', " ").split()) + "-"


def numbered_names(stem: str, first: int, preferred: Iterable[str] = ()) -> Iterator[str]:
    """The stem with each number from `first`, after those of `preferred` that have this form."""
    for name in preferred:
        if (number := fold(name).removeprefix(fold(f"{stem}0")[:-1])) != fold(name):
            yield from [stem + number] * number.isdecimal()
    yield from (f"{stem}{number}" for number in count(first))


def new_name(name: str) -> str:
    """Tidy a name that is being given to something, or refuse it."""
    tidy = unicodedata.normalize("NFC", " ".join(name.split()))
    if not fold(tidy):
        raise Refusal.of("empty-name")
    if len(tidy) > MAX_NAME_LENGTH:
        raise Refusal.of("long-name", most=MAX_NAME_LENGTH)
    if fold(tidy) in WORDS_OF_THE_LANGUAGE:
        raise Refusal.of("reserved-name", name=tidy)
    if ":" in tidy or "+" in tidy or tidy.startswith(("-", "#")):
        raise Refusal.of("name-signs", name=tidy)
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs") for c in tidy):
        raise Refusal.of("name-controls")
    return tidy


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a slip for."""
    from difflib import SequenceMatcher, get_close_matches

    by_key = {fold(choice): choice for choice in choices}
    key = fold(word)

    def likeness(other: str) -> tuple[float, bool]:
        # A slip is rarely in the first letter: Anm is Ann rather than Dan.
        return SequenceMatcher(None, other, key).ratio(), other[:1] == key[:1]

    close = get_close_matches(key, by_key)
    return by_key[max(close, key=likeness)] if close else None


did_you_mean = lazy_text("did-you-mean")(lambda name: _("Did you mean {name}?", name=name))


@lazy_text("choose-from")
def _choose_from(more: bool, *choices: LazyText | str) -> str:
    hint = _("Choose from: {choices}.", choices=", ".join(map(str, choices)))
    return f"{hint.removesuffix('.')}, …" if more else hint


def only_holder(word: str, names: Iterable[str]) -> str | None:
    """The one name that has it among its words."""
    holding = [name for name in names if fold(word) in fold(name).split()]
    return holding[0] if len(holding) == 1 else None


def suggestion(word: str, choices: Iterable[str], shown: Namer = str) -> LazyText | str:
    """A hint for a word that matched nothing: the near miss, or else the first choices."""
    known = list(choices)
    if close := nearest(word, known) or only_holder(word, known):
        return did_you_mean(shown(close))
    first = known[:_MOST_CHOICES_LISTED]
    return _choose_from(len(known) > len(first), *map(shown, first)) if known else ""


def find_id(word: str, ids: Iterable[str], aliases: Mapping[str, str] | None = None) -> str | None:
    """The id that a word means. `aliases` maps other names, such as Polish ones, to ids."""
    key = fold_id(word)
    known = list(ids)
    for candidate in known:
        if fold_id(candidate) == key:
            return candidate
    for alias, candidate in (aliases or {}).items():
        if fold_id(alias) == key and candidate in known:
            return candidate
    return None


def pick_id(
    word: str,
    ids: Iterable[str],
    aliases: Mapping[str, str] | None,
    unknown: str,
    shown: Namer | None = None,
) -> str:
    """Like `find_id`, but refuses. `unknown` is the code of the refusal.

    Where a player may meet it, `shown` names the ids that it suggests in his language.
    """
    known = list(ids)
    if (found := find_id(word, known, aliases)) is not None:
        return found
    if shown:
        meanings = {alias: id for alias, id in (aliases or {}).items() if id in known}
        close = nearest(word, [*known, *meanings])
        hint = did_you_mean(shown(meanings.get(close, close))) if close else None
        raise Refusal.of(unknown, hint or suggestion("", known, shown), name=word)
    alias = nearest(word, aliases or ()) if nearest(word, known) is None else None
    raise Refusal.of(unknown, suggestion(word, [alias] if alias else known), name=word)
