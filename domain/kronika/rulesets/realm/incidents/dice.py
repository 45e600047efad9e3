"""Amounts and random choices, made of throws that a receipt can prove."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TypeVar

from kronika.core import Throw
from kronika.rulesets.realm.incidents.steps import Amount

T = TypeVar("T")
Thrower = Callable[[int, int], Throw]  # from the sides and the number of dice


def roll_amount(throw: Thrower, amount: Amount) -> int:
    result, left = 0, amount.dice
    while left:
        faces = throw(amount.sides, left).faces
        result += sum(faces)
        left = faces.count(amount.sides) * amount.open
    return amount.sign * (result + amount.more)


def pick_weighted(throw: Thrower, choices: Sequence[tuple[T, int]]) -> T:
    """Each choice takes so many faces of one die, in order. A single choice needs no die."""
    tops = list(accumulate(faces for _choice, faces in choices))
    face = throw(tops[-1], 1).total if len(choices) > 1 else 1
    return next(choice for (choice, _n), top in zip(choices, tops, strict=True) if face <= top)


def pick(throw: Thrower, choices: Sequence[T]) -> T:
    return pick_weighted(throw, [(choice, 1) for choice in choices])


def pick_several(throw: Thrower, choices: Sequence[T], count: int) -> list[T]:
    left = list(choices)
    if count >= len(left):
        return left
    return [left.pop(pick(throw, range(len(left)))) for _each in range(count)]
