"""Words that are chosen only when they are shown, so that a failure can be stored without prose."""

from collections.abc import Callable
from typing import Any, ParamSpec, cast

from msgspec import Struct

from kronika.core.i18n import listed
from kronika.core.ruleset import load_definitions

P = ParamSpec("P")

LAZY_TEXTS: dict[str, Callable[..., str]] = {}


class LazyText(Struct, frozen=True):
    """A permanent id with ids, names, numbers or more of its own kind. `str` words it."""

    id: str
    parts: tuple[Any, ...] = ()

    def __str__(self) -> str:
        if self.id not in LAZY_TEXTS:
            load_definitions()
        return LAZY_TEXTS[self.id](*map(revived, self.parts))


def revived(value: Any) -> Any:
    """One of a failure's values, which may have come back from JSON."""
    return LazyText(value["id"], tuple(value["parts"])) if isinstance(value, dict) else value


def lazy_text(id: str) -> Callable[[Callable[P, str]], Callable[P, LazyText]]:
    """Put off a function that words something. It must be called without keywords."""

    def register(words: Callable[P, str]) -> Callable[P, LazyText]:
        if LAZY_TEXTS.setdefault(id, words) is not words:
            raise TypeError(f"{id} is defined twice")
        return cast("Callable[P, LazyText]", lambda *parts: LazyText(id, parts))

    return register


lazy_list = lazy_text("list")(lambda *items: listed(items))
lazy_join = lazy_text("join")(lambda mark, *items: mark.join(filter(None, map(str, items))))
