"""The log as a kingdom knows it: events by turn, with no operations, authors or times."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from kronika.core import AnyEvent, RuleChanged, Value, World
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.history.names import present_names
from kronika.journal.timeline import Timeline
from kronika_projections.document import Block, Heading, Line
from kronika_projections.narration.sentences import narrate
from kronika_projections.reports.record import PlayedTurn
from kronika_projections.reports.rule_changes import rule_change_lines


class KnownTurn(Value, frozen=True):
    turn: int
    events: tuple[AnyEvent, ...]


def known_log(
    timeline: Timeline, kingdom: str, turn: int | None, *, army: str = "", kind: str = ""
) -> list[KnownTurn]:
    """One turn, or by default the last two. `kingdom` is a name as it was entered."""
    now = World(timeline.replay()).turn
    turns = [n for n in (now - 1, now) if timeline.turn_span(n)] if turn is None else [turn]

    renamed = present_names(timeline.replay(), kingdom).items()
    present = {fold(old): fold(new) for (of, old), new in renamed if of == "army"}

    def key(name: str) -> str:
        return present.get(fold(name), fold(name))

    def is_wanted(event: AnyEvent) -> bool:
        armies = (key(getattr(event, field, None) or "") for field in ("army", "target"))
        return f".{fold(kind)}" in f".{event.topic}" and (not army or key(army) in armies)

    return [
        KnownTurn(n, tuple(filter(is_wanted, PlayedTurn(timeline, n).events_known_to(kingdom))))
        for n in turns
    ]


def known_log_blocks(turns: list[KnownTurn], *, details: bool = False) -> Iterator[Block]:
    for one in turns:
        yield Heading(_("Turn {turn}", turn=one.turn))
        yield from list(_told(one.events, details)) or [Line(_("Nothing is known."))]


def _told(events: Iterable[AnyEvent], details: bool) -> Iterator[Line]:
    """The game master's log names a changed rule by its id, which means nothing to a player."""
    for are_rules, run in groupby(events, lambda event: isinstance(event, RuleChanged)):
        if are_rules:
            changes = (event for event in run if isinstance(event, RuleChanged))
            yield from (line for change in changes for line in rule_change_lines(change))
        else:
            yield from narrate(run, details=details)
