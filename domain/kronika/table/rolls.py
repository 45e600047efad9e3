"""A loose roll, in `d` or Polish `k` notation."""

import re
from typing import Self

from kronika.core.dice import Roll, Slot, Throw, check_faces
from kronika.core.errors import BadInput, Refusal
from kronika.core.model import Aggregate, Command, Value
from kronika.core.text import _
from kronika.core.world import World

MAX_DICE = 1000
MAX_SIDES = 1000

_DICE = r"([0-9]{0,9})[dk]([0-9]{1,9}|%)"
_TERM = re.compile(rf"([+-]?)(?:{_DICE}|([0-9]{{1,9}}))(?=[+-]|$)")
_TABLE = "table"


class LooseRolls(Aggregate, frozen=True):
    """Numbers the loose rolls. Untracked, so that undoing one drags no other along."""

    kind = "rolls"
    tracked = False

    last: int = 0

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(name)


class DiceRolled(Roll[LooseRolls], frozen=True):
    topic = "table.rolled.1"
    aggregate = LooseRolls

    throw: Throw
    notation: str
    total: int  # of the whole notation, which may take several throws
    last: bool  # whether this throw completes the notation

    def subject(self) -> str:
        return _TABLE

    def evolve(self, state: LooseRolls, /) -> LooseRolls:
        return LooseRolls(state.name, max(state.last, self.throw.slot.round))


class RollResult(Value, frozen=True):
    notation: str
    faces: tuple[int, ...]
    total: int


class RollDice(Command[RollResult], frozen=True):
    """Roll `3d20` or `2k6+1`, or record the faces of physical dice."""

    topic = "table.roll.1"

    notation: str
    faces: tuple[int, ...] | None = None
    roller: str = ""

    def decide(self, world: World) -> RollResult:
        notation = "".join(self.notation.lower().replace("\u2212", "-").split())
        dice, bonus = _parse(notation)
        count = sum(count for _sign, count, _sides in dice)
        if self.faces is not None and len(self.faces) != count:
            check_faces(self.roller or notation, self.faces, MAX_SIDES, count)
        slot = Slot(_TABLE, 0, world.get(LooseRolls, _TABLE).last + 1, "roll")
        throws, first = [], 0
        for sign, count, sides in dice:
            typed = None if self.faces is None else self.faces[first : first + count]
            check_faces(self.roller or notation, typed or (), sides)
            throws.append(world.throw(self.roller, slot, sides, count, typed, first))
            bonus, first = bonus + sign * throws[-1].total, first + count
        for throw in throws:
            world.emit(DiceRolled(throw, notation, bonus, throw is throws[-1]))
        return RollResult(notation, tuple(face for t in throws for face in t.faces), bonus)


def _parse(notation: str) -> tuple[list[tuple[int, int, int]], int]:
    """The (sign, count, sides) of each dice term, and the sum of the plain numbers."""
    dice, bonus, end = [], 0, 0
    while term := _TERM.match(notation, end):
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            bonus += sign * int(term[4])
        else:
            dice.append((sign, int(term[2] or 1), 100 if term[3] == "%" else int(term[3])))
        end = term.end()
    if end < len(notation) or not dice:
        raise BadInput(
            _("“{text}” is not dice notation.", text=notation),
            _("Write it like 3d20, 2k6+1 or d8+d6-2."),
        )
    sound = all(count >= 1 and 2 <= sides <= MAX_SIDES for _sign, count, sides in dice)
    if not sound or sum(count for _sign, count, _sides in dice) > MAX_DICE:
        raise Refusal(
            _("{text} cannot be rolled.", text=notation),
            _(
                "A roll takes 1 to {dice} dice of 2 to {sides} sides.",
                dice=MAX_DICE,
                sides=MAX_SIDES,
            ),
        )
    return dice, bonus
