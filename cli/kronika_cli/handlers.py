"""What a module of handlers is written with."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from kronika.core.i18n import N_
from kronika_cli.parsing.declarations import F, argument, first_word, handler, option, optional
from kronika_cli.session import Call, Reply, Task

__all__ = [
    "Call",
    "Reply",
    "Task",
    "argument",
    "first_word",
    "handler",
    "option",
    "optional",
    "task",
]

CAMPAIGN = N_("The campaign")
FIGHTS = N_("Characters and fights")
REALM = N_("The realm")
HISTORY = N_("History and disputes")
NUMBERS = N_("Statistics")
PANELS = (CAMPAIGN, FIGHTS, REALM, HISTORY, NUMBERS)


def task(
    name: str, *examples: str, takes: frozenset[str] = frozenset(), **settings: Any
) -> Callable[[F], F]:
    """As `handler`, for a function that takes `call` and does the work itself, as a `Task`."""

    def register(function: F) -> F:
        @wraps(function)
        def deferred(*values: object) -> Task:
            return Task(lambda _call: function(*values), takes)

        handler(name, *examples, **settings)(deferred)
        return function

    return register
