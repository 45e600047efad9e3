"""State and events as kingdoms know them, by what their classes declare."""

from collections.abc import Collection, Iterable
from functools import cache
from pkgutil import resolve_name
from typing import Any

from kronika.core import DISPUTANTS, AnyEvent, BadInput, Readers, Refusal, Source, World
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.core.ruleset import own_first
from kronika.journal.log import Log
from kronika.journal.references import Reference, find_operation


@cache
def _knowledge() -> Any:
    """The rule set that has kingdoms says what they have found out."""
    return resolve_name(next(one.knowledge for one in own_first() if one.knowledge))


def known_world(source: Source, viewer: str) -> World:
    """The world as a kingdom, or `PUBLIC`, knows it."""
    world: World = _knowledge().world(source, viewer)
    return world


def readers_of(source: Source, kingdoms: Collection[str]) -> Readers:
    """Give the names as they were entered, and a state no earlier than the events to be read."""
    readers: Readers = _knowledge()(source, kingdoms)
    return readers


def known_events(
    events: Iterable[AnyEvent], readers: Readers, *, disputed: bool = False
) -> list[AnyEvent]:
    """`disputed` adds those that are shown to a dispute's parties."""
    shown = (
        event if disputed and event.known_to is DISPUTANTS else event.shown_to(readers)
        for event in events
    )
    return [event for event in shown if event is not None]


def check_known_moment(log: Log, at: Reference | None, *, labels: bool) -> None:
    """A kingdom's question may not count operations, nor be told of other labels.

    A player may give no label at all, since a right guess would tell him that it exists.
    """
    text = fold(str(at))
    if at is None or ":" in text:
        return
    if not labels:
        raise BadInput.of("players-moment")
    if text.removeprefix("#").isdecimal():
        raise BadInput.of("numbered-moment")
    try:
        find_operation(log, at)
    except Refusal as error:
        raise error.advising(_("Give turn:N, or a label.")) from None
