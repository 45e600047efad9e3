"""Running one of the queries in sql/ over a range of turns. They read only the public views."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from kronika.core.errors import BadInput
from kronika.core.model import Value
from kronika.core.text import _
from kronika_projections.warehouse.history import History

V = TypeVar("V", bound=Value)

LAST_TURN = 2**31 - 1


class Turns(Value, frozen=True):
    """A range of turns, with both ends."""

    first: int = 1
    last: int = LAST_TURN

    def __post_init__(self) -> None:
        if not 1 <= self.first <= self.last <= LAST_TURN:
            raise BadInput(
                _("{first}-{last} is no range of turns.", first=self.first, last=self.last),
                _("Write it like 7, 3-9, or 5- for turn 5 and all after it."),
            )


EVERY_TURN = Turns()


def rows(history: History, name: str, turns: Turns) -> list[Any]:
    """In a query, `{turns}` is the condition on `turn`, and `{last}` the last turn of the range."""
    within = "true" if turns == EVERY_TURN else f"turn BETWEEN {turns.first:d} AND {turns.last:d}"
    return history.rows(
        _query(name).replace("{turns}", within).replace("{last}", f"{turns.last:d}")
    )


def records(history: History, kind: type[V], name: str, turns: Turns) -> tuple[V, ...]:
    """For a query whose columns are the struct's fields, in order."""
    return tuple(kind(*row) for row in rows(history, name, turns))


@cache
def _query(name: str) -> str:
    return (Path(__file__).with_name("sql") / f"{name}.sql").read_text("utf-8")
