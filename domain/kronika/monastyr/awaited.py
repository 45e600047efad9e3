"""What a fight waits for, as results show it: without the records that will resolve it."""

from collections.abc import Iterable
from typing import Literal, assert_never

from kronika.core.model import Value
from kronika.core.rules import total
from kronika.monastyr.fight import (
    AnyPending,
    PendingChoice,
    PendingEndurance,
    PendingShot,
    Question,
)


class Awaited(Value, frozen=True):
    type: Literal["endurance", "shot", "choice"]
    name: str  # who answers
    targets: tuple[str, ...] = ()  # whom the shot or the choice may hurt
    target_number: int | None = None  # of a shot
    question: Question | None = None
    options: tuple[str, ...] = ()  # the default first


def awaited(waiting: Iterable[AnyPending]) -> tuple[Awaited, ...]:
    return tuple(map(_shown, waiting))


def _shown(pending: AnyPending) -> Awaited:
    match pending:
        case PendingEndurance():
            return Awaited("endurance", pending.name)
        case PendingShot(shot=shot):
            return Awaited("shot", pending.name, (shot.target,), total(shot.aim))
        case PendingChoice(options=options):
            victims = dict.fromkeys(option.blow.to for option in options if option.blow)
            ids = tuple(option.id for option in options)
            return Awaited("choice", pending.name, tuple(victims), None, pending.question, ids)
        case _:
            assert_never(pending)
