"""Text for people, in the language of the current context.

English is the source language; every other one is a compiled gettext catalogue.

The page has buttons, so there a message loses each sentence that names a `command` or a --flag.
Where such a sentence says more than a button does, `on_page` chooses other words.
"""

import gettext
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, cached_property, lru_cache
from io import BytesIO
from pkgutil import get_data
from typing import Literal, get_args

from kronika.core.ruleset import installed

Language = Literal["en", "pl"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_language: ContextVar[Language] = ContextVar("language", default="en")
_on_page = ContextVar("on_page", default=False)

_TO_TYPE = re.compile(r"`|(?<![\w-])--[a-z]")
_SENTENCE = re.compile(
    r"(?:`[^`]*`|.)+?(?:(?<!\bnp)[.!?](?:\s+|$)|$)", re.DOTALL
)  # np. is Polish for e.g.


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    catalogue = _compiled(["kronika"], language)
    catalogue.add_fallback(_OtherGames(language))
    return catalogue


def _compiled(packages: Iterable[str], language: Language) -> gettext.NullTranslations:
    catalogue = gettext.NullTranslations()
    for package in packages:
        with suppress(FileNotFoundError):
            compiled = get_data(package, f"locale/{language}.mo") or b""
            catalogue.add_fallback(gettext.GNUTranslations(BytesIO(compiled)))
    return catalogue


class _OtherGames(gettext.NullTranslations):
    """Their catalogues are looked for only once Kronika's own lacks a message."""

    def __init__(self, language: Language) -> None:
        self._language = language

    @cached_property
    def _fallback(self) -> gettext.NullTranslations:
        return _compiled((one.package for one in installed() if one.translated), self._language)


def current_language() -> Language:
    return _language.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Word every message inside the block in this language."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def on_page() -> bool:
    return _on_page.get()


@contextmanager
def worded_for(*, page: bool) -> Iterator[None]:
    """Word every message inside the block for someone who clicks, or for someone who types."""
    token = _on_page.set(page)
    try:
        yield
    finally:
        _on_page.reset(token)


def _for_reader(text: str, page: bool) -> str:
    """This comes before the values are filled in, so that a user's own words are never cut."""
    if not (page and _TO_TYPE.search(text)):
        return text
    return "".join(one for one in _SENTENCE.findall(text) if not _TO_TYPE.search(one)).rstrip()


@lru_cache(maxsize=1 << 12)
def _translated(context: str, message: str, language: Language, page: bool) -> str:
    catalogue = _catalogue(language)
    text = catalogue.pgettext(context, message) if context else catalogue.gettext(message)
    return _for_reader(text, page)


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its {placeholders}."""
    # The catalogue keeps its own header under the empty message.
    text = _translated("", message, _language.get(), _on_page.get()) if message else ""
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate a message whose form depends on {n}."""
    text = _catalogue(_language.get()).ngettext(singular, plural, n)
    return _for_reader(text, _on_page.get()).format(**values | {"n": n})


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a short message that means different things in different places."""
    text = _translated(context, message, _language.get(), _on_page.get())
    return text.format(**values) if values else text


def N_(message: str) -> str:
    """Mark a message for the catalogues; pass it to `_` when it is shown."""
    return message


def listed(items: Iterable[object]) -> str:
    """Join as "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return _("{some} and {last}", some=", ".join(words[:-1]), last=words[-1])
