"""Running one of the queries in sql/ over a range of turns. They read only the public views."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from kronika.core import BadInput, Refusal, Value
from kronika.core.names import fold, suggestion
from kronika_projections.warehouse.schema import literal

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History


V = TypeVar("V", bound=Value)

LAST_TURN = 2**31 - 1
_RANGE = re.compile(
    r"(?:(?P<open>od|from) ?)?(?P<first>[0-9]{1,9})?\.??"
    r"(?: ?(?P<to>[-\u2013\u2014]|\.\.|do|to|until) ?(?P<last>[0-9]{1,9})?\.?)?"
)
_WORD_FOR_TURN = re.compile(r"\b(?:turns?|tur[aye]?|turze)\b")

# Of a ledger's row: 1 for income, -1 for spending. A held row lessens what it offsets.
_WAY = "if(cause = 'opening', 0, sign(amount) * if(correction = 'held', -1, 1))"


class Turns(Value, frozen=True):
    """A range of turns, with both ends."""

    first: int = 1
    last: int = LAST_TURN

    def __post_init__(self) -> None:
        if not 1 <= self.first <= self.last <= LAST_TURN:
            raise BadInput.of("reversed-turns", first=self.first, last=self.last)


EVERY_TURN = Turns()


def turn_range(text: str) -> Turns:
    """From "7", "3-9", "5-", "od 3 do 9" or "to turn 9". No text at all is every turn."""
    if not text:
        return Turns()
    found = _RANGE.fullmatch(" ".join(_WORD_FOR_TURN.sub(" ", fold(text)).split()))
    if not found or not (found["first"] or (found["last"] and found["to"].isalpha())):
        raise BadInput.of("bad-turns", text=text)
    first = int(found["first"] or 1)
    return Turns(first, int(found["last"] or LAST_TURN) if found["open"] or found["to"] else first)


def rows(
    history: "History", query: str, turns: Turns, limit: int | None = None, name: str = ""
) -> list[Any]:
    """A query may use `{turns}`, the condition on `turn`, and each of the other `values`."""
    within = "true" if turns == EVERY_TURN else f"turn BETWEEN {turns.first:d} AND {turns.last:d}"
    viewer = "NULL" if history.viewer is None else literal(history.viewer)
    most = LAST_TURN if limit is None else max(int(limit), 0)
    values = {"turns": within, "last": int(turns.last), "viewer": viewer, "limit": most}
    values |= {"first": int(turns.first), "name": literal(name), "way": _WAY}
    return history.rows(_query(query).format(**values))


def records(
    history: "History", kind: type[V], name: str, turns: Turns, limit: int | None = None
) -> tuple[V, ...]:
    """For a query whose columns are the struct's fields, in order."""
    return tuple(kind(*row) for row in rows(history, name, turns, limit))


def only_named(names: Sequence[str], known: Iterable[str]) -> set[str]:
    """The known names that these mean. The hint for one that means none tells of no others."""
    known = list(known)
    keys = set(map(fold, known))
    for name in names:
        if fold(name) not in keys:
            raise Refusal.of("not-counted-here", suggestion(name, known), name=name)
    wanted = set(map(fold, names))
    return {name for name in known if fold(name) in wanted}


@cache
def _query(name: str) -> str:
    return (Path(__file__).with_name("sql") / f"{name}.sql").read_text("utf-8")
