"""Dice outside any game: a loose roll, and a player's nonce that is mixed into a turn's dice."""

import re
from typing import NamedTuple, Self

from msgspec.structs import replace

from kronika.core import (
    EVERYONE,
    GAME_MASTER,
    Aggregate,
    BadInput,
    Command,
    Event,
    PlayerCommand,
    Refusal,
    Roll,
    Slot,
    Throw,
    Value,
    World,
    check_faces,
)
from kronika.core.calendar import Nonce

MAX_DICE = 1000
MAX_SIDES = 1000
MAX_NONCE_LENGTH = 500

_DICE = r"([0-9]{0,9})[dk]([0-9]{1,9}|%)(?:(kh|kl|dh|dl|k(?=[0-9]))([0-9]{0,9}))?"
_TERM = re.compile(rf"([+-]?)(?:{_DICE}|([0-9]{{1,9}}))(?=[+-]|$)")
_TABLE = "table"


class LooseRolls(Aggregate, frozen=True):
    """Numbers the loose rolls. Untracked, so that undoing one drags no other along."""

    kind = "rolls"
    tracked = False
    always_exists = True
    counters = ("last",)

    last: int = 0


class DiceRolled(Roll[LooseRolls], frozen=True):
    topic = "table.rolled.1"
    aggregate = LooseRolls
    known_to = GAME_MASTER

    throw: Throw
    notation: str
    total: int  # of the whole notation, which may take several throws
    last: bool  # whether this throw completes the notation

    def subject(self) -> str:
        return _TABLE

    def evolve(self, state: LooseRolls, /) -> LooseRolls:
        return LooseRolls(state.name, max(state.last, self.throw.slot.round))

    def without_wording(self) -> Self:
        """It keeps its number when earlier rolls come or go."""
        return replace(self, throw=replace(self.throw, slot=replace(self.throw.slot, round=0)))


class RollResult(Value, frozen=True):
    notation: str
    faces: tuple[int, ...]
    total: int


class RollDice(Command[RollResult], frozen=True):
    """Roll `3d20`, `2k6+1` or `4d6kh3`, or record the faces of physical dice."""

    topic = "table.roll.1"

    notation: str
    faces: tuple[int, ...] | None = None
    roller: str = ""

    def decide(self, world: World) -> RollResult:
        notation = "".join(self.notation.lower().replace("\u2212", "-").split())
        dice, bonus = _parse(notation)
        count = sum(term.many for term in dice)
        if self.faces is not None and len(self.faces) != count:
            check_faces(self.roller or notation, self.faces, MAX_SIDES, count)
        slot = Slot(_TABLE, 0, world.get(LooseRolls, _TABLE).last + 1, "roll")
        throws, first = [], 0
        for sign, count, sides, kept in dice:
            typed = None if self.faces is None else self.faces[first : first + count]
            check_faces(self.roller or notation, typed or (), sides)
            throws.append(world.throw(self.roller, slot, sides, count, typed, first))
            bonus, first = bonus + sign * sum(sorted(throws[-1].faces)[kept]), first + count
        for throw in throws:
            world.emit(DiceRolled(throw, notation, bonus, throw is throws[-1]))
        return RollResult(notation, tuple(face for t in throws for face in t.faces), bonus)


class _Dice(NamedTuple):
    sign: int
    many: int
    sides: int
    kept: slice  # of the faces, lowest first


def _parse(notation: str) -> tuple[list[_Dice], int]:
    """Each dice term, and the sum of the plain numbers."""
    dice, bonus, end = [], 0, 0
    while term := _TERM.match(notation, end):
        sign, count = -1 if term[1] == "-" else 1, int(term[2] or 1)
        if term[6]:
            bonus += sign * int(term[6])
        else:
            sides = 100 if term[3] == "%" else int(term[3])
            dice.append(_Dice(sign, count, sides, _kept(notation, count, term[4], term[5])))
        end = term.end()
    if end < len(notation) or not dice:
        raise BadInput.of("bad-notation", text=notation)
    sound = all(one.many >= 1 and 2 <= one.sides <= MAX_SIDES for one in dice)
    if not sound or sum(one.many for one in dice) > MAX_DICE:
        raise Refusal.of("unrollable", text=notation, dice=MAX_DICE, sides=MAX_SIDES)
    return dice, bonus


def _kept(notation: str, count: int, way: str | None, many: str | None) -> slice:
    """`kh` and `kl` keep the highest or lowest, and `dh` and `dl` drop them."""
    if not way:
        return slice(None)
    kept = count - int(many or 1) if way[0] == "d" else int(many or 1)
    if not 1 <= kept <= count:
        raise Refusal.of("bad-keep", text=notation, count=count)
    return slice(kept) if way in ("kl", "dh") else slice(-kept, None)


class NonceGiven(Event[Nonce], frozen=True):
    topic = "table.nonce-given.1"
    aggregate = Nonce
    known_to = EVERYONE

    turn: int
    text: str
    by: str

    def subject(self) -> str:
        return str(self.turn)

    def evolve(self, state: Nonce, /) -> Nonce:
        return Nonce(state.name, f"{state.text}\n{self.text}" if state.text else self.text)


class NonceResult(Value, frozen=True):
    turn: int
    nonces: tuple[str, ...]


class GiveNonce(PlayerCommand[NonceResult], frozen=True):
    """Mix a player's words into every die rolled from now to the end of this turn."""

    topic = "table.give-nonce.1"

    text: str
    by: str = ""

    def from_player(self, kingdom: str) -> Self:
        return replace(self, by=kingdom)

    def decide(self, world: World) -> NonceResult:
        text = " ".join(self.text.split())
        if not 0 < len(text) <= MAX_NONCE_LENGTH:
            raise Refusal.of("nonce-length", most=MAX_NONCE_LENGTH)
        world.emit(NonceGiven(world.turn, text, self.by))
        nonces = world.get(Nonce, str(world.turn)).text.split("\n")
        return NonceResult(world.turn, tuple(nonces))
