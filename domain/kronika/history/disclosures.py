"""Who has already been told of play that is about to change."""

from collections.abc import Iterable
from typing import Literal

from kronika.core import Value
from kronika.journal.liveness import number_of
from kronika.journal.log import Log
from kronika.journal.records import Position
from kronika.journal.replay import Moment
from kronika.journal.timeline import Timeline, notices


class Told(Value, frozen=True):
    what: Literal["report", "receipt"]
    turn: int
    audience: tuple[str, ...]  # none means everyone


def already_told(log: Log, positions: Iterable[Position]) -> tuple[Told, ...]:
    """The reports and receipts that cover any of these positions. Ask before changing them."""
    issued = notices(log)
    if not issued:
        return ()
    timeline = Timeline(log, Moment(log.head()))
    earliest: dict[int, int] = {}
    for position in sorted(positions, reverse=True):
        # A command inserted just now is news to those who had that turn's report, too.
        number = number_of(position) if number_of(position) <= log.head() else position[0]
        earliest[timeline.turn_at(position)] = number
    told = (
        Told(notice.what, notice.turn, notice.audience)
        for number, notice in issued
        if (notice.what == "report" or notice.what == "receipt")
        and number > earliest.get(notice.turn, number)
    )
    return tuple(dict.fromkeys(told))
